"""Every time at which a player may have been unable to move through a fault of ours.

The whole service can be down, which the heartbeat shows. It can be up, and unable to hear one platform or any
webhook. Or it can hear a command, and crash on it.
"""

from collections.abc import Iterable
from typing import ClassVar, TypeVar

import msgspec

from engine.league.duels import heartbeat
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Seat
from engine.storage.records import Record, short_hash
from engine.storage.transaction import Transaction
from engine.text.words import DAY, MINUTE

R = TypeVar("R", bound=Record)

WEBHOOKS = "webhooks"
"""In place of a platform's name: the address at which every platform's webhooks arrive."""
BRIEF = 30
"""Seconds. A gap no longer than this is added to clocks, and starts none afresh."""
CRASHES_KEPT = 20
CRASHES_KEPT_FOR = 30 * DAY


class Deafness(Record):
    """When we could not hear a platform. A gap that goes on ends at the next look, so none outlasts its listener."""

    stored_as: ClassVar = "deafness"
    address: ClassVar = ("service", "deafness#{source}")

    source: str
    gaps: list[heartbeat.Gap] = []

    def since(self, now: int) -> int | None:
        """None if we can hear."""
        return next((start for start, end in self.gaps if start <= now < end), None)


class Crashes(Record):
    """The latest webhooks that we crashed on: one account's, or a platform's where the sender could not be read."""

    stored_as: ClassVar = "crashes"
    address: ClassVar = ("crashes#{id}", "crashes")

    id: str
    at: int = 0
    digests: list[str] = []

    def expires(self) -> int:
        return self.at + CRASHES_KEPT_FOR


def note_deaf(transaction: Transaction, source: str, since: int, until: int) -> None:
    """Gaps less than a minute apart are one, since a listener that comes and goes is not to be relied on."""
    deafness, since = _mended(transaction, Deafness(source=source)), min(since, transaction.now)
    gaps = heartbeat.up_to(deafness.gaps, transaction.now)
    while gaps and gaps[-1][1] + MINUTE >= since:
        since = min(gaps.pop()[0], since)
    deafness.gaps = [*gaps, (since, until)][-heartbeat.GAPS_KEPT :]


def note_hearing(transaction: Transaction, source: str) -> None:
    deafness = _mended(transaction, Deafness(source=source))
    deafness.gaps = heartbeat.up_to(deafness.gaps, transaction.now)


def note_crash(transaction: Transaction, sender: str, digest: str) -> bool:
    """Returns whether we have crashed on this webhook before."""
    crashes = _mended(transaction, _no_crashes(sender))
    is_again = digest in crashes.digests
    crashes.at = transaction.now
    if not is_again:
        crashes.digests = [*crashes.digests, digest][-CRASHES_KEPT:]
    return is_again


def cannot_hear(league: LeagueContext, seats: Iterable[Seat]) -> bool:
    return any(deafness.since(league.now) is not None for deafness in _deafness(league, seats))


def crashed_since(league: LeagueContext, seats: Iterable[Seat], since: int) -> bool:
    """Whether a command that may have been theirs was lost to a bug."""
    senders = {sender for seat in seats for person in seat.people for sender in (person.account, person.platform)}
    found = league.records.peek_all(Crashes, (_no_crashes(sender).key for sender in sorted(senders)))
    return any(since <= crashes.at <= league.now for crashes in found)


def was_down_at(league: LeagueContext, seats: Iterable[Seat], deadline: int, grace: int) -> bool:
    """Whether a deadline fell in an outage that touched these players, or less than `grace` seconds after one."""
    gaps = _deaf_gaps(league, seats)
    was_deaf = any(end - start > BRIEF and deadline <= end + grace for start, end in gaps)
    return was_deaf or heartbeat.was_down_at(league.transaction, deadline, grace)


def downtime_since(league: LeagueContext, seats: Iterable[Seat], since: int) -> int:
    """For how many of the seconds since a moment we may not have heard these players."""
    total = 0
    for start, end in sorted([*heartbeat.gaps(league.transaction), *_deaf_gaps(league, seats)]):
        total += max(end - max(start, since), 0)
        since = max(since, end)
    return total


def _deaf_gaps(league: LeagueContext, seats: Iterable[Seat]) -> list[heartbeat.Gap]:
    return heartbeat.up_to((gap for each in _deafness(league, seats) for gap in each.gaps), league.now)


def _deafness(league: LeagueContext, seats: Iterable[Seat]) -> list[Deafness]:
    sources = sorted({WEBHOOKS, *(seat.place.platform for seat in seats)})
    return league.records.peek_all(Deafness, (Deafness.key_of(source=source) for source in sources))


def _no_crashes(sender: str) -> Crashes:
    return Crashes(id=short_hash(sender, length=26))


def _mended(transaction: Transaction, blank: R) -> R:
    try:
        return transaction.records.get_or_add(blank)
    except msgspec.DecodeError:
        return transaction.records.add(blank)
