"""A mod's report that two units engage, and the chance that their leaders meet."""

from msgspec.structs import replace

from engine.commands.authority import audit
from engine.commands.call import Call, Command
from engine.convert import convert
from engine.dice import SeededDice
from engine.games.parts import SEATS, Rules
from engine.games.warlords import GAME
from engine.games.warlords.customs import battles
from engine.games.warlords.customs.battles import Battle
from engine.games.warlords.customs.careers import rules_for
from engine.games.warlords.customs.field import meant_battle
from engine.games.warlords.stakes import BATTLE
from engine.league.customs import customs_of
from engine.league.duelling import challenges
from engine.league.duelling.duels import Duel, Seat
from engine.league.duelling.manners import check_welcome
from engine.league.members.players import Player
from engine.league.scene import Scene
from engine.messages import line, message
from engine.refusals import Illegal, NotFound, Unreadable
from engine.words import counted, read_duration

D100 = 100


def engage(call: Call) -> None:
    """Whatever would stop the duel refuses the report before the roll, so no roll is ever thrown away."""
    scene, rules = call.scene, rules_for(call.scene).battle
    battle = meant_battle(call, call.said.take_option("battle"), 'battle="<name>"')
    duel = _encounter(call, battle)
    _check_can_meet(scene, duel)
    first, second = (scene.fighter_in(duel, seat).shown for seat in SEATS)
    roll = SeededDice(scene.token(32), 0).roll("encounter", D100)
    report = line(
        "reports that the units of {first} and {second} engage in {battle}. "
        "The leaders meet on a d100 of {chance} or less, and it shows {roll}.",
        first=first,
        second=second,
        battle=battle.shown,
        chance=rules.encounter_chance,
        roll=roll,
    )
    reported = audit(call, report, duel.players)
    if roll > rules.encounter_chance:
        scene.announce(message(reported, line("They do not meet.")), call.place)
        return
    battle.duel = duel.id
    challenges.register(scene, duel)
    met = line(
        "*{id}* · They meet, in a duel of at most {rounds} that cannot be declined.",
        id=duel.id,
        rounds=counted(rules.encounter_rounds, "round"),
    )
    challenges.advance(scene, duel, reported, met, *customs_of(scene, duel.game).stakes(duel))


def _encounter(call: Call, battle: Battle) -> Duel:
    scene, rules, clock = call.scene, rules_for(call.scene), call.said.take_option("clock")
    seats = [_leader(call, battle, player) for player in _two_players(call)]
    call.finish()
    return Duel(
        league=scene.id,
        id=challenges.new_duel_id(scene),
        game=GAME.name,
        kind=BATTLE,
        seats=seats,
        created_at=scene.now,
        options={"max_rounds": rules.battle.encounter_rounds},
        approved=True,
        stakes={"battle": battle.id},
        clock=rules.clock if clock is None else convert({"clock": read_duration(clock)}, Rules).clock,
    )


def _check_can_meet(scene: Scene, duel: Duel) -> None:
    """Nobody consents to an encounter, so a block stops it whichever of the two has made it."""
    for seat in SEATS:
        challenges.check_fit(scene, duel, seat)
        if scene.player(duel.seats[seat].player).away_since is not None:
            raise Illegal("{player} is away, so no duel can be forced on them.", player=duel.seats[seat].shown)
    for seats in (duel.seats, duel.seats[::-1]):
        check_welcome(scene, replace(duel, seats=seats))


def _two_players(call: Call) -> list[Player]:
    players = []
    for person in list(call.said.people):
        call.said.people = [person]
        players.append(call.take_player())
    if len(players) != len(SEATS) or players[0] is players[1]:
        raise Unreadable("Mention the two players whose units engage: `mod battle engage @one @another`.")
    return [player for player in players if player]


def _leader(call: Call, battle: Battle, player: Player) -> Seat:
    unit = battles.find_unit(call.scene, battle.id, player.id)
    if unit is None:
        raise NotFound("{player} leads no troops in {battle}.", player=player.shown, battle=battle.shown)
    return challenges.seat_for(call.scene, player, call.place, call.scene.fighter(player.id, unit.fighter))


COMMANDS = {
    "battle engage": Command(
        engage, '@one @another [battle="<name>"] [clock=12h]', "Report that two units engage, and roll for an encounter"
    ),
}
