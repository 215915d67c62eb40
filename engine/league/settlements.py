"""What a result changed, field by field, kept so that a mod can reverse it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, ClassVar

import msgspec
from msgspec import Struct

from engine.league.duels import Duel
from engine.league.scene import Scene
from engine.outbox.letters import Letter
from engine.ports.store import Key
from engine.records import Record


class Change(Struct, frozen=True):
    """The fields of one record that differ. A side is None where the record did not exist."""

    kind: str
    key: Key
    before: dict[str, Any] | None
    after: dict[str, Any] | None


class Settlement(Record):
    stored_as: ClassVar = "settlement"
    address: ClassVar = ("duel#{league}#{duel}", "settlement")

    league: str
    duel: str
    changes: list[Change] = []


@contextmanager
def recording(scene: Scene, duel: Duel) -> Iterator[None]:
    """Add what the block changes to the duel's settlement. A later choice of spoils is recorded in the same way."""
    books = scene.books
    earlier = {key: record.body() if record else None for key, record in books.held().items()}
    yield
    changes = []
    for key, record in books.held().items():
        stored = books.item(key)
        before = earlier.get(key, stored.body if stored else None)
        after = record.body() if record else None
        if before != after and not isinstance(record, Letter | Duel | Settlement):
            kind = record.stored_as if record else stored.kind if stored else ""
            changes.append(Change(kind, key, *_differing(before, after)))
    if changes:
        books.get_or_add(Settlement(league=scene.id, duel=duel.id)).changes += changes


def _differing(before: str | None, after: str | None) -> tuple[dict[str, Any] | None, dict[str, Any] | None]:
    old, new = (msgspec.json.decode(body) if body else None for body in (before, after))
    if old is None or new is None:
        return old, new
    same = {name for name in old.keys() & new.keys() if old[name] == new[name]}
    return {name: old[name] for name in old.keys() - same}, {name: new[name] for name in new.keys() - same}
