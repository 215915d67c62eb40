"""From a spreadsheet's rows to entries, or to every reason why not."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated

from msgspec import Meta

from engine.league.members.purses import MOST_GOLD
from engine.league.results.standings import OpeningRecord
from engine.spreadsheets.columns import COMMON, Cells, Column, is_blank, is_untouched, key_for, read_cell
from engine.spreadsheets.dates import DateOrder
from engine.spreadsheets.headings import MOST_COLUMNS, NAMING, Headings, Row
from engine.spreadsheets.rows import Entry
from engine.text.convert import convert
from engine.text.messages import Line, line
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


def read_sheet(table: Sequence[Row], known: Headings, game: str | None, order: DateOrder | None) -> Reading:
    """`game` is for the rows that name none."""
    titles = known.find_in(table)
    (top, headings), *rows = table[titles:]
    if len(rows) > MOST_ROWS or len(headings) > MOST_COLUMNS:
        template = "A sheet can have at most {rows} rows and {columns} columns. Load it in parts."
        raise Unreadable(template, rows=f"{MOST_ROWS:,}", columns=MOST_COLUMNS)
    sheet = _Spreadsheet(headings, known, game, order)
    if titles:
        sheet.warn(line("The headings are in row {top}. Left out above: {rows}.", top=top, rows=counted(titles, "row")))
    for number, cells in rows:
        try:
            sheet.read(number, cells)
        except Refusal as refusal:
            sheet.reading.problems[number] = refusal.line
    if not (sheet.reading.entries or sheet.reading.problems):
        raise Unreadable("No row below the headings, which are in row {top}, has a name or a player.", top=top)
    sheet.warn_of_columns()
    return sheet.reading


class _Spreadsheet:
    def __init__(self, headings: list[str], known: Headings, game: str | None, order: DateOrder | None) -> None:
        self.reading = Reading()
        self.warn = self.reading.warnings.append
        self._headings, self._known, self._order = headings, known, order
        self._spelt = [*map(squash, headings)]
        self._meanings = [*map(known.keys_for, headings)]
        self._keys = {
            one: [key_for(heading, columns) for heading in headings] for one, columns in known.columns.items()
        }
        self._game_column = self._spelt.index("game") if "game" in self._spelt else None
        self._game = game or (None if self._game_column is not None else known.evident_game(headings))
        self._firsts: dict[object, int] = {}
        """The first row with each name, and with each purse of a player."""
        self._unread: dict[int, int] = {}
        """For each column, the first row in which it holds something that is not read."""
        self._unchosen: dict[int, list[int]] = defaultdict(list)
        """For each column of choices, the rows that leave it empty."""

    def read(self, number: int, cells: list[str]) -> None:
        if any(cells[len(self._headings) :]):
            raise Unreadable("It has more cells than there are headings. A cell that holds a separator needs quotes.")
        texts = (cells + [""] * len(self._headings))[: len(self._headings)]
        for at, text in enumerate(texts):
            if not (self._meanings[at] or is_blank(text)):
                self._unread.setdefault(at, number)
        if self._holds_nobody(number, texts):
            return
        game = self._game_of(texts)
        entry = _entry(game, self._cells(number, texts, game))
        self._check_once(number, entry)
        if len(texts) > 2 and sum(map(bool, texts)) == 1:
            template = "Row {number} has nothing but “{name}”. If that is a note and no name, delete it."
            self.warn(line(template, number=number, name=entry.shown))
        elif entry.fighter:
            for at, key in enumerate(self._keys[game]):
                if key and self._known.columns[game][key].holds == "choice" and key not in entry.cells:
                    self._unchosen[at].append(number)
        self.reading.entries[number] = entry

    def warn_of_columns(self) -> None:
        games = {entry.game for entry in self.reading.entries.values()}
        lacking = {key for game in games for key in self._known.columns[game] if key not in self._keys[game]}
        for at, number in sorted(self._unread.items()):
            alike = sorted(key for key in lacking if key[0] == self._spelt[at][:1])
            guess = None if self._meanings[at] else nearest(self._headings[at].partition("(")[0], alike)
            where = f" for the game of row {number}" if self._meanings[at] else ""
            template = "{column} is ignored{where}.{guess}"
            self.warn(line(template, column=self._column(at), where=where, guess=did_you_mean(guess)))
        for at, numbers in self._unchosen.items():
            template = "{column} is empty in {rows} {numbers}, so a default applies. A merged cell fills only one row."
            rows, listed = "rows" if len(numbers) > 1 else "row", shortened(", ".join(map(str, numbers)))
            self.warn(line(template, column=self._column(at), rows=rows, numbers=listed))

    def _column(self, at: int) -> Line:
        return line("Column {place} ({heading})", place=at + 1, heading=echo(self._headings[at] or "no heading"))

    def _holds_nobody(self, number: int, texts: list[str]) -> bool:
        """Whether it is the headings again, a total, or a row that was made ready and never filled in."""
        spelt = [*map(squash, texts)]
        if spelt == self._spelt:
            return True
        names = [at for at, keys in enumerate(self._meanings) if keys & NAMING]
        is_nameless = all(is_blank(texts[at]) for at in names)
        if (is_nameless or any(self._spelt[at] in spelt for at in names)) and self._known.known_among(texts) > 1:
            raise Unreadable("It holds more headings. Keep them in one row, and give each table a file of its own.")
        if _TOTALS & {next(filter(None, spelt), ""), *(spelt[at] for at in names)}:
            self.warn(line("Row {number} is a total, and is left out.", number=number))
            return True
        return is_nameless and all(is_untouched(text) for at, text in enumerate(texts) if self._meanings[at])

    def _check_once(self, number: int, entry: Entry) -> None:
        if (first := self._firsts.setdefault(entry.id, number)) != number:
            template = "{name} is also in row {first}. A claim goes by name, so each can be there once in a game."
            raise Illegal(template, name=entry.shown, first=first)
        for what, goods in (("gold", entry.gold), ("items", entry.items)):
            first = self._firsts.setdefault((entry.game, squash(entry.player), goods), number)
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
        game = self._game if is_blank(named) else choose(named, self._known.columns, "game")
        if game is None:
            raise Unreadable("It names no game. Fill that in, or add --game.")
        if game not in self._known.settings.games:
            raise Illegal("This league does not play {game}.", game=game)
        return game

    def _cells(self, number: int, texts: list[str], game: str) -> Cells:
        cells: Cells = {}
        sources: dict[str, str] = {}
        for at, (heading, key, text) in enumerate(zip(self._headings, self._keys[game], texts, strict=True)):
            if key is None and not is_blank(text):
                self._unread.setdefault(at, number)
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
            return read_cell(text, column, self._order)
        except Refusal as refusal:
            raise Unreadable("{heading}: {why}", heading=echo(heading), why=refusal.line) from None


def _entry(game: str, cells: Cells) -> Entry:
    common = {key: cells.pop(key)[0] for key in (*COMMON, "gold") if key in cells}
    items = tuple(map(read_name, cells.pop("items", ())))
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
        gold=convert(common["gold"], Gold, "gold") if "gold" in common else None,
        items=items,
    )
