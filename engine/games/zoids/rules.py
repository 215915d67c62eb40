"""The numbers of a Zoids battle."""

from typing import Annotated

from msgspec import Meta, Struct

from engine.games.parts import Clock, Rules
from engine.words import HOUR

HIGHEST_FACE = 100
Sides = Annotated[int, Meta(ge=2, le=HIGHEST_FACE)]


class Miss(Struct, frozen=True):
    """An attack misses if one roll is 1-1, and `others` more each show a 1 with at most `beside` on the other die."""

    others: Annotated[int, Meta(ge=0, le=3)]
    beside: Annotated[int, Meta(ge=1, le=HIGHEST_FACE)] = HIGHEST_FACE


class Misses(Struct, frozen=True):
    one_roll: Miss = Miss(others=0)
    two_rolls: Miss = Miss(others=1)
    three_rolls: Miss = Miss(others=1, beside=2)
    four_rolls: Miss = Miss(others=2, beside=2)
    spare_ones: Annotated[int, Meta(ge=0, le=50)] = 0
    """More rolls than that miss on as many ones as there are rolls, plus this many."""

    @property
    def by_rolls(self) -> dict[int, Miss]:
        return {1: self.one_roll, 2: self.two_rolls, 3: self.three_rolls, 4: self.four_rolls}


class ZoidsRules(Rules, frozen=True, kw_only=True):
    clock: Clock = 24 * HOUR
    reminder: Clock = 18 * HOUR
    damage_die: Sides = 6
    initiative_die: Sides = 6
    evasion: Annotated[int, Meta(ge=2, le=1000)] = 2
    """A target this many times as fast escapes every weapon that has no rolls."""
    misses: Misses = Misses()
