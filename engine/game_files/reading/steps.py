"""Steps, in a flat list, so that a place in a block is one number."""

from msgspec import Struct

from engine.game_files.reading.formulas import Formula, Name


class Step(Struct, frozen=True):
    line_number: int

    @property
    def formulas(self) -> list[Formula]:
        return []


class Assign(Step, frozen=True):
    to: Name
    sign: str
    """`=`, `+=` or `-=`."""
    formula: Formula

    @property
    def formulas(self) -> list[Formula]:
        return [self.formula]


class Guard(Step, frozen=True):
    """An `if`, an `else`, or an `else if`."""

    is_else: bool
    test: Formula | None
    length: int
    """How many of the following steps it governs."""

    @property
    def formulas(self) -> list[Formula]:
        return [self.test] if self.test else []


class Say(Step, frozen=True):
    pieces: tuple[str | Formula, ...]

    @property
    def formulas(self) -> list[Formula]:
        return [piece for piece in self.pieces if isinstance(piece, Formula)]


class Give(Step, frozen=True):
    """`give`, or its opposite, `clear`."""

    to: str
    effect: str
    clears: bool


class Ask(Step, frozen=True):
    whom: str
    local: str
    answers: tuple[str, ...]


class Stop(Step, frozen=True):
    word: str
    """`stop`, `skip` or `again`. Each ends its block."""


class Block(Struct, frozen=True):
    steps: tuple[Step, ...] = ()
    rows: tuple[str, ...] = ()
    """As they were written, for `rules`."""
