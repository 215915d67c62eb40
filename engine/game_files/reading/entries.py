"""One place in a game file's tree. A fault in reading it is noted, and reading goes on, so that all are found."""

from collections.abc import Callable, Collection
from functools import cached_property, partial
from typing import Annotated, Any, TypeVar

from msgspec import Meta

from engine.game_files.limits import LARGEST_VALUE, LONGEST_WORD, MOST_ENTRIES, MOST_FAULTS
from engine.game_files.reading.formula_parser import DICE, parse_formula
from engine.game_files.reading.formulas import Formula
from engine.game_files.reading.step_parser import parse_row
from engine.game_files.reading.steps import Block
from engine.game_files.reading.toml_text import FileFaults, Keys, TomlText, word_of
from engine.rules.game import GameFault
from engine.text.convert import convert
from engine.text.messages import Value, line
from engine.text.refusals import Refusal, Unreadable
from engine.text.words import choose, duration_text, echo, hint, read_duration

T = TypeVar("T")
D = TypeVar("D")

EXAMPLES = {
    "format": "format = 1",
    "title": 'title = "My game"',
    "bars": "bars.hp = 20",
    "moves": 'moves.strike.do = "foe.hp -= d6"',
    "end": 'end.knockout.lose = "me.hp <= 0"',
    "stats": "stats.power = 3",
    "choices": "choices.rank.novice = { power = 3 }",
    "effects": "effects.dazed.turns = 1",
    "tables": "tables.harm = { 1 = 0, 8 = 3 }",
    "options": "options.rounds = [3, 5]",
    "kept": "kept.xp = 0",
    "kinds": "kinds.wager = { gold = 10 }",
    "on": 'on.turn_start = "me.mana += 1"',
    "cost": "cost.mana = 3",
    "with": 'with.style = ["high", "low"]',
    "adds": "adds.power = 2",
}


