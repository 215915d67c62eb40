"""Checking an export file from end to end, and then putting its leagues into a store.

A league is shut while it is written, so that no command or alarm meets half of it. The mark that shuts it is the
file's digest, so the same import, run again, knows its own unfinished work from anything else in the store.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Literal

from msgspec.structs import replace

from engine.backups.export import league_of
from engine.backups.export_file import Kinds, Reader, record_in
from engine.league.model.leagues import Community, League, league_key
from engine.ports.store import LARGEST_COMMIT, MOST_WRITES, Conflict, Delete, Item, OverLimit, Put, Store, Unavailable
from engine.ports.timers import Alarm
from engine.storage.outbox_items import ALARM_QUEUE, OUTBOX, Arm, OutboxItem
from engine.storage.records import UNREADABLE, short_hash
from engine.storage.unit_of_work import UnitOfWork
from engine.text.messages import Line, UserText, joined, line
from engine.text.refusals import Illegal, Unreadable

State = Literal["new", "unfinished", "imported", "different"]

ATTEMPTS = 8
MOST_NAMED = 10
_BATCH_CHARACTERS = LARGEST_COMMIT // 8
"""A character can take four bytes, and the item that fills a batch can be of the largest size."""


@dataclass
class Export:
    """A file that has passed every check."""

    items: Store
    kinds: Kinds
    digest: str = ""
    at: int = 0
    leagues: dict[str, League] = field(default_factory=dict)
    communities: list[Community] = field(default_factory=list)
    sizes: Counter[str] = field(default_factory=Counter)
    """How many items each league has."""


def unpack(lines: Iterable[str], kinds: Kinds, scratch: Store) -> Export:
    """The items wait in an empty store of their own, which holds them to a store's limits and keeps memory small."""
    reader, export = Reader(lines, kinds), Export(scratch, kinds)
    numbers: list[int] = []

    def noted() -> Iterator[Item]:
        for item, record in reader:
            export.sizes[record.league_id] += 1
            if isinstance(record, League):
                export.leagues[record.league] = record
            if isinstance(record, Community):
                export.communities.append(record)
            numbers.append(reader.line_number)
            yield item

    for batch in _batches(noted()):
        _stow(scratch, batch, numbers)
        numbers.clear()
    if missing := sorted(export.sizes.keys() - export.leagues.keys() - {""}):
        raise Unreadable("The file has records of league {id}, and not the league itself.", id=UserText(missing[0]))
    export.digest, export.at = reader.digest, reader.exported_at
    return export


def load(export: Export, store: Store, clock: Callable[[], int], *, replaces: bool) -> dict[str, State]:
    """Returns how it found each league. Nothing is written if any is in the way, unless it `replaces` them."""
    states = {league: _state(export, store, league) for league in export.leagues}
    wanted = {league for league, state in states.items() if replaces or state != "imported"}
    if not replaces:
        _check_room(export, store, states)
    shut = {league: replace(export.leagues[league], import_digest=export.digest, imported_at=0) for league in wanted}
    communities = (community.key for community in export.communities if community.league in wanted)
    _put(store, (league.to_item(short_hash(export.digest, str(clock()))) for league in shut.values()))
    _put(store, export.items.get(list(communities)).values())
    _clear_out(export, store, {league for league in wanted if states[league] != "new"})

    def own(*, in_outbox: bool) -> Iterator[Item]:
        items = (item for item in export.items.scan() if item.key.partition.startswith(OUTBOX) == in_outbox)
        return (item for item in items if item.kind != League.stored_as and league_of(item) in wanted)

    _put(store, own(in_outbox=False))
    if wanted or not states:
        services_own = (item for item in export.items.scan() if not league_of(item))
        _put(store, services_own, spares=partial(_is_sound, export.kinds))
    _put(store, own(in_outbox=True))  # last, since on AWS an outbox item goes out as soon as it is written
    _put(store, _alarms(own(in_outbox=False), export.kinds, clock()))
    opened = (replace(league, imported_at=clock()) for league in shut.values())
    _put(store, (league.to_item(short_hash(league.body())) for league in opened))
    return states


