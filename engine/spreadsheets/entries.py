"""From a spreadsheet's rows to entries, or to every reason why not."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Annotated

from msgspec import Meta, Struct

from engine.league.members.purses import MOST_GOLD
from engine.league.results.standings import OpeningRecord
from engine.ports.world import Row
from engine.spreadsheets.columns import COMMON, Cells, Column, is_blank, is_untouched, key_for, read_cell
from engine.spreadsheets.dates import DateOrder
from engine.spreadsheets.headings import LONGEST_HEADING, MOST_COLUMNS, NAMING, Headings
from engine.spreadsheets.rows import Entry
from engine.storage.records import short_hash
from engine.text.convert import convert
from engine.text.messages import Line, joined, line
from engine.text.refusals import Ambiguous, Illegal, Refusal, Unreadable
from engine.text.words import choose, counted, did_you_mean, echo, nearest, read_name, shortened, squash

LARGEST_SHEET = 2 * 2**20
MOST_ROWS = 5_000
LONGEST_CELL = 1_000

_TOTALS = {"total", "totals", "grandtotal", "sum", "average"}

Count = Annotated[int, Meta(ge=0, le=100_000)]
Rating = Annotated[int, Meta(ge=100, le=4_000)]
Gold = Annotated[int, Meta(ge=0, le=MOST_GOLD)]


@dataclass
class Reading:
    entries: dict[int, Entry] = field(default_factory=dict)
    problems: dict[int, Line] = field(default_factory=dict)
    """Both are by row number."""
    warnings: list[Line] = field(default_factory=list)


class Progress(Struct, omit_defaults=True):
    """How a sheet is to be read, and what its rows have shown so far. It can be stored between two of them."""

    top: int
    """The number of the row of headings."""
    headings: list[str]
    game: str | None
    """For the rows that name none."""
    order: DateOrder | None
    titles: int = 0
    """How many rows are left out above the headings."""
    games: list[str] = []
    firsts: dict[str, int] = {}
    """The first row with each name, and with each purse of a player."""
    unread: dict[int, int] = {}
    """For each column, the first row in which it holds something that is not read."""
    unchosen: dict[int, list[int]] = {}
    """For each column of choices, the rows that leave it empty."""


def read_sheet(table: Sequence[Row], known: Headings, game: str | None, order: DateOrder | None) -> Reading:
    progress, rows = below_headings(table, known, game, order, MOST_ROWS)
    sheet = Spreadsheet(progress, known)
    reading = sheet.read(rows)
    reading.warnings += sheet.finish(has_problems=bool(reading.problems))
    return reading


def below_headings(
    table: Sequence[Row], known: Headings, game: str | None, order: DateOrder | None, most_rows: int
) -> tuple[Progress, list[Row]]:
    titles = known.find_in(table)
    (top, headings), *rows = table[titles:]
    if len(rows) > most_rows or len(headings) > MOST_COLUMNS:
        template = "A sheet can have at most {rows} rows and {columns} columns. Load it in parts."
        raise Unreadable(template, rows=f"{most_rows:,}", columns=MOST_COLUMNS)
    if game is None and "game" not in map(squash, headings):
        game = known.evident_game(headings)
    return Progress(top, [heading[:LONGEST_HEADING] for heading in headings], game, order, titles), rows


class Spreadsheet:
    def __init__(self, progress: Progress, known: Headings) -> None:
        self._progress, self._known = progress, known
        self._headings = headings = progress.headings
        self._spelt = [*map(squash, headings)]
        self._meanings = [*map(known.keys_for, headings)]
        self._keys = {
            one: [key_for(heading, columns) for heading in headings] for one, columns in known.columns.items()
        }
        self._game_column = self._spelt.index("game") if "game" in self._spelt else None

    def read(self, rows: Iterable[Row]) -> Reading:
        """The next rows."""
        reading = Reading()
        for number, cells in rows:
            try:
                self._read_row(number, cells, reading)
            except Refusal as refusal:
                reading.problems[number] = refusal.line
        return reading

    def finish(self, *, has_problems: bool) -> list[Line]:
        """Warnings of the sheet as a whole. It refuses one that holds nobody."""
        top, titles = self._progress.top, self._progress.titles
        if not (self._progress.games or has_problems):
            raise Unreadable("No row below the headings, which are in row {top}, has a name or a player.", top=top)
        above = line("The headings are in row {top}. Left out above: {rows}.", top=top, rows=counted(titles, "row"))
        return [*([above] if titles else []), *self._doubtful_columns()]

    def _read_row(self, number: int, cells: list[str], reading: Reading) -> None:
        if any(cells[len(self._headings) :]):
            raise Unreadable("It has more cells than there are headings. A cell that holds a separator needs quotes.")
        texts = (cells + [""] * len(self._headings))[: len(self._headings)]
        for at, text in enumerate(texts):
            if not (self._meanings[at] or is_blank(text)):
                self._progress.unread.setdefault(at, number)
        if self._holds_nobody(number, texts, reading):
            return
        game = self._game_of(texts)
        entry = _entry(game, self._cells(number, texts, game))
        self._check_once(number, entry)
        if len(texts) > 2 and sum(map(bool, texts)) == 1:
            template = "Row {number} has nothing but “{name}”. If that is a note and no name, delete it."
            reading.warnings.append(line(template, number=number, name=entry.shown))
        elif entry.fighter:
            for at, key in enumerate(self._keys[game]):
                if key and self._known.columns[game][key].holds == "choice" and key not in entry.cells:
                    self._progress.unchosen.setdefault(at, []).append(number)
        reading.entries[number] = entry
        self._progress.games = sorted({*self._progress.games, game})

    def _doubtful_columns(self) -> Iterator[Line]:
        games = self._progress.games
        lacking = {key for game in games for key in self._known.columns[game] if key not in self._keys[game]}
        for at, number in sorted(self._progress.unread.items()):
            alike = sorted(key for key in lacking if key[0] == self._spelt[at][:1])
            guess = None if self._meanings[at] else nearest(self._headings[at].partition("(")[0], alike)
            where = f" for the game of row {number}" if self._meanings[at] else ""
            template = "{column} is ignored{where}.{guess}"
            yield line(template, column=self._column(at), where=where, guess=did_you_mean(guess))
        for at, numbers in self._progress.unchosen.items():
            template = "{column} is empty in {rows} {numbers}, so a default applies. A merged cell fills only one row."
            rows, listed = "rows" if len(numbers) > 1 else "row", shortened(", ".join(map(str, numbers)))
            yield line(template, column=self._column(at), rows=rows, numbers=listed)

    def _column(self, at: int) -> Line:
        return line("Column {place} ({heading})", place=at + 1, heading=echo(self._headings[at] or "no heading"))

    def _holds_nobody(self, number: int, texts: list[str], reading: Reading) -> bool:
        """Whether it is the headings again, a total, or a row that was made ready and never filled in."""
        spelt = [*map(squash, texts)]
        if spelt == self._spelt:
            return True
        names = [at for at, keys in enumerate(self._meanings) if keys & NAMING]
        is_nameless = all(is_blank(texts[at]) for at in names)
        if (is_nameless or any(self._spelt[at] in spelt for at in names)) and self._known.known_among(texts) > 1:
            raise Unreadable("It holds more headings. Keep them in one row, and give each table a file of its own.")
        if _TOTALS & {next(filter(None, spelt), ""), *(spelt[at] for at in names)}:
            reading.warnings.append(line("Row {number} is a total, and is left out.", number=number))
            return True
        return is_nameless and all(is_untouched(text) for at, text in enumerate(texts) if self._meanings[at])

    def _check_once(self, number: int, entry: Entry) -> None:
        if (first := self._progress.firsts.setdefault(entry.id, number)) != number:
            template = "{name} is also in row {first}. A claim goes by name, so each can be there once in a game."
            raise Illegal(template, name=entry.shown, first=first)
        for what, goods in (("gold", entry.gold), ("items", entry.items)):
            first = self._progress.firsts.setdefault(
                short_hash(entry.game, squash(entry.player), repr(goods), length=12), number
            )
            if goods and entry.player and first != number:
                raise Ambiguous(
                    "Row {first} gives {player} the same {what}, which could be one purse or two. "
                    "A player's rows add up, so put the whole in one of them.",
                    first=first,
                    player=echo(entry.player),
                    what=what,
                )

    def _game_of(self, texts: list[str]) -> str:
        named = "" if self._game_column is None else texts[self._game_column]
        game = self._progress.game if is_blank(named) else choose(named, self._known.columns, "game")
        if game is None:
            raise Unreadable("It names no game. Fill that in, or add --game (in chat, game=<game>).")
        if game not in self._known.settings.games:
            raise Illegal("This league does not play {game}.", game=game)
        return game

    def _cells(self, number: int, texts: list[str], game: str) -> Cells:
        cells: Cells = {}
        sources: dict[str, str] = {}
        for at, (heading, key, text) in enumerate(zip(self._headings, self._keys[game], texts, strict=True)):
            if key is None and not is_blank(text):
                self._progress.unread.setdefault(at, number)
            elif key and (values := self._values(heading, text, self._known.columns[game][key])):
                if key in cells and self._known.columns[game][key].holds != "list":
                    template = "The columns {one} and {other} both give the {key}. Rename or empty one."
                    raise Ambiguous(template, one=echo(sources[key]), other=echo(heading), key=key)
                cells[key], sources[key] = [*cells.get(key, []), *values], heading
        return cells

    def _values(self, heading: str, text: str, column: Column) -> list[str]:
        try:
            if len(text) > LONGEST_CELL:
                raise Unreadable("a cell can have at most {most} characters.", most=f"{LONGEST_CELL:,}")
            return read_cell(text, column, self._progress.order)
        except Refusal as refusal:
            raise Unreadable("{heading}: {why}", heading=echo(heading), why=refusal.line) from None


def _entry(game: str, cells: Cells) -> Entry:
    common = {key: cells.pop(key)[0] for key in (*COMMON, "gold") if key in cells}
    items = tuple(map(read_name, cells.pop("items", ())))
    tallies = {key: convert(common[key], Count, key) for key in ("wins", "losses", "draws") if key in common}
    rating = convert(common["rating"], Rating, "rating") if "rating" in common else None
    record = OpeningRecord(**tallies, rating=rating) if rating or any(tallies.values()) else None
    if "name" not in common and "player" not in common:
        raise Unreadable("It has no name.")
    if "name" not in common and cells:
        template = "It has no name, but gives a fighter's {keys}. Name the fighter, or take that out."
        raise Unreadable(template, keys=joined(list(cells)))
    return Entry(
        game=game,
        fighter=read_name(common["name"]) if "name" in common else "",
        player=read_name(common["player"]) if "player" in common else "",
        cells=dict(sorted(cells.items())),
        record=record,
        last_played_at=int(common.get("last played", 0)),
        muted_until=int(common.get("muted until", 0)),
        gold=convert(common["gold"], Gold, "gold") if "gold" in common else None,
        items=items,
    )
