"""What changes during a duel, and the moves that change it."""

from msgspec import Struct

from engine.games.angels.fighters import Points
from engine.rules.parts import Move, State

ANSWERS = ("dodge", "defend")
ATTACKS = ("attack", "grab")
VERBS = (*ATTACKS, *ANSWERS, "break", "release")


class AngelsMove(Move, frozen=True):
    special: str | None = None
    style: Points | None = None
    """Points from a human referee. A player's own words never set it."""


class Attack(Struct, frozen=True, omit_defaults=True):
    """What the attacker has declared. No die has been rolled for it."""

    grab: bool = False
    special: int | None = None
    """Its place on the certificate, from 0."""
    style: int = 0


class Layer(State, frozen=True, kw_only=True):
    life: tuple[int, int]
    first: int
    """The seat that opens every round."""
    attacker: int
    """The seat whose turn it is, even while the other's answer is awaited."""
    round: int = 1
    declared: Attack | None = None
    holder: int | None = None
    used: tuple[tuple[int, int], ...] = ()
    """The seat and place of each special that has had its free use."""

    @property
    def awaited(self) -> int:
        return self.attacker if self.declared is None else 1 - self.attacker
