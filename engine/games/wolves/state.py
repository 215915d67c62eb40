"""What changes during a fight of wolves."""

from typing import Literal

from engine.rules.parts import Options, State

HitTest = Literal["with_perk", "raw_roll"]


class WolvesOptions(Options, frozen=True, kw_only=True):
    hit_test: HitTest = "with_perk"
    """What must beat the target's agility: the die with the strength perk, or the bare die."""


class WolvesState(State, frozen=True, kw_only=True):
    hp: tuple[int, int]
    mortal: tuple[int, ...] = ()
    """The seats whose players have agreed that their wolf can die."""

    @property
    def to_move(self) -> int:
        """The challenger has the odd turns."""
        return (self.turn - 1) % 2
