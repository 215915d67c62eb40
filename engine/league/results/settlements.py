"""What a result's stakes changed, field by field, kept so that a mod can reverse it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from typing import Any, ClassVar

import msgspec
from msgspec import Struct

from engine.league.members.hooks import FighterHooks
from engine.league.members.purses import Purse
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel
from engine.league.model.players import player_key
from engine.ports.store import Key
from engine.storage.outbox_items import OutboxItem
from engine.storage.record_types import record_type
from engine.storage.records import Record
from engine.storage.unit_of_work import UnitOfWork

Fields = dict[str, Any]

CONDITIONS = "conditions"
"""The one field whose values have nothing to do with each other, so that each goes back by itself."""
_RECOUNTED = ("standing", "appearance", "rivalry")
"""The kinds of record that older settlements hold too, and that a recount now puts right."""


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
    unpaid: dict[str, int] = {}
    """The gold that each player had spent by the time that a reversal came to take it back."""


class Undone(Struct):
    """One record, as it was before a reversal and as that has left it."""

    was: Record | None
    now: Record | None = None
    changes: list[Change] = []
    """What the result had done to it."""
    left: set[str] = set()
    """The fields in which values had changed since, and so were left alone. The empty name is the record itself."""
    missing: list[Any] = []
    """What the result added to a list, and is no longer there to take back."""

    @property
    def has_later_condition(self) -> bool:
        return any(group.startswith(CONDITIONS) for group in self.left)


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
        if before is None and isinstance(record, Purse):  # the opening gold can be another by the time of a reversal
            opening = FighterHooks.of(league, record.game).opening_gold() or 0
            before = Purse(league=league.id, player=record.player, game=record.game, gold=opening).body()
        if before != after and not isinstance(record, OutboxItem | Duel | Settlement):
            kind = record.stored_as if record else stored.kind if stored else ""
            changes.append(Change(kind, key, *_differing(before, after)))
    if changes:
        records.get_or_add(Settlement(league=league.id, duel=duel.id)).changes += changes


def undo(league: LeagueContext, duel: Duel, counts: Mapping[str, int]) -> list[Undone]:
    """Put back what a result changed, as far as later changes allow. A count can end below 0.

    `counts` are the fields, besides gold, that results add to and take from, each with its value where it is left out.
    """
    records = league.records
    settlement = records.get(Settlement, Settlement.key_of(league=league.id, duel=duel.id))
    if settlement is None:
        return []
    changes, settlement.changes = [change for change in settlement.changes if change.kind not in _RECOUNTED], []
    kinds = {change.key: record_type(change.kind) for change in changes}
    records.load(kinds)
    gold = {"gold": FighterHooks.of(league, duel).opening_gold() or 0}
    undone = {key: Undone(deepcopy(records.get(kind, key))) for key, kind in kinds.items()}
    for change in reversed(changes):
        undone[change.key].changes.append(change)
        _restore(records, change, gold if change.kind == Purse.stored_as else counts, undone[change.key])
    for key, kind in kinds.items():
        undone[key].now = records.get(kind, key)
    seats = {player_key(league.id, player).partition: seat for seat, player in enumerate(duel.players)}
    return [undone[key] for key in sorted(undone, key=lambda key: seats.get(key.partition, 0))]


def _restore(records: UnitOfWork, change: Change, counts: Mapping[str, int], undone: Undone) -> None:
    kind = record_type(change.kind)
    record = records.get(kind, change.key)
    if record is None or change.after is None:
        if record is None and change.after is None:
            records.add(msgspec.convert(change.before, kind))
        return
    now, before = msgspec.json.decode(record.body()), change.before
    if before is None:
        if now == change.after and kind is not Purse:  # an older settlement's purse, on which later results may rest
            records.remove(change.key)
            return
        required = {field.encode_name for field in msgspec.structs.fields(kind) if field.required}
        before = {name: counts.get(name, change.after[name]) for name in required}
    restored = msgspec.convert(_merged(before, change.after, now, counts, undone), kind)
    for field in restored.__struct_fields__:  # in place, since the command may hold this very record
        setattr(record, field, getattr(restored, field))


def _merged(
    before: Fields, after: Fields, now: Fields, counts: Mapping[str, int], undone: Undone, within: str = ""
) -> Fields:
    """Counts and lists lose just what the result brought. Other values go back together, if none has changed."""
    merged, values = dict(now), {}
    for name in (name for name in before | after if before.get(name) != after.get(name)):
        old, new, held = sides = [side.get(name) for side in (before, after, now)]
        if name in counts and held != new and all(isinstance(side, int | None) for side in sides):
            old, new, held = (counts[name] if side is None else side for side in sides)
            merged[name] = held + old - new
        elif name in counts and held == new:
            merged[name] = old
        elif isinstance(old or new, dict):
            merged[name] = _merged(old or {}, new or {}, held or {}, counts, undone, name)
        elif isinstance(old or new, list):
            merged[name] = _merged_list(old or [], new or [], held or [], undone)
        else:
            values[name] = old
    groups = {name: f"{within} {name}" if within == CONDITIONS else within for name in values}
    undone.left |= {groups[name] for name in values if now.get(name) != after.get(name)}
    merged |= {name: value for name, value in values.items() if groups[name] not in undone.left}
    return {name: value for name, value in merged.items() if value is not None}


def _merged_list(before: list[Any], after: list[Any], now: list[Any], undone: Undone) -> list[Any]:
    gained, merged = list(after), list(now)
    for place, entry in enumerate(before):
        if entry in gained:
            gained.remove(entry)
        else:
            merged.insert(place, entry)
    for entry in gained:
        if entry in merged:
            merged.remove(entry)
        else:
            undone.missing.append(entry)
    return merged


def _differing(before: str | None, after: str | None) -> tuple[dict[str, Any] | None, dict[str, Any] | None]:
    old, new = (msgspec.json.decode(body) if body else None for body in (before, after))
    if old is None or new is None:
        return old, new
    same = {name for name in old.keys() & new.keys() if old[name] == new[name]}
    return {name: old[name] for name in old if name not in same}, {name: new[name] for name in new if name not in same}
