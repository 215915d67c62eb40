"""The numbers of a Zoids battle."""

from typing import Annotated

from msgspec import Meta, Struct

from engine.rules.parts import SECONDS, Clock, Rules
from engine.text.words import DAY, HOUR

HIGHEST_FACE = 100
Sides = Annotated[int, Meta(ge=2, le=HIGHEST_FACE)]
Gold = Annotated[int, Meta(ge=0, le=1_000_000_000)]
Limit = Annotated[int, Meta(ge=1, le=1_000_000_000)]
Seconds = Annotated[int, Meta(ge=0, le=30 * DAY), SECONDS]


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


class Prizes(Struct, frozen=True):
    unsanctioned: Gold = 2_000
    sanctioned: Gold = 2_000
    """What a sanctioned battle pays if a mod approves it in a judge's place, and so names no prize."""
    most: Gold = 100_000
    """The largest that a judge can set."""


class Prices(Struct, frozen=True):
    registration: Gold = 0
    """While it is free, every new Zoid comes with it."""
    anti_ground_bombs: Gold = 1_000
    anti_air_missiles: Gold = 1_000


class Repairs(Struct, frozen=True):
    with_mechanic: Seconds = HOUR
    without_mechanic: Seconds = 2 * HOUR


class Budget(Struct, frozen=True):
    """The most that a new Zoid can have without a mod's approval."""

    hp: Limit = 400
    speed: Limit = 180
    damage: Limit = 80
    """A weapon's base, plus what its rolls add on average."""


class ZoidsRules(Rules, frozen=True, kw_only=True):
    clock: Clock = 24 * HOUR
    reminder: Clock = 18 * HOUR
    damage_die: Sides = 6
    initiative_die: Sides = 6
    evasion: Annotated[int, Meta(ge=2, le=1000)] = 2
    """A target this many times as fast escapes every weapon that has no rolls."""
    misses: Misses = Misses()

    battles_a_day: Annotated[int, Meta(ge=1, le=1_000)] = 5
    opening_gold: Gold = 1_000
    team_size: Annotated[int, Meta(ge=1, le=20)] = 10
    prizes: Prizes = Prizes()
    prices: Prices = Prices()
    repairs: Repairs = Repairs()
    budget: Budget = Budget()
