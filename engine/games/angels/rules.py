"""The numbers of a duel on the Layer."""

from typing import Annotated

from msgspec import Meta, Struct

from engine.rules.parts import Clock, Options, Rules
from engine.text.words import HOUR

Sides = Annotated[int, Meta(ge=2, le=100)]
Face = Annotated[int, Meta(ge=1, le=100)]
Threshold = Annotated[int, Meta(ge=1, le=1_000_000)]
Amount = Annotated[int, Meta(ge=0, le=1_000_000)]
Round = Annotated[int, Meta(ge=1, le=10_000)]


class Chance(Struct, frozen=True):
    """A die that succeeds at or over `needs`."""

    die: Sides
    needs: Face


class Hold(Struct, frozen=True):
    percent: Annotated[int, Meta(ge=0, le=100)] = 50
    """What is left of a grab, and of any attack inside a hold."""
    break_die: Sides = 10
    broken_by: Threshold = 15
    """The net damage with which the held Angel frees itself."""


class RingOut(Struct, frozen=True):
    net_damage: Threshold = 100
    """This much always knocks an Angel off the Layer."""
    from_round: Round = 6
    attack: Threshold = 50
    """From that round on, an attack this strong does so if the die shows `up_to` or less."""
    die: Sides = 6
    up_to: Face = 1


class Budget(Struct, frozen=True):
    """The most that a new Angel can have without a mod's approval."""

    stats: Threshold = 35
    """STR, DEF and SPD together."""
    life: Threshold = 300
    bonus: Amount = 30
    """For any one special."""


class AngelsRules(Rules, frozen=True, kw_only=True):
    clock: Clock = 24 * HOUR
    reminder: Clock = 18 * HOUR
    rounds: Round = 10
    points_per_die: Annotated[int, Meta(ge=1, le=100)] = 5
    damage_die: Sides = 10
    defense_die: Sides = 10
    repeat_die: Sides = 6
    multiplier_die: Sides = 4
    critical: Chance = Chance(die=6, needs=6)
    dodge: Chance = Chance(die=6, needs=6)
    hold: Hold = Hold()
    ring_out: RingOut = RingOut()

    practice_fee: Amount = 50
    opening_gold: Amount = 500
    most_style: Amount = 50
    """The most points that a referee can give one attack."""
    budget: Budget = Budget()

    def dice_for(self, *stats: int) -> int:
        return sum(stat // self.points_per_die for stat in stats)


class AngelsOptions(Options, frozen=True, kw_only=True):
    rounds: Round | None = None
    """In place of the league's number."""
