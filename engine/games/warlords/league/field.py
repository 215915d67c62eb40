"""Finding a battle by name, and showing its field."""

from engine.commands.core.arguments import finish_question
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.paging import LAST_PAGE, PAGE, page_turner
from engine.games.warlords.league.battles import Battle, Unit, duel_on_field, open_battles
from engine.league.model.context import LeagueContext
from engine.league.model.players import Fighter
from engine.ports.store import Key
from engine.text.messages import Block, Line, Message, UserText, joined, line, message, table
from engine.text.refusals import Ambiguous, NotFound
from engine.text.words import choose


def meant_battle(ctx: CommandContext, name: str | None, how: str) -> Battle:
    """The open battle of that name or id, or else the only one. `how` says how to name one in this command."""
    battles = open_battles(ctx.league)
    if not battles:
        raise NotFound("No battle is open. A mod opens one with `mod battle open <name> side=<one> side=<another>`.")
    by_name = {battle.name: battle for battle in battles}
    if name:
        return next((one for one in battles if one.id == name), None) or by_name[choose(name, by_name, "open battle")]
    if len(battles) > 1:
        names = joined(battle.shown for battle in battles)
        raise Ambiguous("Several battles are open: {names}. Name one, as in `{how}`.", names=names, how=how)
    return battles[0]


def show_battles(ctx: CommandContext) -> Message:
    league, battles = ctx.league, open_battles(ctx.league)
    name = ctx.args.take(spelling for battle in battles for spelling in (battle.name, battle.id))
    page = ctx.args.take_page()
    name = name or ("" if ctx.request.wordy else ctx.args.take_text())
    finish_question(ctx)
    if not name and len(battles) > 1:
        return message(
            *map(_heading, battles),
            line("`warlords battles <name>` shows the units in one."),
            buttons=[ctx.button(battle.name, f"warlords battles {battle.id}") for battle in battles],
        )
    battle = meant_battle(ctx, name, "warlords battles <name>")
    end = min(page, LAST_PAGE) * PAGE
    units = league.records.query(Unit, Key(battle.key.partition, "unit#"), limit=end + 1)
    more, buttons = page_turner(ctx, f"warlords battles {battle.id}", page, len(units) > end)
    if running := duel_on_field(league, battle):
        advice = line("It waits for duel {id}.", id=running.id)
    else:
        advice = line("`challenge @player warlords battle` calls out an enemy leader.")
    return message(_heading(battle), _roster(league, units[end - PAGE : end]), advice, *more, buttons=buttons)


def _heading(battle: Battle) -> Line:
    return line("{name}: {sides}", name=battle.shown, sides=joined(map(UserText, battle.sides), " against "))


def _roster(league: LeagueContext, units: list[Unit]) -> Block:
    if not units:
        return line("There are no units here. A mod adds one with `mod battle enlist @player <side> troops=N`.")
    league.records.load(Fighter.key_of(league=league.id, owner=unit.player, id=unit.fighter) for unit in units)
    rows = []
    for unit in units:
        officer, player = league.fighter(unit.player, unit.fighter), league.player(unit.player)
        where = "" if unit.is_on_field else "left the field"
        rows.append((unit.side, officer.name, player.name, f"{unit.troops:,}", where))
    return table(("Side", "Officer", "Player", "Troops", ""), sorted(rows))


COMMANDS = {"battles": Command(show_battles, "[name] [page=2]", "Show the open battles and their units")}
