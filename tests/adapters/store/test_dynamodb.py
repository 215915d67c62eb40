"""What the DynamoDB store asks for, and how it takes the faults that moto never makes by itself."""

import json
import random
import time
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import pytest
from botocore.session import Session

from adapters.store.dynamodb import PAUSES, DynamoStore
from adapters.store.dynamodb_items import DUE_SHARDS, Row
from engine.ports.store import Check, Conflict, Delete, Put, Unavailable
from tests.adapters.store.items import add, empty, item, key, stored
from tests.support.aws import Aws, cancelled, error, hang_up, key_attributes, lost_answer


@pytest.fixture(scope="module")
def aws():
    with Aws() as aws:
        yield aws


@pytest.fixture(scope="module")
def store(aws):
    return DynamoStore(aws.table)


@pytest.fixture(autouse=True)
def fresh_table_and_no_waiting(aws, store, monkeypatch):
    monkeypatch.setattr(time, "sleep", lambda _: None)
    aws.faults.clear()
    empty(store)
    aws.calls.clear()


def operations(aws):
    return [call.operation for call in aws.calls]


def raw(aws, name):
    return aws.client("dynamodb").get_item(TableName=aws.table, Key=key_attributes(key(name)))["Item"]


def leaving_unprocessed(aws, name):
    def answer(serve):
        status, headers, body = serve()
        found = [row for row in json.loads(body)["Responses"][aws.table] if row["sk"]["S"] != name]
        left = {"Keys": [key_attributes(key(name))]}
        return status, headers, json.dumps({"Responses": {aws.table: found}, "UnprocessedKeys": {aws.table: left}})

    return answer


def test_only_a_commit_of_several_writes_pays_for_a_transaction(aws, store):
    first = add(store, item("a"))
    store.commit([Check(first.key, first.version)])
    store.commit([Delete(first.key, first.version)])
    add(store, item("a"), item("b"))
    assert operations(aws) == ["PutItem", "BatchGetItem", "DeleteItem", "TransactWriteItems"]


def test_reads_of_the_table_are_consistent_and_take_one_round_trip(aws, store):
    store.get([key(str(number)) for number in range(100)])
    store.query("duel", limit=1)
    list(store.scan())
    get, query, scan = (call.body for call in aws.calls)
    assert get["RequestItems"][aws.table]["ConsistentRead"] is query["ConsistentRead"] is scan["ConsistentRead"] is True


def test_a_long_body_is_deflated_and_a_plain_item_is_in_no_index(aws, store):
    add(store, item("a", body=json.dumps([{"health": 100, "stamina": number} for number in range(100)])))
    attributes = raw(aws, "a")
    assert len(attributes["body"]["B"]) < 400
    assert set(attributes) == {"pk", "sk", "kind", "format", "version", "body"}


def test_a_short_body_is_stored_as_it_is(aws, store):
    add(store, item("a", body='{"name": "Zoë"}'))
    assert raw(aws, "a")["body"] == {"S": '{"name": "Zoë"}'}


def test_every_way_of_reading_decodes_an_item_alike(aws, store):
    add(store, item("a", body=json.dumps(list(range(500))), due=5, expires=9), item("b"))
    by_botocore = [Row.from_raw_data(raw(aws, name)).to_item() for name in "ab"]
    assert store.query("duel", limit=5) == by_botocore
    assert sorted(store.scan(), key=lambda each: each.key) == by_botocore
    assert store.get([key("a"), key("b")]) == {each.key: each for each in by_botocore}


def test_the_threads_of_a_cold_courier_share_one_client(aws, store):
    first, cold = add(store, item("a")), DynamoStore(aws.table)
    counting = mock.patch.object(Session, "create_client", autospec=True, side_effect=Session.create_client)
    with counting as create_client, ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda _: cold.query("duel", limit=5), range(8))) == [[first]] * 8
        add(cold, item("b"), item("c"))
    assert create_client.call_count == 1


def test_the_model_has_the_keys_and_indexes_of_the_templates_table(aws):
    def keys(schema):
        return {(key["AttributeName"], key["KeyType"]) for key in schema}

    model, table = Row._get_schema(), aws.stack["Table"]
    assert sorted(model["attribute_definitions"], key=str) == sorted(table["AttributeDefinitions"], key=str)
    assert keys(model["key_schema"]) == keys(table["KeySchema"])
    assert {
        index["index_name"]: (keys(index["key_schema"]), index["projection"])
        for index in model["global_secondary_indexes"]
    } == {
        index["IndexName"]: (keys(index["KeySchema"]), index["Projection"]) for index in table["GlobalSecondaryIndexes"]
    }


def test_two_stores_in_one_process_keep_to_their_own_tables(store):
    with Aws() as elsewhere:
        other = DynamoStore(elsewhere.table)
        add(other, item("a", due=1), item("b"))
        add(store, item("c"))
        assert ([key for _, key in other.due(1)], list(store.due(1))) == ([key("a")], [])
        assert ([each.key for each in store.scan()], stored(other, "c")) == ([key("c")], None)


