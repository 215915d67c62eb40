"""From a spreadsheet's headings and cells to entries, or to every reason why not."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Annotated

from msgspec import Meta

from engine.convert import convert
from engine.games import GAMES
from engine.league.customs import customs_named
from engine.league.leagues import League
from engine.league.results.standings import OpeningRecord
from engine.messages import Line, joined, line
from engine.moving_in.columns import COMMON, Cells, Column, Columns, Count, key_for, read_cell
from engine.moving_in.dates import DateOrder
from engine.moving_in.records import Entry
from engine.refusals import Ambiguous, Illegal, Refusal, Unreadable
from engine.words import choose, did_you_mean, echo, nearest, read_name, squash

LARGEST_SHEET = 2 * 2**20
MOST_ROWS = 5_000
MOST_COLUMNS = 200
LONGEST_CELL = 1_000

_TOTALS = ("total", "totals", "grandtotal", "sum")

Rating = Annotated[int, Meta(ge=100, le=4_000)]


@dataclass
class Reading:
    entries: dict[int, Entry] = field(default_factory=dict)
    problems: dict[int, Line] = field(default_factory=dict)
    """Both are by row number."""
    warnings: list[Line] = field(default_factory=list)


@cache
def columns_of(game: str) -> Columns:
    """A game can give a common column more synonyms."""
    own = customs_named(game).columns
    return {**own} | {
        key: Column(column.holds, column.synonyms + own.get(key, column).synonyms) for key, column in COMMON.items()
    }


def likeness(cells: Sequence[str]) -> int:
    """How many cells are headings that we know, if one of them is for the name or the player."""
    known = [keys for cell in cells[:MOST_COLUMNS] if (keys := _keys_for(cell[:LONGEST_CELL]))]
    return len(known) if any(keys & {"name", "player"} for keys in known) else 0


def read_sheet(
    table: Sequence[tuple[int, list[str]]], league: League, game: str | None, order: DateOrder | None
) -> Reading:
    """`table` starts with the headings. `game` is for the rows that name none."""
    if not table:
        raise Unreadable("No row has the headings. One column must be headed Name, for fighters, or Player.")
    (_, headings), *rows = table
    if not rows:
        raise Unreadable("The sheet has headings, and no rows below them.")
    if len(rows) > MOST_ROWS or len(headings) > MOST_COLUMNS:
        template = "A sheet can have at most {rows} rows and {columns} columns. Load it in parts."
        raise Unreadable(template, rows=f"{MOST_ROWS:,}", columns=MOST_COLUMNS)
    sheet = _Sheet(headings, league, game, order)
    for number, cells in rows:
        try:
            sheet.read(number, cells)
        except Refusal as refusal:
            sheet.reading.problems[number] = refusal.line
    sheet.warn_of_unread_columns()
    return sheet.reading


class _Sheet:
    def __init__(self, headings: list[str], league: League, game: str | None, order: DateOrder | None) -> None:
        self.reading = Reading()
        self._headings, self._league, self._order = headings, league, order
        self._keys = {one: [key_for(heading, columns_of(one)) for heading in headings] for one in GAMES}
        self._game_column = next((at for at, heading in enumerate(headings) if squash(heading) == "game"), None)
        self._game = game or (None if self._game_column is not None else self._evident_game())
        self._rows: dict[str, int] = {}
        self._unread: dict[int, int] = {}
        """For each column, the first row in which it holds something that is not read."""

    def read(self, number: int, cells: list[str]) -> None:
        if any(cells[len(self._headings) :]):
            raise Unreadable("It has more cells than there are headings. A cell that holds a separator needs quotes.")
        texts = (cells + [""] * len(self._headings))[: len(self._headings)]
        if [*map(squash, texts)] == [*map(squash, self._headings)]:
            return
        if squash(next(filter(None, texts))) in _TOTALS:
            self.reading.warnings.append(line("Row {number} is a total, and is left out.", number=number))
            return
        game = self._game_of(texts)
        entry = _entry(game, self._cells(number, texts, game))
        if (first := self._rows.setdefault(entry.id, number)) != number:
            template = "{name} is also in row {first}. A claim goes by name, so each can be there once in a game."
            raise Illegal(template, name=entry.shown, first=first)
        if len(texts) > 2 and not any(texts[1:]):
            template = "Row {number} has nothing but “{name}”. If that is a note and no name, delete it."
            self.reading.warnings.append(line(template, number=number, name=entry.shown))
        self.reading.entries[number] = entry

    def warn_of_unread_columns(self) -> None:
        known = [key for game in GAMES for key in columns_of(game)]
        for at, number in sorted(self._unread.items()):
            heading = self._headings[at]
            guess = None if _keys_for(heading) else nearest(heading, known)
            self.reading.warnings.append(
                line(
                    "Column {place} ({heading}) is ignored{where}.{guess}",
                    place=at + 1,
                    heading=echo(heading) if heading else "no heading",
                    where=f" for the game of row {number}" if _keys_for(heading) else "",
                    guess=did_you_mean(guess),
                )
            )

    def _evident_game(self) -> str:
        """The league's default, unless the headings suit another better. A single heading is too little to go by."""
        fits = {game: len(set(self._keys[game]) - {None}) for game in self._league.games}
        best = [game for game in fits if fits[game] == max(fits.values())]
        if self._league.default_game in best:
            return self._league.default_game
        if len(best) > 1 or len(set(self._keys[best[0]]) - {None, *COMMON}) < 2:
            raise Ambiguous(
                "The headings suit {games}, and the league's default is {default}. Say which with --game.",
                games=joined(best, last=" or "),
                default=self._league.default_game,
            )
        return best[0]

    def _game_of(self, texts: list[str]) -> str:
        named = "" if self._game_column is None else texts[self._game_column]
        game = choose(named, GAMES, "game") if named else self._game
        if game is None:
            raise Unreadable("It names no game. Fill that in, or add --game.")
        if game not in self._league.games:
            raise Illegal("This league does not play {game}.", game=game)
        return game

    def _cells(self, number: int, texts: list[str], game: str) -> Cells:
        cells: Cells = {}
        sources: dict[str, str] = {}
        for at, (heading, key, text) in enumerate(zip(self._headings, self._keys[game], texts, strict=True)):
            if text and key is None:
                self._unread.setdefault(at, number)
            elif key and (values := self._values(heading, text, columns_of(game)[key])):
                if key in cells and columns_of(game)[key].holds != "list":
                    template = "The columns {one} and {other} both give the {key}. Rename or empty one."
                    raise Ambiguous(template, one=echo(sources[key]), other=echo(heading), key=key)
                cells[key], sources[key] = [*cells.get(key, []), *values], heading
        return cells

    def _values(self, heading: str, text: str, column: Column) -> list[str]:
        try:
            if len(text) > LONGEST_CELL:
                raise Unreadable("a cell can have at most {most} characters.", most=f"{LONGEST_CELL:,}")
            return read_cell(text, column, self._order)
        except Refusal as refusal:
            raise Unreadable("{heading}: {why}", heading=echo(heading), why=refusal.line) from None


def _keys_for(heading: str) -> set[str]:
    return {key for game in GAMES if (key := key_for(heading, columns_of(game)))}


def _entry(game: str, cells: Cells) -> Entry:
    common = {key: cells.pop(key)[0] for key in COMMON if key in cells}
    tallies = {key: convert(common[key], Count, key) for key in ("wins", "losses", "draws") if key in common}
    rating = convert(common["rating"], Rating, "rating") if "rating" in common else None
    record = OpeningRecord(**tallies, rating=rating) if rating or any(tallies.values()) else None
    if "name" not in common and (cells or "player" not in common):
        raise Unreadable("It has no name.")
    return Entry(
        game=game,
        fighter=read_name(common["name"]) if "name" in common else "",
        player=read_name(common["player"]) if "player" in common else "",
        cells=dict(sorted(cells.items())),
        record=record,
        last_played_at=int(common.get("last played", 0)),
    )
