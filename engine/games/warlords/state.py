"""A duel between rounds, and the moves that change it."""

from msgspec import Struct
from msgspec.structs import replace

from engine.rules.parts import Move, State


class WarlordsMove(Move, frozen=True):
    picks: tuple[str, ...] | None = None


class Side(Struct, frozen=True, omit_defaults=True):
    """One officer's part of the duel. `hand` and `picks` are secret."""

    bp: int
    hand: tuple[str, ...] = ()
    picks: tuple[str, ...] = ()
    stun: int = 0
    """The exchanges for which the officer is still stunned."""
    misses: int = 0
    offers_surrender: bool = False


class WarlordsState(State, frozen=True, kw_only=True):
    """`turn` is the round."""

    sides: tuple[Side, ...]
    carry: int = 0

    def with_side(self, seat: int, **changes: object) -> "WarlordsState":
        sides = list(self.sides)
        sides[seat] = replace(sides[seat], **changes)
        return replace(self, sides=tuple(sides))
