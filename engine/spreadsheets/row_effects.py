"""Giving a player what a row says. The same steps, never committed, are how a row is checked beforehand."""

from engine.league.members.hooks import FighterHooks
from engine.league.members.purses import MOST_GOLD, MOST_ITEMS, contents, goods_text, purse_of
from engine.league.members.roster import add_fighter
from engine.league.model.context import LeagueContext
from engine.league.model.players import Fighter, Player
from engine.league.moderation.mutes import mute
from engine.league.results import standings
from engine.spreadsheets.hooks import SpreadsheetHooks
from engine.spreadsheets.rows import Entry, MovedPurse
from engine.text.messages import Line, Time, line
from engine.text.refusals import Illegal
from engine.text.words import DAY

FURTHEST_DATE = 365 * DAY


def new_fighter(league: LeagueContext, player: Player, entry: Entry) -> tuple[Fighter, list[Line]]:
    """The fighter as `create` would make it, and what its game has to say to its player."""
    hooks, own_keys = SpreadsheetHooks.of(league, entry.game), FighterHooks.of(league, entry.game).create_keys
    typed = {key: values for key, values in entry.cells.items() if not hooks.columns[key].is_past}
    for_game = {key: values for key, values in typed.items() if key not in own_keys}
    sheet = hooks.create(entry.game, entry.fighter, for_game)
    return add_fighter(league, player, entry.game, sheet, typed, is_approved=True)


def bring_past(league: LeagueContext, fighter: Fighter, entry: Entry) -> list[Line]:
    """Says what the fighter now has that `create` would not have given it."""
    hooks = SpreadsheetHooks.of(league, entry.game)
    past = {key: values for key, values in entry.cells.items() if hooks.columns[key].is_past}
    told, is_over_budget = hooks.take_over(fighter, past), FighterHooks.of(league, entry.game).over_budget(fighter)
    return [*told, *([line("It is over the league's budget.")] if is_over_budget else [])]


def bring_purse(league: LeagueContext, player: Player, entry: Entry) -> list[Line]:
    """A player's rows add up, in place of the opening gold. What they have won or spent here meanwhile still counts."""
    if entry.gold is None and not entry.items:
        return []
    purse = purse_of(league, player.id, entry.game)
    moved = MovedPurse(league=league.id, player=player.id, game=entry.game)
    if entry.gold is not None and not league.records.get(MovedPurse, moved.key):
        league.records.add(moved)
        purse.gold -= FighterHooks.of(league, entry.game).opening_gold() or 0
    purse.gold = max(purse.gold + (entry.gold or 0), 0)
    purse.items += entry.items
    if (entry.gold and purse.gold > MOST_GOLD) or (entry.items and len(purse.items) > MOST_ITEMS):
        raise Illegal("A purse holds at most {gold} gold and {items} items.", gold=f"{MOST_GOLD:,}", items=MOST_ITEMS)
    return [contents(purse)]


def purse_brought(entry: Entry) -> list[Line]:
    goods = goods_text(entry.gold or 0, entry.items) if entry.gold or entry.items else "0 gold"
    return [line("It brings {goods}.", goods=goods)] if entry.gold is not None or entry.items else []


def check_within_a_year(league: LeagueContext, what: str, until: int) -> None:
    if until > league.now + FURTHEST_DATE:
        raise Illegal("{what} is {at}, and it can be at most a year from now.", what=what, at=Time(until))


def mute_brought(league: LeagueContext, entry: Entry) -> list[Line]:
    check_within_a_year(league, "Muted until", entry.muted_until)
    return [line("Its player is muted until {at}.", at=Time(entry.muted_until))] * (entry.muted_until > league.now)


def _bring_mute(league: LeagueContext, player: Player, until: int) -> list[Line]:
    """One that has ended is noted too, since a player is spared forced duels for a while after it."""
    if until > league.now:
        return mute(league, player, until, "Muted in the league's spreadsheet", None)
    player.muted_until = max(player.muted_until, until)
    return []


def admit(league: LeagueContext, player: Player, entry: Entry) -> list[Line]:
    told: list[Line] = []
    if entry.fighter:
        fighter, welcome = new_fighter(league, player, entry)
        told = [*bring_past(league, fighter, entry), *welcome]
    if entry.record:
        told.append(standings.bring_in(league, player.id, entry.game, entry.record, entry.last_played_at))
    return [*told, *bring_purse(league, player, entry), *_bring_mute(league, player, entry.muted_until)]
