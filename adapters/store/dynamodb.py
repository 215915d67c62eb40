"""The store in one DynamoDB table.

It uses pynamodb's connection without its models: an item is already a record, and its body is opaque here.
"""

import heapq
import random
import threading
import time
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from botocore.exceptions import BotoCoreError, ClientError
from pynamodb.connection import Connection

from adapters.store.dynamodb_answers import decode_with_msgspec
from adapters.store.dynamodb_items import (
    DUE_INDEX,
    DUE_SHARDS,
    LISTING_INDEX,
    NO_VERSION,
    Attributes,
    item_attributes,
    key_attributes,
    read_item,
    read_key,
)
from adapters.store.limits import check_limits, is_key, is_range
from engine.ports.store import Check, Conflict, Delete, Item, Key, Put, Unavailable, Write

Json = dict[str, Any]

PATIENCE = 4
"""Seconds. Two attempts fit the webhook's timeout, and the second mends a connection that died while it slept."""
MOST_KEYS = 100
PAUSES = (0.02, 0.05, 0.1, 0.2)
"""The longest waits, in seconds, before asking again for keys that DynamoDB left unprocessed."""

NO_CAPACITY_REPORT = {"ReturnConsumedCapacity": "NONE"}
"""pynamodb asks for one by default, and nothing here reads it."""

LOST_RACE = {
    "ConditionalCheckFailed",
    "ConditionalCheckFailedException",
    "TransactionConflict",
    "TransactionConflictException",
}


