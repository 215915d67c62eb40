"""DynamoDB's billing rules, applied to what passes through the store port."""

from dataclasses import dataclass
from math import ceil

from adapters.store.dynamodb_items import Row
from engine.ports.store import Delete, Put

KB = 1024
INDEX_OVERHEAD = 100


@dataclass
class Units:
    round_trips: int = 0
    reads: float = 0
    writes: int = 0


def item_size(item):
    """Attribute names and values as DynamoDB counts them. A number takes a byte for two digits, and one more."""
    if item is None:
        return 0
    sizes = {"S": lambda text: len(text.encode()), "B": len, "N": lambda digits: ceil(len(digits) / 2) + 1}
    attributes = Row.from_item(item).serialize()
    return sum(len(name) + sizes[kind](value) for name, typed in attributes.items() for kind, value in typed.items())


class MeteredStore:
    def __init__(self, store):
        self._store = store
        self._units = Units()

    def take(self):
        """What has been used since the last look."""
        units, self._units = self._units, Units()
        return units

    def get(self, keys):
        found = self._store.get(keys)
        self._use(reads=sum(_blocks(item_size(found.get(key)), 4 * KB) for key in keys))
        return found

    def query(self, *args, **options):
        items = self._store.query(*args, **options)
        self._use(reads=_blocks(sum(map(item_size, items)), 4 * KB))
        return items

    def listed(self, name, **options):
        rows = self._store.listed(name, **options)
        size = sum(INDEX_OVERHEAD + len("".join((name, order, *key)).encode()) for order, key in rows)
        self._use(reads=_blocks(size, 4 * KB) / 2)
        return rows

    def commit(self, writes):
        before = self._store.get([write.key for write in writes])
        self._store.commit(writes)
        in_transaction = 2 if len(writes) > 1 else 1
        units = 0
        for write in writes:
            old = before.get(write.key)
            new = write.item if isinstance(write, Put) else None if isinstance(write, Delete) else old
            units += in_transaction * _blocks(max(item_size(old), item_size(new)), KB)
            units += sum(_index_writes(old, new, index) for index in ("due", "listing"))
        self._use(writes=units)

    def _use(self, reads=0, writes=0):
        self._units.round_trips += 1
        self._units.reads += reads
        self._units.writes += writes


def _blocks(size, block):
    return max(1, ceil(size / block))


def _index_writes(old, new, index):
    """A keys-only index is written only when an item enters it, leaves it or moves in it."""
    was, now = (item and getattr(item, index) for item in (old, new))
    return 0 if was == now else (was is not None) + (now is not None)
