"""A game file once it has been read: its keys as typed records, with every formula and step parsed."""

from collections.abc import Iterator
from functools import cached_property
from itertools import product
from typing import Any, Literal

from msgspec import Struct

from engine.game_files.reading.formulas import Formula, Value, as_value
from engine.game_files.reading.steps import Ask, Block, Step

FRIENDLY = "friendly"
Target = Literal["foe", "ally", "any", "self", "foes", "allies"]
Outcome = Literal["win", "lose", "draw"]


class Option(Struct, frozen=True):
    """One option of a choice, such as a rank or a weapon."""

    sets: dict[str, Formula]
    adds: dict[str, int]


class Bar(Struct, frozen=True):
    start: Formula
    least: Formula
    most: Formula | None = None
    tops_at_start: bool = False
    per: int = 1


class Kept(Struct, frozen=True):
    """A value that a fighter keeps between duels."""

    start: int = 0
    min: int = 0
    max: int | None = None
    heals: int | None = None
    """The seconds in which it moves a point back toward `start`. With 0 only a mod heals it, and with None nobody."""

    def clamped(self, value: int) -> int:
        return max(self.min, value if self.max is None else min(value, self.max))


class KindRule(Struct, frozen=True):
    about: str = ""
    mute: int = 0
    """Seconds."""
    gold: int = 0
    forced: bool = False
    rated: bool = True
    needs_approval: bool = False
    keeps: bool = True
    loser_dies: bool = False


class Effect(Struct, frozen=True):
    about: str
    turns: int | None
    adds: dict[str, int]
    each_turn: Block


class MoveRule(Struct, frozen=True, kw_only=True):
    about: str
    do: Block
    then: Block
    target: Target
    cost: dict[str, Formula]
    uses: int | None
    cooldown: int
    only_for: tuple[str, ...]
    needs: Formula | None
    free: bool
    parts: dict[str, tuple[str, ...]]
    numbers: dict[str, int]

    @property
    def has_choice_of_target(self) -> bool:
        return self.target in ("foe", "ally", "any")


class Pick(Struct, frozen=True, omit_defaults=True):
    """A move with its parts and its target, or the answer to a question."""

    move: str
    parts: dict[str, str] = {}
    at: int | None = None
    """The seat that it is aimed at, where there is a choice."""

    @property
    def part_values(self) -> dict[str, Value]:
        return {part: as_value(word) for part, word in self.parts.items()}


class Thresholds(Struct, frozen=True):
    starts: list[int]
    cells: list[Value]


class Grid(Struct, frozen=True):
    cells: dict[Value, dict[Value, Value]]


class EndRule(Struct, frozen=True):
    reason: str
    outcome: Outcome
    test: Formula
    names_foe: bool


class Rulebook(Struct, frozen=True, kw_only=True, dict=True):
    title: str
    about: str
    descriptions: dict[str, str]
    clock: int | None
    max_fighters: int
    purse: int | None
    kinds: dict[str, KindRule]
    """The first is the default."""
    options: dict[str, int | tuple[str, ...]]
    """A default, or the words to choose from."""

    stats: dict[str, Formula]
    choices: dict[str, dict[str, Option]]
    kept: dict[str, Kept]
    sheet_needs: list[Formula]
    duel_needs: list[Formula]
    fighters: list[dict[str, Any]]

    bars: dict[str, Bar]
    counters: tuple[str, ...]
    is_together: bool
    first: Formula | str
    """A formula, `challenger` or `coin`."""
    first_each_round: bool
    moves: dict[str, MoveRule]
    moves_line: int
    tables: dict[str, Thresholds | Grid]
    effects: dict[str, Effect]
    on: dict[str, Block]
    endings: list[EndRule]
    samples: list[dict[str, Any]]

    @cached_property
    def all_stats(self) -> list[str]:
        """Those that are declared, and those that only a choice gives."""
        options = [option for options in self.choices.values() for option in options.values()]
        return list(dict.fromkeys([*self.stats, *(stat for one in options for stat in (*one.sets, *one.adds))]))

    @cached_property
    def parts(self) -> dict[str, list[str]]:
        """Every word that each part can be, in any move."""
        words: dict[str, dict[str, None]] = {}
        for rule in self.moves.values():
            for part, listed in rule.parts.items():
                words.setdefault(part, {}).update(dict.fromkeys(listed))
        return {part: list(listed) for part, listed in words.items()}

    @property
    def steps(self) -> Iterator[Step]:
        blocks = [*self.on.values(), *(effect.each_turn for effect in self.effects.values())]
        blocks += [block for rule in self.moves.values() for block in (rule.do, rule.then)]
        return (step for block in {id(block): block for block in blocks}.values() for step in block.steps)

    @cached_property
    def answers(self) -> list[str]:
        return list(dict.fromkeys(word for step in self.steps if isinstance(step, Ask) for word in step.answers))

    @cached_property
    def picks(self) -> list[Pick]:
        return [
            Pick(name, dict(zip(rule.parts, words, strict=True)))
            for name, rule in self.moves.items()
            for words in product(*rule.parts.values())
        ]

    @cached_property
    def turn_picks(self) -> list[Pick]:
        return [pick for pick in self.picks if not self.moves[pick.move].free]

    @cached_property
    def words(self) -> set[str]:
        """The names that stand for themselves in a formula."""
        listed = [*self.parts.values(), *self.choices.values(), *self.options.values(), *self.tables.values()]
        return {*self.moves, *self.answers, *self.kinds, *(word for each in listed for word in _words_in(each))}


def _words_in(listed: object) -> list[str]:
    match listed:
        case Grid(cells=rows):
            cells = [cell for name, row in rows.items() for cell in (name, *row, *row.values())]
        case Thresholds():
            cells = listed.cells
        case list() | tuple() | dict():
            cells = list(listed)
        case _:
            cells = []
    return [cell for cell in cells if isinstance(cell, str)]
