"""The audit log: what each mod, or holder of a role, has done."""

from collections.abc import Collection, Iterable
from typing import ClassVar

from engine.league.model.context import LeagueContext
from engine.ports.store import Key
from engine.storage.records import Record
from engine.text.messages import Line


class AuditEntry(Record):
    stored_as: ClassVar = "audit"
    address: ClassVar = ("audit#{league}", "{number:09d}")

    league: str
    number: int
    """Counts from 1. Two actions that race for one number conflict, so the order is true within a second too."""
    at: int
    actor: str
    """A player, or empty for an anonymous admin."""
    action: Line
    subjects: list[str] = []
    """The players whom it names, so that erasing one of them can find it."""


def append(league: LeagueContext, actor: str, action: Line, subjects: Collection[str]) -> None:
    number = last_number(league) + 1
    while league.records.peek(AuditEntry, _key(league, number)):
        number += 1
    entry = AuditEntry(league=league.id, number=number, at=league.now, actor=actor, action=action, subjects=[*subjects])
    league.records.add(entry)


def last_number(league: LeagueContext) -> int:
    newest = league.records.query(AuditEntry, Key(_key(league, 0).partition, ""), limit=1, backwards=True)
    return newest[0].number if newest else 0


def entries(league: LeagueContext, numbers: Iterable[int]) -> list[AuditEntry]:
    return league.records.peek_all(AuditEntry, (_key(league, number) for number in numbers))


def _key(league: LeagueContext, number: int) -> Key:
    return AuditEntry.key_of(league=league.id, number=number)
