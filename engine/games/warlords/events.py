"""What happens in a duel. Every event is public, so only `Revealed` holds a hand."""

from msgspec import Struct

from engine.games.warlords.fighters import Bonus


class Hit(Struct, frozen=True):
    """`seat` dealt it. `base` is the blow's own, before `base_percent`; `damage_percent` is what a Guard let by."""

    seat: int
    base: int
    base_percent: int
    bonus: int
    carry: int
    damage_percent: int
    returned: bool

    @property
    def whole(self) -> int:
        return self.base * self.base_percent // 100 + self.bonus + self.carry

    @property
    def damage(self) -> int:
        return self.whole * self.damage_percent // 100


class Stunned(Struct, frozen=True):
    seat: int
    exchanges: int


class Evaded(Struct, frozen=True):
    seat: int


class Drew(Struct, frozen=True):
    pass


class CarryGrew(Struct, frozen=True):
    before: int
    added: int


class CarryCleared(Struct, frozen=True):
    lost: int


class Healed(Struct, frozen=True):
    seat: int
    points: int


class TriedToFlee(Struct, frozen=True):
    seat: int
    roll: int
    chance: int

    @property
    def escaped(self) -> bool:
        return self.roll <= self.chance


class BothFled(Struct, frozen=True):
    pass


ExchangeEvent = Hit | Stunned | Evaded | Drew | CarryGrew | CarryCleared | Healed | TriedToFlee | BothFled


class Exchanged(Struct, frozen=True):
    """`acts` holds each seat's pick, or the way in which that officer was open."""

    number: int
    acts: tuple[str, ...]
    outcomes: tuple[ExchangeEvent, ...]


class RodeOut(Struct, frozen=True):
    seat: int
    bp: int
    bonus: Bonus


class Dealt(Struct, frozen=True):
    round: int


class Picked(Struct, frozen=True):
    seat: int


class Missed(Struct, frozen=True):
    seat: int
    misses: int
    fatal: int


class Revealed(Struct, frozen=True):
    seat: int
    hand: tuple[str, ...]
    picks: tuple[str, ...]


class SurrenderOffered(Struct, frozen=True):
    seat: int


class SurrenderRefused(Struct, frozen=True):
    seat: int
    """The officer who refused it."""


Event = RodeOut | Dealt | Picked | Missed | Revealed | Exchanged | SurrenderOffered | SurrenderRefused
