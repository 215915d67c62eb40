"""One transaction's view of the store.

Records are loaded once, changed in place, and committed together. The commit fails if anything that
was changed, or was read with `get`, has been changed by someone else meanwhile.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from typing import TypeVar, cast

from engine.ports.store import Check, Delete, Item, Key, Put, Store, Write
from engine.storage.records import UNREADABLE, Record
from engine.text.refusals import Refusal

R = TypeVar("R", bound=Record)


class UnitOfWork:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._stored: dict[Key, Item | None] = {}
        self._records: dict[Key, Record | None] = {}
        self._relied_on: set[Key] = set()

    def load(self, keys: Iterable[Key]) -> None:
        """Fetch in one round trip what is about to be asked for."""
        if missing := {key for key in keys if key not in self._stored}:
            found = self._store.get(missing)
            self._stored.update({key: found.get(key) for key in missing})

    def peek(self, kind: type[R], key: Key) -> R | None:
        """A record that may be a moment out of date by the commit, unless this transaction changes it."""
        if key not in self._records:
            item = self.item(key)
            try:
                self._records[key] = kind.from_item(item) if item else None
            except UNREADABLE as fault:
                fault.add_note("/".join(key))
                raise
        return cast("R | None", self._records[key])

    def get(self, kind: type[R], key: Key) -> R | None:
        """A record, or its absence, that the decision relies on."""
        self._relied_on.add(key)
        return self.peek(kind, key)

    def need(self, kind: type[R], key: Key) -> R:
        """As `get`, for a record that another one points to."""
        record = self.get(kind, key)
        if record is None:
            raise LookupError(f"a {kind.stored_as} is missing from the store")
        return record

    def get_or_add(self, blank: R) -> R:
        return self.get(type(blank), blank.key) or self.add(blank)

    def peek_all(self, kind: type[R], keys: Iterable[Key]) -> list[R]:
        wanted = list(keys)
        self.load(wanted)
        return [record for key in wanted if (record := self.peek(kind, key))]

    def query(self, kind: type[R], start: Key, *, after: str = "", limit: int, backwards: bool = False) -> list[R]:
        """Peek at the stored records in `start.partition` whose names begin with `start.name`."""
        items = self._store.query(*start, after=after, limit=limit, backwards=backwards)
        for item in items:
            self._stored.setdefault(item.key, item)
        return self.peek_all(kind, (item.key for item in items))

    def has_any(self, start: Key) -> bool:
        """Whether `query` would find anything."""
        return bool(self._store.query(*start, limit=1))

    def listed(self, name: str, *, after: str = "", limit: int, backwards: bool = False) -> list[tuple[str, Key]]:
        """A list from the index, which can lag: it is for showing, and no decision rests on it."""
        return self._store.listed(name, after=after, limit=limit, backwards=backwards)

    def item(self, key: Key) -> Item | None:
        """What was stored when this transaction first looked."""
        self.load([key])
        return self._stored[key]

    def add(self, record: R) -> R:
        """Store a record. If its key has not been read, the commit requires that it be new."""
        self._stored.setdefault(record.key, None)
        self._records[record.key] = record
        return record

    def remove(self, key: Key) -> None:
        self.load([key])
        self._records[key] = None

    @contextmanager
    def undone_if_refused(self) -> Iterator[None]:
        """For one of several changes that share a transaction. The records in hand stay the same objects."""
        held = [(key, record, deepcopy(record)) for key, record in self._records.items()]
        try:
            yield
        except Refusal:
            self._records = {key: record for key, record, _ in held}
            for _, record, before in held:
                for field in record.__struct_fields__ if record else ():
                    setattr(record, field, getattr(before, field))
            raise

    def held(self) -> dict[Key, Record | None]:
        """Every record in hand, with None for those that are absent or removed."""
        return dict(self._records)

    def size(self) -> int:
        """How many writes and checks a commit would hold now."""
        return sum(1 for _ in self.writes(""))

    def is_out_of_date(self) -> bool:
        """Whether anything that was read has changed since. It costs a read of them all."""
        found = self._store.get(self._stored)
        return any(found.get(key) != item for key, item in self._stored.items())

    def writes(self, version: str) -> Iterator[Write]:
        for key, record in self._records.items():
            stored = self._stored[key]
            expected = stored.version if stored else None
            if record and not (stored and stored.body == record.body()):
                yield Put(record.to_item(version), expected)
            elif stored and not record:
                yield Delete(key, stored.version)
            elif key in self._relied_on:
                yield Check(key, expected)