def _stow(scratch: Store, batch: Sequence[Item], numbers: Sequence[int]) -> None:
    with suppress(Conflict, OverLimit):
        scratch.commit([Put(item, None) for item in batch])
        return
    for number, item in zip(numbers, batch, strict=True):
        try:
            scratch.commit([Put(item, None)])
        except Conflict:
            raise Unreadable("Line {number}: An earlier item has the same key.", number=number) from None
        except OverLimit as fault:
            raise Unreadable("Line {number}: No store can hold it: {why}.", number=number, why=str(fault)) from None


def _state(export: Export, store: Store, league: str) -> State:
    try:
        present = UnitOfWork(store).peek(League, league_key(league))
    except UNREADABLE:
        return "different"
    if present is None:
        return "new"
    if present.import_digest != export.digest:
        return "different"
    return "unfinished" if present.is_being_imported else "imported"


def _check_room(export: Export, store: Store, states: dict[str, State]) -> None:
    clashes: list[Line] = [line("league {id}", id=league) for league, state in states.items() if state == "different"]
    arriving = [community for community in export.communities if states[community.league] == "new"]
    for present in UnitOfWork(store).peek_all(Community, (community.key for community in arriving)):
        if present.league not in states:
            clashes.append(line("{name}, in league {id}", name=UserText(present.community), id=present.league))
    if clashes:
        more = [f"{len(clashes) - MOST_NAMED} more"] if len(clashes) > MOST_NAMED else []
        raise Illegal(
            "The store already has {clashes}. Nothing was written. Import into another store, or export this one "
            "for safety and add --replace, which discards what it has of the file's leagues.",
            clashes=joined([*clashes[:MOST_NAMED], *more], "; "),
        )


def _clear_out(export: Export, store: Store, leagues: set[str]) -> None:
    """Delete what these leagues have in the store and not in the file."""
    for batch in _batches(item for item in (store.scan() if leagues else ()) if league_of(item) in leagues):
        kept = export.items.get([item.key for item in batch])
        strays = [item for item in batch if item.key not in kept]
        _commit(store, strays, lambda item, present: Delete(item.key, present.version) if present else None)


def _alarms(items: Iterable[Item], kinds: Kinds, now: int) -> Iterator[Item]:
    """Timers stay behind with the old store, so each is asked for again."""
    for item in items:
        if item.due is not None and kinds[item.kind].punctual:
            stamp = short_hash(*item.key, item.version, length=12)
            queue, effect = f"{ALARM_QUEUE}#{stamp}", Arm(Alarm(item.due, item.key))
            arming = OutboxItem(league=league_of(item), lane=queue, order=0, id=stamp, written_at=now, effect=effect)
            yield arming.to_item(stamp)


def _put(store: Store, items: Iterable[Item], *, spares: Callable[[Item], bool] = lambda _: False) -> None:
    """An item keeps its version, which shows that it is there already. It replaces no item that `spares` accepts."""

    def writing(item: Item, present: Item | None) -> Put | None:
        if present is None:
            return Put(item, None)
        return None if present == item or spares(present) else Put(item, present.version)

    for batch in _batches(items):
        _commit(store, batch, writing)


def _is_sound(kinds: Kinds, item: Item) -> bool:
    try:
        record_in(item, kinds)
    except Unreadable:
        return False
    return True


def _commit(store: Store, batch: Sequence[Item], decide: Callable[[Item, Item | None], Put | Delete | None]) -> None:
    """A running courier can get to a queue first."""
    for _ in range(ATTEMPTS):
        present = store.get([item.key for item in batch])
        with suppress(Conflict):
            store.commit([write for item in batch if (write := decide(item, present.get(item.key)))])
            return
    raise Unavailable("something else keeps changing the same items")


def _batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    batch: list[Item] = []
    size = 0
    for item in items:
        batch.append(item)
        size += len(item.body)
        if len(batch) == MOST_WRITES or size > _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
