"""What changes during a duel of a file's game. Steps change only the copy that a `Scope` holds."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.game_files.reading.formulas import Value
from engine.game_files.reading.rulebook import Pick
from engine.rules.parts import State

Phase = Literal["opening", "starting", "waiting", "moving"]
"""What the pending blocks belong to, and so what follows them. A free move is made while `waiting`."""


class Side(Struct, omit_defaults=True):
    """How one fighter stands. A side of several is a `team` in this package."""

    values: dict[str, Value] = {}
    """Its bars, its latest move with its parts, and whatever else steps have set."""
    tops: dict[str, int] = {}
    """The maximum of each bar that is its starting value."""
    turns: int = 0
    """How many turns it has begun."""
    effects: dict[str, int | None] = {}
    """The last of its turns for which each holds."""
    cooling: dict[str, int] = {}
    """The last of its turns in which each move is barred."""
    used: dict[str, int] = {}
    is_awaited: bool = False
    pick: Pick | None = None
    aim: int | None = None
    """In a group fight, the opponent that it last aimed at."""
    out: int = 0
    """In a group fight, 1 if it was the first to go out, and so on. Those who go together share a number."""
    why_out: str = ""

    def copy(self) -> "Side":
        changing = {"effects": dict(self.effects), "cooling": dict(self.cooling), "used": dict(self.used)}
        return replace(self, values=dict(self.values), **changing)


class Frame(Struct, omit_defaults=True):
    """Whose steps are running, against whom, and their locals."""

    seat: int
    foe: int
    move: str = ""
    locals: dict[str, Value] = {}
    faces: dict[str, list[int]] = {}
    passed: bool = False
    """Whether the latest `if` held."""

    def copy(self) -> "Frame":
        return replace(self, locals=dict(self.locals), faces=dict(self.faces))


class Pending(Struct, frozen=True, omit_defaults=True):
    """A block that is still to run. If a stored state has any, the first has stopped at a question."""

    frame: int
    block: str
    """`do`, `then`, `each_turn`, or a key of `on`."""
    effect: str = ""
    step: int = 0


class FileState(State, frozen=True, kw_only=True):
    sides: list[Side]
    order: tuple[int, ...] = ()
    """The seats, as they take turns."""
    upcoming: tuple[int, ...] = ()
    """Those whose turn in this round has not begun."""
    round: int = 0
    moves: int = 0
    phase: Phase = "waiting"
    frames: list[Frame] = []
    pending: list[Pending] = []
    repeats: int = 0
    again: bool = False
    kept: list[dict[str, int]] = []
    """What each fighter keeps, once the duel has ended."""
