"""Trying a spreadsheet's entries against a league, showing what they would bring, and storing them."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.league.members.hooks import FighterHooks
from engine.league.model.context import LeagueContext
from engine.league.model.leagues import League
from engine.league.model.players import Player
from engine.ports.world import World
from engine.spreadsheets.entries import Reading
from engine.spreadsheets.row_effects import bring_past, bring_purse, mute_brought, new_fighter, purse_brought
from engine.spreadsheets.rows import Entry, SpreadsheetRow, row_key
from engine.storage.transaction import Transaction, transact
from engine.text.messages import Line, Table, UserText, joined, line, table
from engine.text.plain import plain_text, utc_text
from engine.text.refusals import Illegal, Refusal, Unreadable
from engine.text.words import counted, shortened

Status = Literal["new", "changed", "loaded before", "claimed"]

MOST_PROBLEMS = 20
ROWS_A_COMMIT = 20


class Planned(Struct, frozen=True):
    entry: Entry
    status: Status
    sheet: dict[str, Any] = {}
    remarks: list[Line] = []

    @property
    def is_news(self) -> bool:
        return self.status in ("new", "changed")


def plan(world: World, settings: League, reading: Reading) -> list[Planned]:
    """It writes nothing, and refuses a sheet in which any row is at fault."""
    planned = try_out(world, settings, reading)
    check_no_problems(reading.problems, len(reading.problems))
    return planned


def try_out(world: World, settings: League, reading: Reading, rivals: Sequence[Entry] = ()) -> list[Planned]:
    """Those that fail join the reading's problems.

    The rows are tried in one league together, after `rivals` from earlier rows, so two cannot take the same throne.
    """
    if settings.joined or settings.is_being_imported:
        raise Illegal("League {id} is read-only, or half imported, so nobody could claim a row.", id=settings.league)
    league, planned = LeagueContext.uncommitted(world, settings), []
    league.records.load(row_key(league.id, entry.id) for entry in (*rivals, *reading.entries.values()))
    for rival in rivals:
        with suppress(Refusal):
            _tried(league, rival)
    for number, entry in reading.entries.items():
        try:
            planned.append(_tried(league, entry))
        except Refusal as refusal:
            reading.problems[number] = refusal.line
    return planned


def check_no_problems(problems: Mapping[int, Line], count: int) -> None:
    """`problems` holds at least the first of them."""
    if count:
        told = [line("Row {number}: {why}", number=number, why=why) for number, why in sorted(problems.items())]
        more = [line("And {count} more.", count=count - MOST_PROBLEMS)] if count > MOST_PROBLEMS else []
        raise Unreadable(
            "{count} must be mended, so nothing was loaded.\n{rows}",
            count=counted(count, "row"),
            rows=joined([*told[:MOST_PROBLEMS], *more], "\n"),
        )


def summary(one: Planned) -> Line:
    """A row of the preview, for a narrow screen."""
    told = filter(None, (one.entry.player, one.entry.game, _record(one.entry), _details(one)))
    return line("• {name}: {told}", name=one.entry.shown, told=UserText(shortened(" · ".join(told), 300)))


def preview(planned: Sequence[Planned]) -> Table:
    rows = [
        (one.entry.name, one.entry.game, one.entry.player, _record(one.entry), one.status, _details(one))
        for one in planned
    ]
    return table(("Name", "Game", "Player", "W-L-D", "Status", "Brings"), rows)


def load(world: World, league: str, planned: Sequence[Planned]) -> None:
    """A row that has been given to a player meanwhile is left alone, so this can always be run again."""
    news = [one for one in planned if one.is_news]
    for start in range(0, len(news), ROWS_A_COMMIT):
        transact(world, partial(store, league, news[start : start + ROWS_A_COMMIT]))


def store(league: str, batch: Sequence[Planned], transaction: Transaction) -> None:
    transaction.records.load(row_key(league, one.entry.id) for one in batch)
    for one in batch:
        row = transaction.records.get_or_add(SpreadsheetRow(league=league, id=one.entry.id, entry=one.entry))
        if row.entry:
            row.entry, row.remarks = one.entry, one.remarks


def _tried(league: LeagueContext, entry: Entry) -> Planned:
    stored = league.records.peek(SpreadsheetRow, row_key(league.id, entry.id))
    if stored and stored.entry is None:
        return Planned(entry, "claimed")
    status: Status = "new" if not stored else "loaded before" if _says_the_same(league, stored, entry) else "changed"
    if entry.last_played_at > league.now:
        raise Illegal("It was last played on {day}, which is still to come.", day=utc_text(entry.last_played_at)[:10])
    stand_in = league.records.add(Player(league=league.id, id=entry.id, name=entry.player or entry.name, people=[]))
    bring_purse(league, stand_in, entry)
    if not entry.fighter:
        return Planned(entry, status, remarks=[*purse_brought(entry), *mute_brought(league, entry)])
    fighter, _ = new_fighter(league, stand_in, entry)
    remarks = [*bring_past(league, fighter, entry), *purse_brought(entry), *mute_brought(league, entry)]
    return Planned(entry, status, remarks=remarks, sheet=fighter.sheet)


def _says_the_same(league: LeagueContext, row: SpreadsheetRow, entry: Entry) -> bool:
    """Letter case matters only in names and in a player's own words."""
    own_words = FighterHooks.of(league, entry.game).role_play_keys

    def gist(one: Entry) -> Entry:
        folded = {key: [*map(str.casefold, values)] for key, values in one.cells.items() if key not in own_words}
        return replace(one, cells=one.cells | folded)

    return row.entry is not None and gist(row.entry) == gist(entry)


def _record(entry: Entry) -> str:
    last = f", last {utc_text(entry.last_played_at)[:10]}" if entry.last_played_at else ""
    return f"{entry.record.text}{last}" if entry.record else ""


def _details(one: Planned) -> str:
    numbers = " ".join(f"{key}={_spelt(value)}" for key, value in one.sheet.items() if key != "name")
    return " · ".join(filter(None, [numbers, *(plain_text([remark]) for remark in one.remarks)]))


def _spelt(value: object) -> str:
    if isinstance(value, dict):
        return ":".join(map(_spelt, value.values()))
    return ",".join(map(_spelt, value)) if isinstance(value, list | tuple) else "yes" if value is True else str(value)
