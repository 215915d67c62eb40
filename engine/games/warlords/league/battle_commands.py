"""The mods' commands that open, fill and close a battle, and the one that forgives net losses."""

from typing import Annotated

from msgspec import Meta

from engine.commands.core.arguments import finish, offered
from engine.commands.core.authority import announce_action
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.mentions import check_mentions
from engine.commands.mod.arguments import named_player
from engine.games.warlords import GAME
from engine.games.warlords.league import battles
from engine.games.warlords.league.battles import Battle, Campaign, Unit
from engine.games.warlords.league.careers import changing_career
from engine.games.warlords.league.field import meant_battle
from engine.league.members.roster import fighter_for_duel, fighter_in_use, fighter_named
from engine.league.model.context import LeagueContext
from engine.league.model.names import register_names
from engine.league.model.players import Fighter, Player
from engine.rules.opening import chosen
from engine.text.convert import convert
from engine.text.messages import UserText, joined, line
from engine.text.refusals import Illegal, NotFound, Unreadable
from engine.text.spelling import identity
from engine.text.words import choose, counted, find, is_among, read_name

MOST_BATTLES = 10
MOST_SIDES = 8
NO_SIDE = "none"

_ENLIST = "battle enlist @player <side> troops=5000"

Troops = Annotated[int, Meta(ge=1, le=10_000_000)]


def open_battle(ctx: CommandContext) -> None:
    league, args = ctx.league, ctx.args
    offered(ctx, GAME.name)
    typed = chosen(args.take_options(), (), lists=("side",))
    sides = [read_name(side) for side in convert(typed.get("side", []), list[str])]
    named = args.take_text()
    check_mentions(ctx)
    if not named or not 2 <= len(set(map(identity, sides))) == len(sides) <= MOST_SIDES or find(NO_SIDE, sides):
        raise Unreadable(
            "Name the battle and from 2 to {most} different sides, none of them called “none”: "
            '`mod battle open Red Cliffs side=Wei side="Sun and Liu"`.',
            most=MOST_SIDES,
        )
    name, others = read_name(named), battles.open_battles(league)
    if is_among(name, (other.name for other in others)):
        raise Illegal("{name} is open already. Close it, or choose another name.", name=UserText(name))
    if len(others) >= MOST_BATTLES:
        raise Illegal("{most} battles are open, which is the limit. Close one first.", most=MOST_BATTLES)
    battle = Battle(league=league.id, id=f"b{league.token(4)}", name=name, sides=sides, place=ctx.place)
    league.records.add(battle)
    _campaign(league).battles.append(battle.id)
    register_names(league.records, battle)
    action = line("opens {battle}: {sides}.", battle=battle.shown, sides=joined(map(UserText, sides), " against "))
    advice = line("A mod gives each leader a unit with `mod battle enlist @player <side> troops=N`.")
    announce_action(ctx, action, (), advice)


def enlist(ctx: CommandContext) -> None:
    """Enlisting a leader again changes the unit's side or troops, and brings it back to the field."""
    league, args = ctx.league, ctx.args
    battle = meant_battle(ctx, args.take_option("battle"), 'battle="<name>"')
    player, officer, troops = named_player(ctx), args.take_option("as"), args.take_option("troops")
    side = args.take_option("side") or args.take(battle.sides) or args.take_text()
    finish(ctx)
    if not side or troops is None:
        raise Unreadable("Give the side and the troops: `mod {usage}`.", usage=_ENLIST)
    side, count = choose(side, battle.sides, "side"), convert(troops, Troops, "troops")
    leader = _leader(league, battle, player, officer)
    blank = Unit(league=league.id, battle=battle.id, player=player.id, fighter=leader.id, side=side, troops=count)
    unit = league.records.get_or_add(blank)
    unit.side, unit.troops, unit.is_on_field = side, count, True
    with changing_career(leader) as career:
        career.battle = battle.id
    action = line(
        "gives {player}'s {leader} {troops} for {side} in {battle}.",
        player=player.shown,
        leader=leader.shown,
        troops=counted(count, "troop"),
        side=UserText(side),
        battle=battle.shown,
    )
    announce_action(ctx, action, [player.id], line("`challenge @player warlords battle` calls out an enemy leader."))


