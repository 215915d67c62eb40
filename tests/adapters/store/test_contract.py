"""What every store promises."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

import pytest

from adapters.store.dynamodb import DynamoStore
from adapters.store.sqlite import SqliteStore
from engine.ports.store import LARGEST_ITEM, MOST_WRITES, Check, Conflict, Delete, Key, Listing, OverLimit, Put
from tests.adapters.store.items import add, empty, item, key, stored
from tests.support.aws import Aws

THREADS = 16


@pytest.fixture(scope="module", params=["memory", "file", "dynamodb"])
def shared_store(request, tmp_path_factory):
    if request.param == "dynamodb":
        with Aws() as aws:
            yield DynamoStore(aws.table)
    else:
        path = ":memory:" if request.param == "memory" else str(tmp_path_factory.mktemp("store") / "duelbot.db")
        with closing(SqliteStore(path)) as store:
            yield store


@pytest.fixture
def store(shared_store):
    empty(shared_store)
    return shared_store


@pytest.fixture(params=["alone", "in a transaction"])
def commit(request, store):
    company = [] if request.param == "alone" else [Check(key("absent"), None)]
    return lambda write: store.commit([write, *company])


def names(items):
    return [each.key.name for each in items]


def race(task):
    start = Barrier(THREADS)

    def run(number):
        start.wait()
        return task(number)

    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(run, range(THREADS)))


def wins(store, *writes):
    try:
        store.commit(writes)
    except Conflict:
        return False
    return True


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"body": ""},
        {"body": '{"name": "Zoë 🐉\0"}', "format": 7, "due": 5, "listing": Listing("ranks", "é"), "expires": 2**32},
        {"due": 0, "expires": 0},
    ],
)
def test_an_item_comes_back_as_it_was_put(store, commit, fields):
    original = item("a", **fields)
    commit(Put(original, None))
    assert stored(store, "a") == original
    assert store.query("duel", limit=5) == list(store.scan()) == [original]


def test_get_leaves_out_what_is_missing_and_minds_no_repeats(store):
    first = add(store, item("a"), item("a", "other"))
    assert store.get([key("a"), key("b"), key("a")]) == {first.key: first}
    assert store.get([]) == {}


def test_get_takes_more_keys_than_one_round_trip_holds(store):
    add(store, item("0"), item("100"), item("249"))
    assert sorted(names(store.get([key(str(number)) for number in range(250)]).values())) == ["0", "100", "249"]


@pytest.mark.parametrize("text", ["", "é" * 1025, "\ud83d"], ids=["empty", "too long", "half a character"])
def test_a_key_that_cannot_exist_finds_nothing_and_cannot_be_written(store, text):
    assert store.get([Key(text, "a"), Key("duel", text)]) == {}
    assert store.query(text, limit=1) == store.query("duel", text, limit=1) == store.listed(text, limit=1) == []
    for impossible in (item(text), item("a", text), item("a", listing=Listing("ranks", text))):
        with pytest.raises(OverLimit, match="1 to 1024 bytes"):
            add(store, impossible)


def test_the_stored_version_lets_a_write_through(store, commit):
    first, second = add(store, item("a")), item("a", body="2")
    commit(Check(first.key, first.version))
    commit(Put(second, first.version))
    assert stored(store, "a") == second
    commit(Delete(second.key, second.version))
    commit(Check(second.key, None))
    assert stored(store, "a") is None


@pytest.mark.parametrize(
    "write",
    [
        Put(item("a"), None),
        Put(item("a"), "stale"),
        Put(item("b"), "stale"),
        Delete(key("a"), "stale"),
        Delete(key("b"), "stale"),
        Check(key("a"), None),
        Check(key("a"), "stale"),
        Check(key("b"), "stale"),
    ],
)
def test_any_other_version_is_a_conflict(store, commit, write):
    first = add(store, item("a"))
    with pytest.raises(Conflict):
        commit(write)
    assert list(store.scan()) == [first]


def test_a_commit_made_twice_conflicts_with_itself(commit):
    put = Put(item("a"), None)
    commit(put)
    with pytest.raises(Conflict):
        commit(put)


def test_one_conflict_stops_every_write(store):
    kept, changed = item("kept"), item("changed")
    add(store, kept, changed)
    writes = [Put(item("new"), None), Delete(kept.key, kept.version), Put(item("changed"), changed.version)]
    assert not wins(store, *writes, Check(key("absent"), "stale"))
    assert store.query("duel", limit=9) == [changed, kept]


def test_an_empty_commit_does_nothing(store):
    store.commit([])
    assert list(store.scan()) == []


@pytest.mark.parametrize(
    ("writes", "cause"),
    [
        ([Put(item(str(number)), None) for number in range(MOST_WRITES + 1)], "101 writes"),
        ([Put(item("a"), None), Check(key("a"), None)], "one item twice"),
        ([Put(item("a", body="é" * (LARGEST_ITEM // 2)), None)], "test item has .* limit is 409600"),
        ([Put(item(str(number), body="x" * 400_000), None) for number in range(11)], "limit is 4194304"),
        ([Put(item("a", body="\ud83d"), None)], "UTF-8"),
    ],
)
def test_a_commit_beyond_the_limits_writes_nothing(store, writes, cause):
    with pytest.raises(OverLimit, match=cause):
        store.commit(writes)
    assert list(store.scan()) == []


def test_a_commit_at_the_limits_is_written(store):
    largest = item("n" * 1024, "p" * 2048, body="x" * (LARGEST_ITEM - 3500))
    add(store, largest, *(item(str(number)) for number in range(MOST_WRITES - 1)))
    assert store.get([largest.key]) == {largest.key: largest}
    assert len(list(store.scan())) == MOST_WRITES


@pytest.mark.parametrize("backwards", [False, True])
def test_a_query_reads_names_with_the_prefix_beyond_after_in_byte_order(store, backwards):
    in_order = ["Z", "a", "log", "log#", "log#1", "log#10", "log#2", "log#\uffff", "log#\U0010ffff!", "log$", "z%"]
    add(store, *(item(name) for name in reversed(in_order)), item("log#1", "duel2"))
    for prefix in ["", "log#", "log#1", "z%", "_"]:
        for after in ["", "A", "log", "log#", "log#10", "log#15", "log$", "zz"]:
            beyond = [name for name in in_order if not after or (name < after if backwards else name > after)]
            expected = sorted((name for name in beyond if name.startswith(prefix)), reverse=backwards)
            found = store.query("duel", prefix, after=after, limit=20, backwards=backwards)
            assert names(found) == expected, (prefix, after)


def test_a_query_stops_at_its_limit(store):
    add(store, *map(item, "abc"))
    assert names(store.query("duel", limit=2)) == ["a", "b"]
    assert names(store.query("duel", limit=2, backwards=True)) == ["c", "b"]
    assert store.query("duel", limit=0) == []


def test_a_list_is_read_in_its_own_order_a_page_at_a_time(store):
    orders = {"a": "3", "b": "1", "c": "2"}
    add(store, *(item(name, listing=Listing("ranks", order)) for name, order in orders.items()))
    add(store, item("elsewhere", listing=Listing("ranks2", "0")), item("unlisted"))
    assert store.listed("ranks", limit=2) == [("1", key("b")), ("2", key("c"))]
    assert store.listed("ranks", after="2", limit=2) == [("3", key("a"))]
    assert store.listed("ranks", limit=1, backwards=True) == [("3", key("a"))]
    assert store.listed("ranks", after="3", limit=9, backwards=True) == [("2", key("c")), ("1", key("b"))]


def test_what_is_due_comes_earliest_first_from_every_partition(store):
    times = [900, 0, 10, 1000, 9, 300, 1001, 20, 500, 70]
    add(store, *(item("a", f"duel{at}", due=at) for at in times), item("never"))
    assert list(store.due(1000)) == [(at, key("a", f"duel{at}")) for at in sorted(times) if at != 1001]


def test_the_indexes_follow_changes_and_deletions(store):
    moved, cleared, deleted = (item(name, due=1, listing=Listing("ranks", name)) for name in "abc")
    add(store, moved, cleared, deleted)
    store.commit(
        [
            Put(item("a", due=2, listing=Listing("ranks", "z")), moved.version),
            Put(item("b"), cleared.version),
            Delete(deleted.key, deleted.version),
        ]
    )
    assert list(store.due(9)) == [(2, key("a"))]
    assert store.listed("ranks", limit=9) == [("z", key("a"))]


def test_the_store_can_be_changed_while_what_is_due_is_read(store):
    add(store, *(item(name, due=1) for name in "abc"))
    for _, due in store.due(1):
        store.commit([Delete(due, stored(store, due.name).version)])
    assert list(store.scan()) == []


def test_one_of_many_racing_creators_wins(store):
    won = race(lambda number: wins(store, Put(item("throne", body=str(number)), None)))
    assert won.count(True) == 1
    assert stored(store, "throne").body == str(won.index(True))


def test_racing_commits_that_load_again_each_count_once(store):
    add(store, item("count", body="0"))

    def count(number):
        while True:
            old = stored(store, "count")
            new = item("count", body=str(int(old.body) + 1))
            if wins(store, Put(item(f"log#{number}", body=new.body), None), Put(new, old.version)):
                return

    race(count)
    assert stored(store, "count").body == str(THREADS)
    assert sorted(int(each.body) for each in store.query("duel", "log#", limit=99)) == list(range(1, THREADS + 1))
