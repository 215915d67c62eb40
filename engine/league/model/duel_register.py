"""Every duel that a league has ever had, whatever came of it. Unlike a list in the index, it never lags."""

from typing import ClassVar

from engine.ports.store import Key
from engine.storage.records import Record


class Registered(Record):
    stored_as: ClassVar = "registered"
    address: ClassVar = ("register#{league}", "{at:012d}#{duel}")

    league: str
    at: int
    duel: str


def register_prefix(league: str) -> Key:
    return Key(Registered.key_of(league=league, at=0, duel="").partition, "")