def withdraw(ctx: CommandContext) -> None:
    league = ctx.league
    battle = meant_battle(ctx, ctx.args.take_option("battle"), 'battle="<name>"')
    player = named_player(ctx)
    finish(ctx)
    unit = battles.find_unit(league, battle.id, player.id)
    if unit is None or not unit.is_on_field:
        raise NotFound("{player} has no unit on the field of {battle}.", player=player.shown, battle=battle.shown)
    unit.is_on_field = False
    action = line("withdraws {player}'s unit from {battle}.", player=player.shown, battle=battle.shown)
    announce_action(ctx, action, [player.id])


def close_battle(ctx: CommandContext) -> None:
    league, args = ctx.league, ctx.args
    battle = meant_battle(ctx, args.take_option("battle") or args.take_text(), "mod battle close <name> winner=<side>")
    winner = args.take_option("winner")
    finish(ctx)
    if winner is None:
        sides = joined(map(UserText, battle.sides))
        raise Unreadable("Say who won, with winner=<side> or winner=none. The sides are {sides}.", sides=sides)
    victor = choose(winner, [*battle.sides, NO_SIDE], "side")
    if running := battles.duel_on_field(league, battle):
        template = "{battle} waits for duel {id}. Let it end, or `mod void {id}`, and then close the battle."
        raise Illegal(template, battle=battle.shown, id=running.id)
    battle.phase, battle.victor = "closing", "" if victor == NO_SIDE else victor
    _campaign(league).battles.remove(battle.id)
    own = ctx.sender and battles.find_unit(league, battle.id, ctx.sender.id)
    action = line("closes {battle}. {side} wins.", battle=battle.shown, side=UserText(battle.victor or "No side"))
    announce_action(ctx, action, [own.player] if own else [])


def forgive(ctx: CommandContext) -> None:
    league, player = ctx.league, named_player(ctx)
    name = ctx.args.take_text()
    finish(ctx)
    officer = fighter_named(league, player, name, GAME.name) if name else fighter_in_use(league, player, GAME.name)
    if officer is None:
        raise NotFound("{player} has no officer.", player=player.shown)
    with changing_career(officer) as career:
        owed = career.net_losses
        if owed <= 0:
            raise Illegal("{name} has no net losses to forgive.", name=officer.shown)
        career.written_off += owed
    losses = counted(owed, "net loss", "net losses")
    announce_action(ctx, line("forgives {name} {losses}.", name=officer.shown, losses=losses), [player.id])


def _campaign(league: LeagueContext) -> Campaign:
    return league.records.get_or_add(Campaign(league=league.id))


def _leader(league: LeagueContext, battle: Battle, player: Player, name: str | None) -> Fighter:
    named = fighter_named(league, player, name, GAME.name) if name else None
    if unit := battles.find_unit(league, battle.id, player.id):
        leader = league.fighter(player.id, unit.fighter)
        if named not in (None, leader) or leader.standing == "dead":
            template = "{player}'s unit in this battle is {leader}'s, and takes no other leader."
            raise Illegal(template, player=player.shown, leader=leader.shown)
        return leader
    leader = named or fighter_for_duel(league, player, GAME.name)
    if elsewhere := battles.unit_led_by(league, leader):
        template = '{leader} leads troops in {battle}. Name another officer with as="<name>".'
        raise Illegal(template, leader=leader.shown, battle=battles.battle_by_id(league, elsewhere.battle).shown)
    return leader


COMMANDS = {
    "battle open": Command(open_battle, "<name> side=<one> side=<another>", "Open a battle"),
    "battle enlist": Command(
        enlist, '@player <side> troops=N [as="<officer>"] [battle="<name>"]', "Put a unit on the field, or change it"
    ),
    "battle withdraw": Command(withdraw, '@player [battle="<name>"]', "Take a unit off the field"),
    "battle close": Command(close_battle, "[name] winner=<side>|none", "Close a battle, and settle its spoils"),
    "forgive": Command(forgive, "@player [officer]", "Clear an officer's net losses"),
}
