"""The sweep's heartbeat. A gap in it means that we were down, and that nobody could have moved."""

from typing import ClassVar

import msgspec

from engine.storage.records import Record
from engine.storage.transaction import Transaction

MISSED_BEATS = 3
GAPS_KEPT = 50


class Heartbeat(Record):
    stored_as: ClassVar = "heartbeat"
    address: ClassVar = ("service", "heartbeat")

    at: int
    every: int
    """The seconds until the next beat."""
    back_at: int = 0
    """When the last long gap, or the last restart, ended."""
    gaps: list[tuple[int, int]] = []
    """The beats before and after each of the latest gaps, however short."""

    def is_late(self, now: int) -> bool:
        """Whether a beat has been missed, allowing half an interval for one that is merely slow."""
        return now - self.at > self.every * 3 // 2

    def has_stopped(self, now: int) -> bool:
        return now - self.at > MISSED_BEATS * self.every


def beat(transaction: Transaction, every: int, *, restarted: bool = False) -> None:
    now = transaction.now
    try:
        heartbeat = transaction.records.get_or_add(Heartbeat(at=now, every=every))
    except msgspec.DecodeError:  # its gaps are lost, so whoever is overdue gets the benefit of the doubt
        heartbeat = transaction.records.add(Heartbeat(at=now, every=every, back_at=now))
    if heartbeat.has_stopped(now) or (restarted and heartbeat.at < now):
        heartbeat.back_at = now
    if heartbeat.is_late(now) or heartbeat.back_at == now > heartbeat.at:
        heartbeat.gaps = [*heartbeat.gaps, (heartbeat.at, now)][-GAPS_KEPT:]
    heartbeat.at, heartbeat.every = now, every


def was_down_at(transaction: Transaction, deadline: int, grace: int) -> bool:
    """Whether a deadline fell in a gap, or less than `grace` seconds after one."""
    heartbeat = _heartbeat(transaction)
    return bool(heartbeat and (heartbeat.has_stopped(transaction.now) or deadline <= heartbeat.back_at + grace))


def downtime_since(transaction: Transaction, since: int) -> int:
    """For how many of the seconds since a moment we may have been down."""
    heartbeat, now = _heartbeat(transaction), transaction.now
    if heartbeat is None:
        return 0
    gaps = [*heartbeat.gaps, (heartbeat.at, now)] if heartbeat.is_late(now) else heartbeat.gaps
    return sum(max(end - max(start, since), 0) for start, end in gaps)


def _heartbeat(transaction: Transaction) -> Heartbeat | None:
    return None if transaction.world.is_simulated else transaction.records.peek(Heartbeat, Heartbeat.key_of())