class Entry:
    """Its `value` is None where the file says nothing, and each reader then gives its default."""

    def __init__(self, text: TomlText, faults: list[GameFault], keys: Keys, value: Any) -> None:
        self._text, self._faults, self.keys, self.value = text, faults, keys, value

    def __getitem__(self, key: str) -> "Entry":
        return self.table.get(key) or self._inside(key, None)

    def fault(self, template: str, /, **values: Value) -> None:
        place = ".".join(str(key) for key in self.keys if isinstance(key, str))
        cause = line(template, **values)
        shown = line("{place}: {cause}", place=echo(place), cause=cause) if place else cause
        self._note(GameFault(self._text.line_of(self.keys), "{cause}", cause=shown))

    def read(self, reader: Callable[[Any], T], default: D) -> T | D:
        try:
            return default if self.value is None else reader(self.value)
        except Refusal as refusal:
            self.fault("{cause}", cause=refusal.line)
            return default

    # What holds other entries

    @cached_property
    def table(self) -> dict[str, "Entry"]:
        entries: dict[str, Entry] = {}
        example = next((EXAMPLES[key] for key in reversed(self.keys) if key in EXAMPLES), "{ name = 3 }")
        for written, value in self.read(lambda raw: _shaped(raw, dict, "named values", example), {}).items():
            entry = self._inside(word_of(written), value)
            if entries.setdefault(word_of(written), entry) is not entry:
                entry.fault("it is given twice. Keep one.")
        return entries

    def only(self, *known: str) -> "Entry":
        for key in self.table.keys() - known:
            self[key].fault("there is no such key here. {hint}", hint=hint(key, known))
        return self

    def named(self, most: int = MOST_ENTRIES, *, are_words: bool = False) -> dict[str, "Entry"]:
        """A table whose keys the author has made up. A word, unlike a name, can be a number."""
        if len(self.table) > most:
            self.fault("it can have at most {most} entries.", most=most)
        entries, check = list(self.table.items())[:most], partial(_named, can_be_a_number=are_words)
        return {key: entry for key, entry in entries if self._inside(key, key).read(check, "")}

    def listed(self) -> list["Entry"]:
        """One value counts as a list of one."""
        values = [] if self.value is None else self.value if isinstance(self.value, list) else [self.value]
        if len(values) > MOST_ENTRIES:
            self.fault("it can have at most {most} entries.", most=MOST_ENTRIES)
        return [self._inside(index, value) for index, value in enumerate(values[:MOST_ENTRIES])]

    # Plain values

    def number(self, default: D, least: int = -LARGEST_VALUE, most: int = LARGEST_VALUE) -> int | D:
        kind: Any = Annotated[int, Meta(ge=least, le=most)]
        return self.read(lambda raw: convert(raw, kind), default)

    def flag(self, default: bool = False) -> bool:
        return self.read(lambda raw: convert(raw, bool), default)

    def text(self, longest: int) -> str:
        kind: Any = Annotated[str, Meta(max_length=longest)]
        return self.read(lambda raw: convert(raw, kind), "")

    def word(self, choices: Collection[str], what: str = "choice") -> str:
        """The first choice is the default."""
        return self.read(lambda raw: choose(str(raw), choices, what), next(iter(choices), ""))

    def words(self, *, are_names: bool = False) -> tuple[str, ...]:
        read = (entry.read(lambda raw: _named(word_of(str(raw)), not are_names), "") for entry in self.listed())
        return tuple(filter(None, dict.fromkeys(read)))

    def duration(self, least: int, most: int) -> int | None:
        seconds = self.read(lambda raw: read_duration(str(raw)), None)
        if seconds is not None and not least <= seconds <= most:
            self.fault("it must be from {least} to {most}.", least=duration_text(least), most=duration_text(most))
        return seconds

    @cached_property
    def formula(self) -> Formula | None:
        return self.read(self._formula, None)

    def formula_or(self, amount: int) -> Formula:
        return self.formula or Formula.of(amount)

    @cached_property
    def block(self) -> Block:
        rows = [row.strip() for entry in self.listed() for row in entry.rows()]
        steps = []
        for row in rows:
            number = self._text.line_of(self.keys, row)
            try:
                steps += parse_row(row, number)
            except GameFault as fault:
                self._note(fault.at(number))
        return Block(tuple(steps), tuple(row for row in rows if not row.startswith("#")))

    def rows(self) -> list[str]:
        text = self.read(lambda raw: _shaped(raw, str, "text in quotes", '"foe.hp -= d6"'), "")
        return [row for row in text.split("\n") if row.strip()]

    def _note(self, fault: GameFault) -> None:
        self._faults.append(fault)
        if len(self._faults) >= MOST_FAULTS:
            raise FileFaults(self._faults)

    def _formula(self, raw: object) -> Formula:
        if isinstance(raw, dict | list):
            raise Unreadable('expected a number, or a formula in quotes such as "d6 + 2".')
        return parse_formula(str(int(raw) if isinstance(raw, bool) else raw), self._text.line_of(self.keys))

    def _inside(self, key: str | int, value: object) -> "Entry":
        return Entry(self._text, self._faults, (*self.keys, key), value)


def _shaped(raw: object, kind: type[T], wanted: str, example: str) -> T:
    if not isinstance(raw, kind):
        template = "expected {wanted}, not “{got}”. It goes like this: {example}"
        raise Unreadable(template, wanted=wanted, got=echo(str(raw)), example=example)
    return raw


def _named(word: str, can_be_a_number: bool) -> str:
    is_name = word.isidentifier() and word.replace("_", "").isalnum() and word[0] != "_"
    if len(word) > LONGEST_WORD or not (is_name or (can_be_a_number and word.isalnum())):
        template = "“{word}” cannot be a name. Start with a letter, and use at most {most} letters, digits and _."
        raise Unreadable(template, word=echo(word), most=LONGEST_WORD)
    if not can_be_a_number and (DICE.fullmatch(word) or word in ("and", "or", "not")):
        raise Unreadable("“{word}” already means something in a formula. Choose another name.", word=word)
    return word
