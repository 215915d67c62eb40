"""The store port: get several items, read one partition or index, and commit all or nothing."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple, Protocol, runtime_checkable

from msgspec import Struct

MOST_WRITES = 100
LARGEST_ITEM = 400 * 1024
LARGEST_COMMIT = 4 * 1024 * 1024


class Key(NamedTuple):
    partition: str
    name: str


class Listing(NamedTuple):
    """An item's position in a named list. `order` is unique in its list, and sorts as UTF-8 bytes."""

    list: str
    order: str


class Item(Struct, frozen=True, kw_only=True, omit_defaults=True):
    key: Key
    kind: str
    format: int
    """The version of the body's layout."""
    version: str
    """A stamp that is new with each commit, so that a deleted and remade item never looks unchanged."""
    body: str
    """JSON."""
    due: int | None = None
    """When the sweep should wake the item, in Unix seconds."""
    listing: Listing | None = None
    expires: int | None = None
    """When the store may drop the item, in Unix seconds. It can stay readable for days after that."""


class Put(Struct, frozen=True):
    item: Item
    expected: str | None
    """The version that is stored now, or None if there must be no such item."""

    @property
    def key(self) -> Key:
        return self.item.key


class Delete(Struct, frozen=True):
    key: Key
    expected: str


class Check(Struct, frozen=True):
    key: Key
    expected: str | None


Write = Put | Delete | Check


class Conflict(Exception):
    """Nothing was written: a version differed, or another commit was in the way. Load and decide again."""


class Unavailable(Exception):
    """The store failed for a passing reason. A commit that raises this may have taken effect."""


class OverLimit(Exception):
    """Nothing was written: the commit is beyond DynamoDB's limits, or names one item twice."""


class Store(Protocol):
    def get(self, keys: Collection[Key]) -> dict[Key, Item]:
        """Those of the items that exist, each as last committed. Up to 100 keys take one round trip."""

    def query(
        self, partition: str, prefix: str = "", *, after: str = "", limit: int, backwards: bool = False
    ) -> list[Item]:
        """A partition's items whose names start with `prefix`, as last committed, by name, beyond `after`."""

    def listed(self, name: str, *, after: str = "", limit: int, backwards: bool = False) -> list[tuple[str, Key]]:
        """The order and key of a list's items, in order, beyond `after`. It can lag behind commits."""

    def due(self, until: int) -> Iterator[tuple[int, Key]]:
        """The time and key of each item due at or before `until`, earliest first. It can lag behind commits."""

    def commit(self, writes: Sequence[Write]) -> None:
        """Apply every write or none."""

    def scan(self) -> Iterator[Item]:
        """Every item, in no order. It is for the operator's tools: no request scans."""


@runtime_checkable
class LocalStore(Store, Protocol):
    """What a store on this machine can do besides."""

    def snapshot(self) -> AbstractContextManager[Iterator[Item]]:
        """Every item as it was at one moment."""

    def drop_expired(self, now: int) -> int:
        """Do the work of DynamoDB's time to live, and say how many items went."""
