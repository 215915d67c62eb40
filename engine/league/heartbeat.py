"""The sweep's heartbeat. A gap in it means that we were down, and that nobody could have moved."""

from typing import ClassVar

from engine.records import Record
from engine.transaction import Transaction

MISSED_BEATS = 3


class Heartbeat(Record):
    stored_as: ClassVar = "heartbeat"
    address: ClassVar = ("service", "heartbeat")

    at: int
    every: int
    """The seconds until the next beat."""
    back_at: int = 0
    """When the last gap ended."""

    def has_stopped(self, now: int) -> bool:
        return now - self.at > MISSED_BEATS * self.every


def beat(transaction: Transaction, every: int, *, restarted: bool = False) -> None:
    now = transaction.now
    heartbeat = transaction.books.get_or_add(Heartbeat(at=now, every=every))
    if heartbeat.has_stopped(now) or (restarted and heartbeat.at < now):
        heartbeat.back_at = now
    heartbeat.at, heartbeat.every = now, every


def was_down_at(transaction: Transaction, deadline: int, grace: int) -> bool:
    """Whether a deadline fell in a gap, or less than `grace` seconds after one."""
    if transaction.world.is_simulated:
        return False
    heartbeat = transaction.books.peek(Heartbeat, Heartbeat.key_of())
    return bool(heartbeat and (heartbeat.has_stopped(transaction.now) or deadline <= heartbeat.back_at + grace))
