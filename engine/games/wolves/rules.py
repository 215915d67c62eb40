"""Every number in Wolves."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import astuple

from engine.rules.parts import Rules
from engine.text.refusals import Illegal

Amount = Annotated[int, Meta(ge=0, le=1000)]
Positive = Annotated[int, Meta(ge=1, le=1000)]
Threshold = Annotated[int, Meta(ge=-1000, le=0)]


class Perk(Struct, frozen=True):
    needs: Amount
    worth: Amount


class Perks(Struct, frozen=True):
    """The steps of one stat's perk. They do not add up: a wolf has the best that it has reached."""

    def steps(self) -> tuple[Perk, ...]:
        return astuple(self)

    def worth_at(self, stat: int) -> int:
        return max((perk.worth for perk in self.steps() if stat >= perk.needs), default=0)


class StrengthPerks(Perks, frozen=True):
    first: Perk = Perk(needs=10, worth=2)
    second: Perk = Perk(needs=20, worth=3)
    third: Perk = Perk(needs=30, worth=4)


class DefensePerks(Perks, frozen=True):
    first: Perk = Perk(needs=20, worth=2)
    second: Perk = Perk(needs=30, worth=4)


class Points(Struct, frozen=True):
    """What each rank shares among strength, agility and defense."""

    pup: Amount = 10
    apprentice: Amount = 20
    adult: Amount = 30


class HitPoints(Struct, frozen=True):
    """HP goes by rank, and among adults by size."""

    pup: Positive = 10
    apprentice: Positive = 20
    small: Positive = 30
    medium: Positive = 35
    large: Positive = 40


class Injuries(Struct, frozen=True):
    """The HP that a mishap outside a fight costs."""

    scrape: Positive = 5
    major: Positive = 20


class WolvesRules(Rules, frozen=True, kw_only=True):
    die: Annotated[int, Meta(ge=2, le=100)] = 30
    hit_test: Literal["either", "with_perk", "raw_roll"] = "either"
    """`either` leaves it to each challenge."""
    strength_perks: StrengthPerks = StrengthPerks()
    defense_perks: DefensePerks = DefensePerks()
    faints_at: Threshold = -5
    dies_at: Threshold = -10
    points: Points = Points()
    hp: HitPoints = HitPoints()
    most_agility: Amount = 25
    recovers_above: Threshold = 0
    """The HP that a wolf who has fainted must pass before it fights again."""
    injuries: Injuries = Injuries()
    skill_for_a_win: Amount = 1

    def __post_init__(self) -> None:
        if self.dies_at >= self.faints_at:
            template = "A wolf faints before it dies, so dies_at ({dies_at}) must be below faints_at ({faints_at})."
            raise Illegal(template, dies_at=self.dies_at, faints_at=self.faints_at)

    @property
    def spared_at(self) -> int:
        """Where HP stops for a wolf whose player has not agreed to its death."""
        return self.dies_at + 1
