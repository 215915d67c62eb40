"""What a result changed, field by field, kept so that a mod can reverse it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, ClassVar

import msgspec
from msgspec import Struct

from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel
from engine.league.model.players import Player
from engine.ports.store import Key
from engine.storage.outbox_items import OutboxItem
from engine.storage.record_types import record_type
from engine.storage.records import Record
from engine.storage.unit_of_work import UnitOfWork

ROSTER = {"fighters", "in_use"}
"""The fields of a player that a death changes, and that they can go on to change themselves."""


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


class ChangedSince(Exception):
    """A record is no longer as the result left it. Without `fields`, it has been removed or made anew."""

    def __init__(self, change: Change, fields: list[str]) -> None:
        super().__init__(change.kind)
        self.change = change
        self.fields = fields


@contextmanager
def recording(league: LeagueContext, duel: Duel) -> Iterator[None]:
    """Add what the block changes to the duel's settlement. A later choice of spoils is recorded in the same way."""
    records = league.records
    earlier = {key: record.body() if record else None for key, record in records.held().items()}
    yield
    changes = []
    for key, record in records.held().items():
        stored = records.item(key)
        before = earlier.get(key, stored.body if stored else None)
        after = record.body() if record else None
        if before != after and not isinstance(record, OutboxItem | Duel | Settlement):
            kind = record.stored_as if record else stored.kind if stored else ""
            changes.append(Change(kind, key, *_differing(before, after)))
    if changes:
        records.get_or_add(Settlement(league=league.id, duel=duel.id)).changes += changes


def undo(league: LeagueContext, duel: Duel) -> list[Change]:
    """Put back all that a result changed, unless any of it has changed since. Returns each record's net change."""
    settlement = league.records.get_or_add(Settlement(league=league.id, duel=duel.id))
    changes, settlement.changes = settlement.changes, []
    kinds = {change.key: change.kind for change in changes}
    league.records.load(kinds)
    settled = _bodies(league.records, kinds)
    for change in reversed(changes):
        _restore(league.records, change)
    restored = _bodies(league.records, kinds)
    differing = (key for key in kinds if restored[key] != settled[key])
    return [Change(kinds[key], key, *_differing(restored[key], settled[key])) for key in differing]


def whole(change: Change, side: dict[str, Any] | None) -> dict[str, Any]:
    """One side of a change, with the default of each field that it leaves out. Absence is all defaults."""
    names = (change.before or {}).keys() | (change.after or {}).keys()
    fields = [field for field in msgspec.structs.fields(record_type(change.kind)) if field.encode_name in names]
    defaults = {
        field.encode_name: field.default_factory() if callable(field.default_factory) else field.default
        for field in fields
        if not field.required
    }
    return {**msgspec.to_builtins(defaults), **(side or {})}


def _bodies(records: UnitOfWork, kinds: dict[Key, str]) -> dict[Key, str | None]:
    held = {key: records.peek(record_type(kind), key) for key, kind in kinds.items()}
    return {key: record.body() if record else None for key, record in held.items()}


def _restore(records: UnitOfWork, change: Change) -> None:
    kind = record_type(change.kind)
    record = records.get(kind, change.key)
    if (record is None) != (change.after is None):
        raise ChangedSince(change, [])
    if record is None:
        if change.before is not None:
            records.add(msgspec.convert(change.before, kind))
        return
    if isinstance(record, Player) and change.before is not None:
        change = _restore_roster(record, change)
    now, after = msgspec.json.decode(record.body()), change.after or {}
    touched = after.keys() | (now if change.before is None else change.before).keys()
    if moved := sorted(name for name in touched if now.get(name) != after.get(name)):
        raise ChangedSince(change, moved)
    if change.before is None:
        records.remove(change.key)
        return
    restored = msgspec.convert({name: now[name] for name in now.keys() - touched} | change.before, kind)
    for field in restored.__struct_fields__:  # in place, since the command may hold this very record
        setattr(record, field, getattr(restored, field))


def _restore_roster(player: Player, change: Change) -> Change:
    """A fighter who died comes back beside any that were made since. Returns the rest of the change."""
    before, after = whole(change, change.before), whole(change, change.after)
    for place, fighter in enumerate(before.get("fighters", [])):
        if fighter not in (*after["fighters"], *player.fighters):
            player.fighters.insert(place, fighter)
    for game, fighter in before.get("in_use", {}).items():
        if game not in after["in_use"]:
            player.in_use.setdefault(game, fighter)
    old, new = (
        {name: side[name] for name in side.keys() - ROSTER} for side in (change.before or {}, change.after or {})
    )
    return Change(change.kind, change.key, old, new)


def _differing(before: str | None, after: str | None) -> tuple[dict[str, Any] | None, dict[str, Any] | None]:
    old, new = (msgspec.json.decode(body) if body else None for body in (before, after))
    if old is None or new is None:
        return old, new
    same = {name for name in old.keys() & new.keys() if old[name] == new[name]}
    return {name: old[name] for name in old if name not in same}, {name: new[name] for name in new if name not in same}
