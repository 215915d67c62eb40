"""The sweep's heartbeat. A gap in it means that we were down, and that nobody could have moved."""

from collections.abc import Iterable
from typing import ClassVar

import msgspec

from engine.storage.records import Record
from engine.storage.transaction import Transaction

MISSED_BEATS = 3
GAPS_KEPT = 50
SKEW = 10
"""Seconds by which two good clocks can differ."""

Gap = tuple[int, int]


class Heartbeat(Record):
    stored_as: ClassVar = "heartbeat"
    address: ClassVar = ("service", "heartbeat")

    at: int
    every: int
    """The seconds until the next beat."""
    back_at: int = 0
    """When the last long gap, or the last restart, ended."""
    gaps: list[Gap] = []
    """The beats before and after each of the latest gaps, however short."""
    ahead_until: int = 0
    """After the clock has gone back, the latest time that it can have shown, until what it wrote has been mended."""

    def is_ahead(self, now: int) -> bool:
        """Whether the clock has gone back since it was written."""
        return max(self.at, self.back_at) > now + SKEW

    def is_late(self, now: int) -> bool:
        """Whether a beat has been missed, allowing half an interval for one that is merely slow."""
        return now - self.at > self.every * 3 // 2

    def has_stopped(self, now: int) -> bool:
        return now - self.at > MISSED_BEATS * self.every or self.is_ahead(now)


def beat(transaction: Transaction, every: int, *, restarted: bool = False) -> Heartbeat:
    now = transaction.now
    try:
        heartbeat = transaction.records.get_or_add(Heartbeat(at=now, every=every))
    except msgspec.DecodeError:  # its gaps are lost, so whoever is overdue gets the benefit of the doubt
        heartbeat = transaction.records.add(Heartbeat(at=now, every=every, back_at=now))
    if heartbeat.is_ahead(now):
        last_seen = max(heartbeat.at, heartbeat.back_at)
        heartbeat.ahead_until = max(heartbeat.ahead_until, last_seen + MISSED_BEATS * heartbeat.every)
        heartbeat.gaps, heartbeat.back_at = up_to(heartbeat.gaps, now), now
    if heartbeat.has_stopped(now) or (restarted and heartbeat.at < now):
        heartbeat.back_at = now
    if heartbeat.is_late(now) or heartbeat.back_at == now > heartbeat.at:
        heartbeat.gaps = [*heartbeat.gaps, (heartbeat.at, now)][-GAPS_KEPT:]
    heartbeat.at, heartbeat.every = now, every
    return heartbeat


def note_mended(transaction: Transaction) -> None:
    transaction.records.need(Heartbeat, Heartbeat.key_of()).ahead_until = 0


def was_down_at(transaction: Transaction, deadline: int, grace: int) -> bool:
    """Whether a deadline fell in a gap, or less than `grace` seconds after one."""
    heartbeat = _heartbeat(transaction)
    return bool(heartbeat and (heartbeat.has_stopped(transaction.now) or deadline <= heartbeat.back_at + grace))


def gaps(transaction: Transaction) -> list[Gap]:
    """When we may have been down, up to this moment."""
    heartbeat, now = _heartbeat(transaction), transaction.now
    if heartbeat is None:
        return []
    return up_to([*heartbeat.gaps, (heartbeat.at, now)] if heartbeat.is_late(now) else heartbeat.gaps, now)


def up_to(gaps: Iterable[Gap], now: int) -> list[Gap]:
    return [(start, min(end, now)) for start, end in gaps if start <= now]


def _heartbeat(transaction: Transaction) -> Heartbeat | None:
    return None if transaction.world.is_simulated else transaction.records.peek(Heartbeat, Heartbeat.key_of())