class DynamoStore:
    def __init__(self, table: str) -> None:
        """It does no I/O."""
        self._table = table
        self._connection = Connection(connect_timeout_seconds=1, read_timeout_seconds=PATIENCE, max_retry_attempts=1)
        self._connecting = threading.Lock()
        self._is_connected = False

    def get(self, keys: Collection[Key]) -> dict[Key, Item]:
        wanted = [key_attributes(key) for key in dict.fromkeys(keys) if is_key(*key)]
        batches = (wanted[start : start + MOST_KEYS] for start in range(0, len(wanted), MOST_KEYS))
        return {item.key: item for batch in batches for item in map(read_item, self._get_batch(batch))}

    def query(
        self, partition: str, prefix: str = "", *, after: str = "", limit: int, backwards: bool = False
    ) -> list[Item]:
        if not is_range(partition, prefix, after):
            return []
        request = _matching(pk=("#pk = :pk", partition), sk=("begins_with(#sk, :sk)", prefix))
        if after and after.startswith(prefix):
            request["ExclusiveStartKey"] = key_attributes(Key(partition, after))
        elif after and (after < prefix if backwards else after > prefix):
            return []
        request |= {"ConsistentRead": True, "ScanIndexForward": not backwards}
        return [read_item(row) for row in self._rows("Query", request, limit)]

    def listed(self, name: str, *, after: str = "", limit: int, backwards: bool = False) -> list[tuple[str, Key]]:
        if not is_range(name, after):
            return []
        request = _matching(list=("#list = :list", name), order=(f"#order {'<' if backwards else '>'} :order", after))
        request |= {"IndexName": LISTING_INDEX, "ScanIndexForward": not backwards}
        return [(row["order"]["S"], read_key(row)) for row in self._rows("Query", request, limit)]

    def due(self, until: int) -> Iterator[tuple[int, Key]]:
        return heapq.merge(*(self._due_in(shard, until) for shard in range(DUE_SHARDS)))

    def scan(self) -> Iterator[Item]:
        return map(read_item, self._rows("Scan", {"ConsistentRead": True}))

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
            case [Put() as put]:
                request = self._action(put) | {"ReturnValuesOnConditionCheckFailure": "ALL_OLD"}
                self._write("PutItem", request, stamp=put.item.version)
            case [Delete() as delete]:
                self._write("DeleteItem", self._action(delete))
            case _:
                actions = [{_ACTION_NAMES[type(write)]: self._action(write)} for write in writes]
                self._write("TransactWriteItems", {"TransactItems": actions})

    def _get_batch(self, keys: list[Attributes]) -> Iterator[Attributes]:
        pauses = iter(PAUSES)
        while keys:
            answer = self._read("BatchGetItem", {"RequestItems": {self._table: {"Keys": keys, "ConsistentRead": True}}})
            yield from answer["Responses"].get(self._table, ())
            keys = answer.get("UnprocessedKeys", {}).get(self._table, {}).get("Keys")
            if keys:
                if (pause := next(pauses, None)) is None:
                    raise self._unavailable("UnprocessedKeys")
                time.sleep(random.uniform(pause / 2, pause))

    def _due_in(self, shard: int, until: int) -> Iterator[tuple[int, Key]]:
        request = _matching(shard=("#shard = :shard", shard), due=("#due <= :due", until)) | {"IndexName": DUE_INDEX}
        return ((int(row["due"]["N"]), read_key(row)) for row in self._rows("Query", request))

    def _rows(self, operation: str, request: Json, limit: int | None = None) -> Iterator[Attributes]:
        """A page ends at 1 MB, however few rows it holds."""
        request = request | {"TableName": self._table}
        while limit is None or limit > 0:
            page = self._read(operation, request if limit is None else request | {"Limit": limit})
            yield from page["Items"]
            if "LastEvaluatedKey" not in page:
                return
            request["ExclusiveStartKey"] = page["LastEvaluatedKey"]
            if limit is not None:
                limit -= len(page["Items"])

    def _action(self, write: Write) -> Json:
        action: Json = {"TableName": self._table}
        if isinstance(write, Put):
            action["Item"] = item_attributes(write.item)
        else:
            action["Key"] = key_attributes(write.key)
        if write.expected is None:
            return action | {"ConditionExpression": "attribute_not_exists(pk)"}
        if write.expected == NO_VERSION:
            return action | {"ConditionExpression": "attribute_exists(pk) AND attribute_not_exists(version)"}
        return action | {
            "ConditionExpression": "version = :version",
            "ExpressionAttributeValues": {":version": {"S": write.expected}},
        }

    def _read(self, operation: str, request: Json) -> Json:
        try:
            return self._dispatch(operation, request)
        except (BotoCoreError, ClientError) as error:
            raise self._unavailable(*_codes(error)) from error

    def _write(self, operation: str, request: Json, stamp: str | None = None) -> None:
        try:
            self._dispatch(operation, request)
        except (BotoCoreError, ClientError) as error:
            codes, response = _codes(error), _response(error)
            if codes.isdisjoint(LOST_RACE):
                raise self._unavailable(*codes) from error
            if not response["ResponseMetadata"].get("RetryAttempts"):
                raise Conflict from error
            # A retry can lose the race to its own first attempt, and only our stamp on the item proves that it did.
            if response.get("Item", {}).get("version") != {"S": stamp}:
                raise self._unavailable("the outcome of a retried write is unknown") from error

    def _dispatch(self, operation: str, request: Json) -> Json:
        """Left to itself, pynamodb would have each thread of a cold courier build a session and a client."""
        if not self._is_connected:
            with self._connecting:
                decode_with_msgspec(self._connection.client.meta.events)
                self._is_connected = True
        return self._connection.dispatch(operation, request | NO_CAPACITY_REPORT)

    def _unavailable(self, *causes: str) -> Unavailable:
        return Unavailable(f"DynamoDB table {self._table}: {', '.join(sorted(causes))}")


_ACTION_NAMES: dict[type[Write], str] = {Put: "Put", Delete: "Delete", Check: "ConditionCheck"}


def _matching(**tests: tuple[str, str | int]) -> Json:
    """A key condition from each attribute's test and value. An empty value means no test."""
    tests = {name: test for name, test in tests.items() if test[1] != ""}
    return {
        "KeyConditionExpression": " AND ".join(expression for expression, _ in tests.values()),
        "ExpressionAttributeNames": {f"#{name}": name for name in tests},
        "ExpressionAttributeValues": {
            f":{name}": {"S" if isinstance(value, str) else "N": str(value)} for name, (_, value) in tests.items()
        },
    }


def _response(error: Exception) -> Json:
    """DynamoDB's whole answer, if there was one. pynamodb's error keeps only a part, and chains botocore's."""
    return error.__cause__.response if isinstance(error.__cause__, ClientError) else {}


def _codes(error: Exception) -> set[str]:
    response = _response(error)
    reasons = {reason["Code"] for reason in response.get("CancellationReasons", ())} - {"None"}
    return reasons or {response.get("Error", {}).get("Code") or type(error).__name__}
