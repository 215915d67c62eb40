"""What changes during a duel of a file's game."""

from msgspec import Struct

from engine.rules.parts import State

Value = int | str
"""A number, or a word that stands for itself."""


class Side(Struct, omit_defaults=True):
    """How one fighter stands. Only a `Play` changes it, and in a copy of its own."""

    values: dict[str, Value] = {}
    """Bars, counters, and the latest move with its parts."""
    turns: int = 0
    """How many turns it has begun."""
    effects: dict[str, int | None] = {}
    """The last of its turns for which each holds."""
    cooling: dict[str, int] = {}
    """The last of its turns in which each move is barred."""
    used: dict[str, int] = {}
    pick: dict[str, str] = {}
    is_awaited: bool = False


class Frame(Struct, omit_defaults=True):
    """A fighter's move in progress."""

    seat: int
    move: str = ""
    locals: dict[str, Value] = {}
    faces: dict[str, list[int]] = {}
    passed: bool = False
    """Whether the latest `if` held."""


class Progress(Struct, omit_defaults=True):
    """A place in a move or round. It is stored while a question waits."""

    frames: list[Frame]
    block: int = 0
    """It counts through everyone's `do` and then everyone's `then`."""
    step: int = 0
    repeats: int = 0
    again: bool = False


class FileState(State, frozen=True, kw_only=True):
    sides: list[Side]
    moves: int = 0
    asking: Progress | None = None
