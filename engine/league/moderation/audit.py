"""The audit log: what each mod, or holder of a role, has done."""

from collections.abc import Collection, Iterable
from typing import ClassVar

from engine.league.model.context import Scene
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


def append(scene: Scene, actor: str, action: Line, subjects: Collection[str]) -> None:
    number = last_number(scene) + 1
    while scene.books.peek(AuditEntry, _key(scene, number)):
        number += 1
    scene.books.add(
        AuditEntry(league=scene.id, number=number, at=scene.now, actor=actor, action=action, subjects=[*subjects])
    )


def last_number(scene: Scene) -> int:
    newest = scene.books.query(AuditEntry, Key(_key(scene, 0).partition, ""), limit=1, backwards=True)
    return newest[0].number if newest else 0


def entries(scene: Scene, numbers: Iterable[int]) -> list[AuditEntry]:
    return scene.books.peek_all(AuditEntry, (_key(scene, number) for number in numbers))


def _key(scene: Scene, number: int) -> Key:
    return AuditEntry.key_of(league=scene.id, number=number)
