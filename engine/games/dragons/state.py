"""What changes during a duel of dragons."""

from msgspec import Struct
from msgspec.structs import replace

from engine.games.dragons.rules import NO_EFFECT, Effect
from engine.rules.parts import Options, State

GAUGES = ("health", "armor", "shield", "stamina")


class DragonsOptions(Options, frozen=True, kw_only=True):
    tournament: bool = False
    """Leaders start like any other dragon."""
    tiebreak: bool = False
    """A draw leads to Armageddon."""


class Condition(Struct, frozen=True, omit_defaults=True):
    """How one dragon stands."""

    health: int
    armor: int
    shield: int
    stamina: int
    spent: tuple[str, ...] = ()
    pending: Effect = NO_EFFECT
    poisoned_turns: int = 0


class DragonsState(State, frozen=True, kw_only=True):
    dragons: tuple[Condition, Condition]
    to_move: int
    moves_made: int = 0
    armageddon_opener: int | None = None

    @property
    def in_armageddon(self) -> bool:
        return self.armageddon_opener is not None

    def with_dragon(self, seat: int, dragon: Condition) -> "DragonsState":
        return replace(self, dragons=(self.dragons[0], dragon) if seat else (dragon, self.dragons[1]))
