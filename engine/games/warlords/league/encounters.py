"""A mod's report that two units engage, and the chance that their leaders meet."""

from msgspec.structs import replace

from engine.commands.core.arguments import finish, player_mentioned
from engine.commands.core.authority import audit
from engine.commands.core.context import Command, CommandContext
from engine.games.warlords import GAME
from engine.games.warlords.league import battles
from engine.games.warlords.league.battles import Battle
from engine.games.warlords.league.careers import rules_for
from engine.games.warlords.league.field import meant_battle
from engine.games.warlords.stakes import BATTLE
from engine.league.duels import challenges
from engine.league.duels.challenge_limits import check_kind_is_on, check_welcome
from engine.league.duels.hooks import DuelHooks
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel, Seat
from engine.league.model.players import Player
from engine.rules.dice import SeededDice
from engine.rules.parts import SEATS, Rules
from engine.text.convert import convert
from engine.text.messages import line, message
from engine.text.refusals import Illegal, NotFound, Unreadable
from engine.text.words import counted, read_duration

D100 = 100


def engage(ctx: CommandContext) -> None:
    """Whatever would stop the duel refuses the report before the roll, so no roll is ever thrown away."""
    league, rules = ctx.league, rules_for(ctx.league).battle
    battle = meant_battle(ctx, ctx.args.take_option("battle"), 'battle="<name>"')
    duel = _encounter(ctx, battle)
    _check_can_meet(league, duel)
    first, second = (league.fighter_in(duel, seat).shown for seat in SEATS)
    roll = SeededDice(league.token(32), 0).roll("encounter", D100)
    report = line(
        "reports that the units of {first} and {second} engage in {battle}. "
        "The leaders meet on a d100 of {chance} or less, and it shows {roll}.",
        first=first,
        second=second,
        battle=battle.shown,
        chance=rules.encounter_chance,
        roll=roll,
    )
    reported = audit(ctx, report, duel.players)
    if roll > rules.encounter_chance:
        league.announce(message(reported, line("They do not meet.")), ctx.place)
        return
    battle.duel = duel.id
    challenges.register(league, duel)
    template = "*{id}* · They meet, in a duel of at most {rounds} that cannot be declined."
    met = line(template, id=duel.id, rounds=counted(rules.encounter_rounds, "round"))
    challenges.advance(league, duel, reported, met, *DuelHooks.of(league, duel.game).stakes(duel))


def _encounter(ctx: CommandContext, battle: Battle) -> Duel:
    league, rules, clock = ctx.league, rules_for(ctx.league), ctx.args.take_option("clock")
    players = [player_mentioned(ctx, person) for person in ctx.args.take_people()]
    if len(players) != len(SEATS) or players[0] is players[1]:
        raise Unreadable("Mention the two players whose units engage: `mod battle engage @one @another`.")
    seats = [_leader(ctx, battle, player) for player in players]
    finish(ctx)
    seconds = rules.clock if clock is None else convert({"clock": read_duration(clock)}, Rules).clock
    duel = challenges.new_duel(league, GAME.name, BATTLE, seats, seconds)
    duel.options, duel.stakes = {"max_rounds": rules.battle.encounter_rounds}, {"battle": battle.id}
    duel.approved = True
    return duel


def _check_can_meet(league: LeagueContext, duel: Duel) -> None:
    """Nobody consents to an encounter, so a block stops it whichever of the two has made it."""
    check_kind_is_on(league, duel.game, duel.kind)
    for seat in SEATS:
        challenges.check_fit(league, duel, seat)
        if league.player(duel.seats[seat].player).away_since is not None:
            raise Illegal("{player} is away, so no duel can be forced on them.", player=duel.seats[seat].shown)
    for seats in (duel.seats, duel.seats[::-1]):
        check_welcome(league, replace(duel, seats=seats))


def _leader(ctx: CommandContext, battle: Battle, player: Player) -> Seat:
    unit = battles.find_unit(ctx.league, battle.id, player.id)
    if unit is None:
        raise NotFound("{player} leads no troops in {battle}.", player=player.shown, battle=battle.shown)
    return challenges.seat_for(ctx.league, player, ctx.place, ctx.league.fighter(player.id, unit.fighter))


COMMANDS = {
    "battle engage": Command(
        engage, '@one @another [battle="<name>"] [clock=12h]', "Report that two units engage, and roll for an encounter"
    ),
}
