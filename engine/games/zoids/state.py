"""What changes during a battle, and the one move that changes it."""

from engine.rules.parts import Move, State


class Battle(State, frozen=True, kw_only=True):
    hp: tuple[int, int]
    round: int = 1
    first: int
    """The seat that opens this round."""
    attacks: int = 0
    """How many have been made in this round."""


class ZoidsMove(Move, frozen=True):
    weapon: str | None = None
