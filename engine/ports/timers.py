"""The timer port."""

from typing import Protocol

from msgspec import Struct

from engine.ports.store import Key


class Alarm(Struct, frozen=True):
    """A hint to look at an item at a time. It can come early, late, twice or never."""

    at: int
    key: Key


class Timers(Protocol):
    def arm(self, alarm: Alarm) -> None:
        """Arming one alarm twice is harmless. A passing fault raises `ports.chat.TryLater`."""
