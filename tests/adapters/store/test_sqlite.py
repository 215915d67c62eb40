import os
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from adapters.store.sqlite import PAGE, SqliteStore
from adapters.store.sqlite_file import CannotOpen
from engine.ports.store import Unavailable
from tests.adapters.store.items import add, item, key, stored
from tests.support.paths import ROOT

PRELUDE = """
import os, resource, sys
from adapters.store.sqlite import SqliteStore
from engine.ports.store import *
from tests.adapters.store.items import *
store = SqliteStore(sys.argv[1], patience=30)
"""


@pytest.fixture
def path(tmp_path):
    return str(tmp_path / "duelbot.db")


@pytest.fixture
def store(path):
    with closing(SqliteStore(path, patience=0.05)) as store:
        yield store


def in_another_process(path, script):
    command = [sys.executable, "-c", PRELUDE + script, path]
    return subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True, check=True).stdout


def test_a_commit_outlives_a_process_that_never_closes_the_store(path):
    in_another_process(path, "add(store, item('a', body='7')); os._exit(0)")
    with closing(SqliteStore(path)) as store:
        assert stored(store, "a").body == "7"


def test_processes_that_create_and_share_one_file_lose_no_write(path):
    count_to_25 = """
done = 0
while done < 25:
    old = stored(store, "count")
    try:
        store.commit([Put(item("count", body=str(int(old.body) + 1 if old else 1)), old and old.version)])
        done += 1
    except Conflict:
        pass
"""
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(in_another_process, [path] * 4, [count_to_25] * 4))
    with closing(SqliteStore(path)) as store:
        assert stored(store, "count").body == "100"


def test_the_file_and_its_log_are_private_to_their_owner(path, tmp_path):
    umask = os.umask(0)
    try:
        with closing(SqliteStore(path)) as store:
            add(store, item("a"))
            modes = {file.name: file.stat().st_mode & 0o777 for file in tmp_path.iterdir()}
    finally:
        os.umask(umask)
    assert modes == {"duelbot.db": 0o600, "duelbot.db-wal": 0o600, "duelbot.db-shm": 0o600}


def test_a_locked_file_can_be_read_and_is_unavailable_for_writing_until_it_is_free(store, path):
    first = add(store, item("a"))
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert stored(store, "a") == first
        with pytest.raises(Unavailable, match="locked"):
            add(store, item("b"))
    assert add(store, item("b")) == stored(store, "b")


def test_a_disk_with_no_room_is_unavailable_and_nothing_is_damaged(path):
    script = """
add(store, item("before"))
room = resource.getrlimit(resource.RLIMIT_FSIZE)
resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, room[1]))
try:
    add(store, item("small"), item("large", body="x" * 300_000))
except Unavailable:
    print("unavailable")
resource.setrlimit(resource.RLIMIT_FSIZE, room)
add(store, item("later"))
print(*sorted(each.key.name for each in store.scan()))
"""
    assert in_another_process(path, script) == "unavailable\nbefore later\n"


def test_a_newer_schema_is_refused_by_name(store, path):
    with closing(sqlite3.connect(path)) as newer:
        newer.execute("PRAGMA user_version = 2")
    with pytest.raises(CannotOpen, match=r"duelbot\.db: it has schema version 2.* up to 1\. Upgrade duelbot"):
        SqliteStore(path)


def test_another_programs_database_is_refused_and_left_alone(path):
    with closing(sqlite3.connect(path)) as other:
        other.execute("CREATE TABLE recipes (name)")
    before = Path(path).read_bytes()
    with pytest.raises(CannotOpen, match="another program's database"):
        SqliteStore(path)
    assert Path(path).read_bytes() == before


@pytest.mark.parametrize(
    ("name", "why"), [("notes.txt", "not a database"), ("missing/duelbot.db", "No such file"), (".", "unable to open")]
)
def test_an_unusable_path_is_refused_with_the_cause(tmp_path, name, why):
    (tmp_path / "notes.txt").write_text("These are somebody's notes.\n" * 10)
    with pytest.raises(CannotOpen, match=f"{tmp_path}.*{why}"):
        SqliteStore(str(tmp_path / name))


def test_only_expired_items_are_dropped(store):
    add(store, item("past", expires=99), item("now", expires=100), item("future", expires=101), item("lasting"))
    assert store.drop_expired(100) == 2
    assert {each.key.name for each in store.scan()} == {"future", "lasting"}


def test_long_jobs_go_on_past_one_page(store):
    names = [f"{number:04}" for number in range(PAGE + 100)]
    for start in range(0, len(names), 100):
        add(store, *(item(name, due=5, expires=5) for name in names[start : start + 100]))
    assert list(store.due(5)) == [(5, key(name)) for name in names]
    assert sorted(each.key.name for each in store.scan()) == names
    assert store.drop_expired(5) == len(names)
