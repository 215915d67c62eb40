"""The store in one DynamoDB table."""

import heapq
import random
import threading
import time
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from botocore.exceptions import BotoCoreError, ClientError
from botocore.session import Session
from pynamodb.connection import Connection
from pynamodb.constants import ALL_OLD, BATCH_GET_PAGE_LIMIT, PUT_ITEM
from pynamodb.exceptions import PynamoDBException
from pynamodb.transactions import TransactWrite

from adapters.store.dynamodb_items import DUE_SHARDS, Row
from adapters.store.limits import check_limits, is_key, is_range
from engine.ports.store import Check, Conflict, Delete, Item, Key, Put, Unavailable, Write

PATIENCE = 4
"""Seconds. Two attempts fit the webhook's timeout, and the second mends a connection that died while it slept."""
PAUSES = (0.02, 0.05, 0.1, 0.2)
"""The longest waits, in seconds, before asking again for keys that DynamoDB left unprocessed."""

LOST_RACE = {
    "ConditionalCheckFailed",
    "ConditionalCheckFailedException",
    "TransactionConflict",
    "TransactionConflictException",
}


class _Connection(Connection):
    """pynamodb takes no session, and would make one of its own, which costs a cold start as much as the first."""

    def __init__(self, session: Session) -> None:
        super().__init__(connect_timeout_seconds=1, read_timeout_seconds=PATIENCE, max_retry_attempts=1)
        self._session = session

    @property
    def session(self) -> Session:
        return self._session


class DynamoStore:
    def __init__(self, table: str, session: Session | None = None) -> None:
        """It calls nothing. A session is not safe to share between threads, so one that is given is used at once."""

        class TableRow(Row):
            class Meta:
                table_name = table

        self._model: type[Row] = TableRow
        self._table = TableRow._get_connection()  # a second connection, for transactions, would slow a cold start
        connection = _Connection(session or Session())
        connection.add_meta_table(self._table.get_meta_table())
        self._table.connection = connection
        self._connecting = threading.Lock()
        if session:
            _ = connection.client

    def get(self, keys: Collection[Key]) -> dict[Key, Item]:
        wanted = [{"pk": key.partition, "sk": key.name} for key in dict.fromkeys(keys) if is_key(*key)]
        batches = (wanted[at : at + BATCH_GET_PAGE_LIMIT] for at in range(0, len(wanted), BATCH_GET_PAGE_LIMIT))
        return {row.key: row.to_item() for batch in batches for row in self._read(self._get_batch(batch))}

    def query(
        self, partition: str, prefix: str = "", *, after: str = "", limit: int, backwards: bool = False
    ) -> list[Item]:
        resumes = after and after.startswith(prefix)
        is_past = after and not resumes and (after < prefix if backwards else after > prefix)
        if is_past or not is_range(partition, prefix, after):
            return []
        rows = self._model.query(
            partition,
            Row.sk.startswith(prefix) if prefix else None,
            consistent_read=True,
            scan_index_forward=not backwards,
            limit=max(limit, 0),
            last_evaluated_key=Row(partition, after).serialize(null_check=False) if resumes else None,
        )
        return [row.to_item() for row in self._read(rows)]

    def listed(self, name: str, *, after: str = "", limit: int, backwards: bool = False) -> list[tuple[str, Key]]:
        if not is_range(name, after):
            return []
        beyond = (Row.order < after if backwards else Row.order > after) if after else None
        rows = self._model.by_listing.query(name, beyond, scan_index_forward=not backwards, limit=max(limit, 0))
        return [(row.order, row.key) for row in self._read(rows)]

    def due(self, until: int) -> Iterator[tuple[int, Key]]:
        shards = (self._read(self._model.by_due.query(shard, Row.due <= until)) for shard in range(DUE_SHARDS))
        return heapq.merge(*(((row.due, row.key) for row in rows) for rows in shards))

    def scan(self) -> Iterator[Item]:
        return map(Row.to_item, self._read(self._model.scan(consistent_read=True)))

    def commit(self, writes: Sequence[Write]) -> None:
        """A lone write needs no transaction, which would cost twice the units."""
        check_limits(writes)
        match writes:
            case []:
                pass
            case [Check(key, expected)]:
                item = self.get([key]).get(key)
                if (item.version if item else None) != expected:
                    raise Conflict
            case [Put(item, expected)]:  # `save` cannot ask for the item that failed its condition
                request = self._model.from_item(item).get_save_kwargs_from_instance(Row.at_version(expected), ALL_OLD)
                with self._calling(stamp=item.version):
                    self._table.connection.dispatch(PUT_ITEM, request)
            case [Delete(key, expected)]:
                with self._calling():
                    self._model(*key).delete(Row.at_version(expected))
            case _:
                self._transact(writes)

    def _transact(self, writes: Sequence[Write]) -> None:
        with self._calling(), TransactWrite(connection=self._table.connection) as transaction:
            for write in writes:
                condition = Row.at_version(write.expected)
                match write:
                    case Put(item):
                        transaction.save(self._model.from_item(item), condition)
                    case Delete(key):
                        transaction.delete(self._model(*key), condition)
                    case Check(key):
                        transaction.condition_check(self._model, *key, condition)

    def _get_batch(self, keys: Sequence[Any]) -> Iterator[Row]:
        """`Model.batch_get` would ask again for unprocessed keys without a pause, and without end."""
        pauses = iter(PAUSES)
        while keys:
            answer = self._table.batch_get_item(keys, consistent_read=True)
            yield from map(Row.from_raw_data, answer["Responses"].get(self._table.table_name, ()))
            if keys := answer.get("UnprocessedKeys", {}).get(self._table.table_name, {}).get("Keys"):
                if (pause := next(pauses, None)) is None:
                    raise self._unavailable("UnprocessedKeys")
                time.sleep(random.uniform(pause / 2, pause))

    def _read(self, rows: Iterable[Row]) -> Iterator[Row]:
        with self._calling(writing=False):
            yield from rows

    @contextmanager
    def _calling(self, *, writing: bool = True, stamp: str | None = None) -> Iterator[None]:
        """Raise the port's errors for DynamoDB's. `stamp` is the version that a lone put writes."""
        try:
            with self._connecting:  # or each thread would build a client
                _ = self._table.connection.client
            yield
        except (BotoCoreError, ClientError, PynamoDBException) as error:
            cause = getattr(error, "cause", None) or error
            # pynamodb's error keeps only a part of the answer, and chains botocore's, which has it all.
            answer = cause.__cause__.response if isinstance(cause.__cause__, ClientError) else {}
            reasons = {reason["Code"] for reason in answer.get("CancellationReasons", ())} - {"None"}
            codes = reasons or {answer.get("Error", {}).get("Code") or type(cause).__name__}
            if not writing or codes.isdisjoint(LOST_RACE):
                raise self._unavailable(*codes) from error
            if not answer["ResponseMetadata"].get("RetryAttempts"):
                raise Conflict from error
            # A retry can lose the race to its own first attempt, and only our stamp on the item proves that it did.
            if answer.get("Item", {}).get("version") != {"S": stamp}:
                raise self._unavailable("the outcome of a retried write is unknown") from error

    def _unavailable(self, *causes: str) -> Unavailable:
        return Unavailable(f"DynamoDB table {self._table.table_name}: {', '.join(sorted(causes))}")