@pytest.mark.parametrize(
    "damage",
    [
        {"format": {"S": "1"}},
        {"format": {"N": "1.5"}},
        {"format": {"NULL": True}},
        {"expires": {"S": "soon"}},
        {"expires": {"NULL": True}},
        {"list": {"S": "ranks"}},
    ],
)
def test_a_damaged_item_keeps_its_version_and_its_body_as_a_string_and_its_neighbour_is_read(aws, store, damage):
    first, second = item("a", body="[1]"), item("b")
    add(store, first, second)
    aws.client("dynamodb").put_item(TableName=aws.table, Item=raw(aws, "a") | damage)
    damaged, neighbour = store.query("duel", limit=5)
    assert (damaged.kind, damaged.version, damaged.body, neighbour) == (first.kind, first.version, '"[1]"', second)


def test_expiry_is_written_where_the_tables_time_to_live_looks(aws, store):
    add(store, item("a", expires=1_800_000_000))
    assert raw(aws, "a")[aws.stack["Table"]["TimeToLiveSpecification"]["AttributeName"]] == {"N": "1800000000"}


def test_what_is_due_is_spread_over_the_indexs_partitions(aws, store):
    add(store, *(item("a", f"duel{number}", due=1) for number in range(20)))
    rows = aws.client("dynamodb").scan(TableName=aws.table)["Items"]
    assert len({row["shard"]["N"] for row in rows}) == DUE_SHARDS


def test_reading_goes_on_past_a_page_that_ends_at_a_megabyte(aws, store):
    noise = random.Random(1).randbytes(190_000).hex()
    for name in "abcdefgh":
        add(store, item(name, body=noise))
    assert [each.key.name for each in store.query("duel", limit=7)] == list("abcdefg")
    assert sorted(each.key.name for each in store.scan()) == list("abcdefgh")
    assert operations(aws).count("Query") > 1
    assert operations(aws).count("Scan") > 1


def test_unprocessed_keys_are_asked_for_again(aws, store):
    add(store, item("a"), item("b"))
    aws.faults = [leaving_unprocessed(aws, "b")] * 2
    assert set(store.get([key("a"), key("b")])) == {key("a"), key("b")}
    assert aws.calls[-1].body["RequestItems"][aws.table] == {"Keys": [key_attributes(key("b"))], "ConsistentRead": True}


def test_a_key_that_stays_unprocessed_is_never_reported_missing(aws, store):
    aws.faults = [leaving_unprocessed(aws, "a")] * (len(PAUSES) + 1)
    with pytest.raises(Unavailable, match="UnprocessedKeys"):
        stored(store, "a")


@pytest.mark.parametrize(
    ("names", "fault", "outcome"),
    [
        ("a", error("TransactionConflictException"), Conflict),
        ("ab", cancelled("None", "TransactionConflict"), Conflict),
        ("ab", cancelled("ThrottlingError", "ConditionalCheckFailed"), Conflict),
        ("ab", cancelled("None", "ThrottlingError"), Unavailable),
        ("ab", cancelled("ProvisionedThroughputExceeded", "None"), Unavailable),
        ("ab", error("TransactionInProgressException"), Unavailable),
    ],
)
def test_a_lost_race_is_a_conflict_and_any_other_cancellation_is_not(aws, store, names, fault, outcome):
    aws.faults = [fault] * 2
    with pytest.raises(outcome):
        add(store, *map(item, names))


@pytest.mark.parametrize(
    ("fault", "cause"),
    [(error("ProvisionedThroughputExceededException"), "ProvisionedThroughput"), (hang_up, "ConnectionClosedError")],
)
def test_throttling_or_a_network_fault_is_tried_once_more_and_then_named(aws, store, fault, cause):
    aws.faults = [fault]
    assert add(store, item("a")) == stored(store, "a")
    for attempt in (
        lambda: stored(store, "a"),
        lambda: store.query("duel", limit=1),
        lambda: store.listed("ranks", limit=1),
        lambda: list(store.due(1)),
        lambda: list(store.scan()),
        lambda: add(store, item("b")),
        lambda: add(store, item("b"), item("c")),
    ):
        aws.faults = [fault] * 2
        with pytest.raises(Unavailable, match=cause):
            attempt()


def test_a_missing_table_is_named(aws):
    with pytest.raises(Unavailable, match="DynamoDB table misspelt: ResourceNotFoundException"):
        DynamoStore("misspelt").query("duel", limit=1)


def test_a_put_whose_answer_was_lost_succeeds(aws, store):
    first, second = item("a"), item("a")
    for put in (Put(first, None), Put(second, first.version)):
        aws.faults = [lost_answer]
        store.commit([put])
        assert stored(store, "a") == put.item


def test_a_put_that_was_overwritten_while_its_answer_was_lost_is_no_conflict(aws, store):
    aws.faults = [lost_answer, error("ConditionalCheckFailedException", Item={"version": {"S": "a later commit's"}})]
    with pytest.raises(Unavailable, match="unknown"):
        add(store, item("a"))


def test_a_delete_whose_answer_was_lost_is_no_conflict(aws, store):
    first = add(store, item("a"))
    aws.faults = [lost_answer]
    with pytest.raises(Unavailable, match="unknown"):
        store.commit([Delete(first.key, first.version)])
    assert stored(store, "a") is None


def test_a_retried_transaction_carries_the_token_by_which_dynamodb_knows_it(aws, store):
    aws.faults = [error("InternalServerError", 500)]
    add(store, item("a"), item("b"))
    first, retry = (call.body["ClientRequestToken"] for call in aws.calls)
    assert first == retry
