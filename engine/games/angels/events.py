"""What can happen on the Layer. `seat` is the Angel that the event is about."""

from msgspec import Struct

from engine.games.angels.fighters import Special


class Total(Struct, frozen=True):
    """Dice, and the named points that are added to them."""

    dice: tuple[int, ...]
    points: dict[str, int]

    @property
    def value(self) -> int:
        return sum(self.dice) + sum(self.points.values())


class Event(Struct, frozen=True):
    seat: int


class Entered(Event, frozen=True):
    pass


class WentFirst(Event, frozen=True):
    coin: int | None


class Declared(Event, frozen=True):
    grab: bool
    special: Special | None


class RepeatRolled(Event, frozen=True):
    special: Special
    roll: int
    worked: bool


class AttackRolled(Event, frozen=True):
    critical: int
    multiplier: int | None
    total: Total
    full: int
    halved: int | None

    @property
    def power(self) -> int:
        return self.full if self.halved is None else self.halved


class DodgeRolled(Event, frozen=True):
    dice: tuple[int, ...]
    avoided: bool


class DefenseRolled(Event, frozen=True):
    total: Total
    avoided: bool


class Damaged(Event, frozen=True):
    power: int
    net: int


class RingOutRolled(Event, frozen=True):
    roll: int
    fell: bool


class Launched(Event, frozen=True):
    """The net damage alone was enough to clear the Layer."""


class Caught(Event, frozen=True):
    pass


class Released(Event, frozen=True):
    pass


class KnockedLoose(Event, frozen=True):
    """The holder was hurt enough to lose its grip."""


class Struggled(Event, frozen=True):
    held: Total
    holder: Total
    freed: bool
