"""The store in one SQLite file, which any number of threads and processes can share."""

import sqlite3
import threading
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from adapters.store.limits import check_limits, is_key, is_range
from adapters.store.sqlite_file import connect
from engine.ports.store import Conflict, Delete, Item, Key, Listing, Put, Unavailable, Write

PAGE = 500
"""How many rows a long job handles before it lets other threads in."""

COLUMNS = "pk, sk, kind, format, version, due, list, list_order, expires, body"
AT_KEY = "WHERE pk = ? AND sk = ?"


class SqliteStore:
    def __init__(self, path: str, *, patience: float = 2) -> None:
        """It waits `patience` seconds for another process's lock, and raises `CannotOpen` for an unusable path."""
        self._db = connect(path, patience)
        self._lock = threading.Lock()

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def get(self, keys: Collection[Key]) -> dict[Key, Item]:
        select = f"SELECT {COLUMNS} FROM items {AT_KEY}"
        with self._transaction("DEFERRED") as db:
            rows = [row for key in keys if is_key(*key) for row in db.execute(select, key)]
        return {item.key: item for item in map(_item, rows)}

    def query(
        self, partition: str, prefix: str = "", *, after: str = "", limit: int, backwards: bool = False
    ) -> list[Item]:
        if not is_range(partition, prefix, after):
            return []
        select = f"SELECT {COLUMNS} FROM items WHERE pk = ? AND {_within('sk', backwards)}"
        rows = self._select(select, (partition, *_span(prefix, after, backwards), max(limit, 0)))
        return [_item(row) for row in rows]

    def listed(self, name: str, *, after: str = "", limit: int, backwards: bool = False) -> list[tuple[str, Key]]:
        if not is_range(name, after):
            return []
        select = f"SELECT list_order, pk, sk FROM items WHERE list = ? AND {_within('list_order', backwards)}"
        rows = self._select(select, (name, *_span("", after, backwards), max(limit, 0)))
        return [(order, Key(pk, sk)) for order, pk, sk in rows]

    def due(self, until: int) -> Iterator[tuple[int, Key]]:
        page = "SELECT due, pk, sk FROM items WHERE due <= ? AND (due, pk, sk) > (?, ?, ?) ORDER BY due, pk, sk LIMIT ?"
        last = (float("-inf"), "", "")
        while rows := self._select(page, (until, *last, PAGE)):
            yield from ((due, Key(pk, sk)) for due, pk, sk in rows)
            last = rows[-1]

    def scan(self) -> Iterator[Item]:
        page = f"SELECT {COLUMNS} FROM items WHERE (pk, sk) > (?, ?) ORDER BY pk, sk LIMIT ?"
        last = ("", "")
        while rows := self._select(page, (*last, PAGE)):
            yield from map(_item, rows)
            last = rows[-1][:2]

    @contextmanager
    def snapshot(self) -> Iterator[Iterator[Item]]:
        """Other processes go on, but this store is busy meanwhile."""
        with self._transaction("DEFERRED") as db:
            yield map(_item, db.execute(f"SELECT {COLUMNS} FROM items ORDER BY pk, sk"))

    def commit(self, writes: Sequence[Write]) -> None:
        check_limits(writes)
        if not writes:
            return
        with self._transaction("IMMEDIATE") as db:
            for write in writes:
                (version,) = db.execute(f"SELECT version FROM items {AT_KEY}", write.key).fetchone() or (None,)
                if version != write.expected:
                    raise Conflict
                if isinstance(write, Put):
                    db.execute(f"REPLACE INTO items ({COLUMNS}) VALUES (?,?,?,?,?,?,?,?,?,?)", _row(write.item))
                elif isinstance(write, Delete):
                    db.execute(f"DELETE FROM items {AT_KEY}", write.key)

    def drop_expired(self, now: int) -> int:
        page = "DELETE FROM items WHERE rowid IN (SELECT rowid FROM items WHERE expires <= ? LIMIT ?)"
        total = 0
        while True:
            with self._transaction("IMMEDIATE") as db:
                dropped = db.execute(page, (now, PAGE)).rowcount
            total += dropped
            if dropped < PAGE:
                return total

    def _select(self, statement: str, values: Sequence[object]) -> list[Any]:
        with self._transaction("DEFERRED") as db:
            return db.execute(statement, values).fetchall()

    @contextmanager
    def _transaction(self, locking: str) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._db as db:
                db.execute(f"BEGIN {locking}")
                yield db
        except sqlite3.ProgrammingError:
            raise
        except sqlite3.DatabaseError as error:
            raise Unavailable(f"SQLite: {error}") from error


def _span(prefix: str, after: str, backwards: bool) -> tuple[bytes, bytes]:
    """The lowest name to read, and the lowest that is too high. No UTF-8 text holds the byte FF."""
    lowest, above = prefix.encode(), prefix.encode() + b"\xff"
    if not after:
        return lowest, above
    if backwards:
        return lowest, min(above, after.encode())
    return max(lowest, after.encode() + b"\0"), above


def _within(column: str, backwards: bool) -> str:
    direction = "DESC" if backwards else "ASC"
    return f"{column} >= CAST(? AS TEXT) AND {column} < CAST(? AS TEXT) ORDER BY {column} {direction} LIMIT ?"


def _row(item: Item) -> tuple[object, ...]:
    listing = item.listing or (None, None)
    return (*item.key, item.kind, item.format, item.version, item.due, *listing, item.expires, item.body)


def _item(row: Sequence[Any]) -> Item:
    pk, sk, kind, layout, version, due, list_name, order, expires, body = row
    listing = None if list_name is None else Listing(list_name, order)
    return Item(
        key=Key(pk, sk), kind=kind, format=layout, version=version, body=body, due=due, listing=listing, expires=expires
    )
