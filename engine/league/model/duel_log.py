"""A duel's log: every step that it has taken, from which it can be played again."""

from collections.abc import Iterator
from typing import Any, ClassVar

from msgspec import Struct

from engine.bouts.adjustments import Adjustment
from engine.bouts.bout import Remark
from engine.league.model.duels import Duel
from engine.ports.store import Key
from engine.rules.dice import Rolls
from engine.storage.records import Record
from engine.storage.unit_of_work import UnitOfWork


class LoggedStep(Struct, frozen=True, omit_defaults=True):
    move: dict[str, Any]
    """The game's `Move`, or `{"move": "timeout"}`. It is empty in step 0, which opens the duel."""
    by: int | None = None
    rolls: Rolls = {}
    say: str = ""
    remarks: tuple[Remark, ...] = ()
    """What was added to the story after it."""
    adjustments: tuple[Adjustment, ...] = ()
    """What mods changed after it."""


class LogEntry(Record):
    """The steps of one command: usually one, and many after `auto`."""

    stored_as: ClassVar = "log"
    address: ClassVar = ("duel#{league}#{duel}", "log#{first:06d}")

    league: str
    duel: str
    first: int
    steps: list[LoggedStep]


def log_prefix(duel: Duel) -> Key:
    return Key(duel.key.partition, "log#")


def last_log_entry(records: UnitOfWork, duel: Duel) -> LogEntry:
    return records.query(LogEntry, log_prefix(duel), limit=1, backwards=True)[0]


def log_entries(records: UnitOfWork, duel: Duel) -> Iterator[LogEntry]:
    after = ""
    while entries := records.query(LogEntry, log_prefix(duel), after=after, limit=500):
        yield from entries
        if entries[-1].first + len(entries[-1].steps) > duel.steps:
            return
        after = entries[-1].key.name
