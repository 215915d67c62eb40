"""Export and import, as the operator runs them and as the players find the league afterwards."""

import codecs
import gzip
import json
import stat
from io import BytesIO
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from adapters.chat.room import ROOM
from adapters.store.dynamodb import DynamoStore
from adapters.store.sqlite import SqliteStore
from engine.backups.export import steady
from engine.backups.export_file import written
from engine.backups.restore import unpack
from engine.bouts.verification import verify
from engine.league.model.duels import duel_key
from engine.league.model.leagues import likely_league
from engine.ports.chat import Migration
from engine.ports.store import Key, Put, Unavailable
from engine.referee import Referee
from engine.storage.outbox_items import Arm, OutboxItem
from engine.text.refusals import Refusal
from engine.text.words import DAY, HOUR
from handlers.cli.stores import kinds
from handlers.sandbox import HALL
from tests.support.aws import Aws
from tests.support.club import Club
from tests.support.operator_cli import contents

ELSEWHERE = likely_league(f"{ROOM}:elsewhere")


@pytest.fixture
def old(cli):
    """A league with a duel two moves in, on a clock of a day."""
    club = cli.club("old.db")
    club.going = club.start("alice", "bob", "dragons clock=1d")
    club.move(club.going)
    club.move(club.going)
    return club


@pytest.fixture
def lines(cli, old):
    cli.run("export x.jsonl --store old.db")
    return Path("x.jsonl").read_bytes().splitlines(keepends=True)


def move(cli, export=""):
    cli.run(f"export moved.jsonl --store old.db {export}")
    cli.run("import moved.jsonl --store new.db")
    return cli.club("new.db")


def test_a_holiday_moves_with_its_league_and_still_ends(cli, old):
    (name,) = old.awaited(old.going)
    old.say(name, "away 5d")
    new = move(cli)
    new.wait("5d")
    assert new.duel(old.going).is_running
    new.refused(name, "back")


def test_a_duel_goes_from_sqlite_to_dynamodb_and_back_and_is_played_in_each(cli, old):
    with Aws() as aws:
        cli.run("import -", typed=cli.piped("export --store old.db"), DUELBOT_STORE=f"dynamodb://{aws.table}")
        there = cli.club(DynamoStore(aws.table))
        assert contents(there.store) == contents(old.store)
        letters = [OutboxItem.from_item(item) for item in there.store.scan() if item.kind == "letter"]
        alarms = {one.effect.alarm.key: one.effect.alarm.at for one in letters if isinstance(one.effect, Arm)}
        assert alarms == {duel_key(old.league, old.going): old.duel(old.going).alarm}
        there.move(old.going)
        cli.run(f"export back.jsonl --store dynamodb://{aws.table}")
        cli.run("import back.jsonl --store back.db")
        back = cli.club("back.db")
        assert contents(back.store) == contents(there.store)
    assert back.duel(old.going).steps == 3
    back.play_out(old.going)
    verify(back.say("alice", f"log {old.going}").files[0].text)


@pytest.mark.parametrize("took", [20 * HOUR, 9 * DAY])
def test_a_clock_runs_whole_from_the_import_and_then_forfeits(cli, old, took):
    cli.run("export x.jsonl --store old.db")
    cli.now += took
    cli.run("import x.jsonl --store new.db")
    new = cli.club("new.db")
    assert "This league was moved" in new.wait(DAY - 1)
    assert new.duel(old.going).ending is None
    assert "ran out of time" in new.wait(1)


def test_the_wait_for_the_new_service_to_start_forfeits_nobody(cli, old):
    old.sandbox.referee.beat(10)
    new = move(cli, f"--league {old.league}")
    new.sandbox.now += 9 * DAY
    referee = Referee(replace(new.sandbox.world, is_simulated=False))
    referee.beat(10, restarted=True)
    referee.sweep()
    assert new.duel(old.going).ending is None
    assert new.duel(old.going).deadline >= new.now + DAY


def test_a_leader_does_not_lose_a_throne_for_being_away_during_the_move(cli):
    old = cli.club("old.db")
    for name in ("alice", "bob"):
        old.say(name, f"create dragons {name}wing tribe=icewing")
    old.say("maude", "mod crown @alice")
    old.say("alice", "away")
    old.say("bob", "challenge @alice dragons throne")
    cli.run("export x.jsonl --store old.db")
    assert "forfeits" in old.wait("20d")
    assert "(bob)" in old.say("bob", "dragons thrones")
    cli.now += 20 * DAY
    cli.run("import x.jsonl --store new.db")
    new = cli.club("new.db")
    new.wait("1h")
    assert "(alice)" in new.say("bob", "dragons thrones")


def test_an_absent_entrant_is_not_charged_for_the_time_of_the_move(cli):
    old = cli.club("old.db")
    old.say("maude", "tournament create")
    for name in ("alice", "bob"):
        old.say(name, "tournament join")
    old.say("alice", "away")
    old.say("maude", "tournament start")
    old.wait("2d")
    cli.now = old.now
    cli.run("export x.jsonl --store old.db")
    cli.now += 20 * DAY
    cli.run("import x.jsonl --store new.db")
    new = cli.club("new.db")
    assert "forfeited" not in new.wait(5 * DAY - 1)
    assert "@bob wins" in new.wait(1)


def test_a_waiting_letter_is_sent_once_and_a_redelivery_does_nothing(cli, old):
    request = old.sandbox.room.request("carol", "/duel challenge @dave", "delivery-1", HALL, pressed=False)
    old.sandbox.referee.handle(request)
    new = move(cli, f"--league {old.league}")
    assert new.wait("5m").text.count("carol challenges dave") == 1
    before = new.records()
    assert new.sandbox.referee.handle(request).answer is None
    assert new.records() == before
    assert "left as it is" in cli.run("import moved.jsonl --store new.db")
    assert "carol" not in new.wait("5m")


def test_one_league_is_exported_by_its_id_or_its_community(cli, old):
    old.say("olga", "create wolves Secret", community="elsewhere")
    assert f"{ELSEWHERE}  room:elsewhere" in cli.run("export --list --store old.db")
    mine = cli.piped(f"export --store old.db --league {old.league}")
    assert mine == cli.piped("export --store old.db --league room:room")
    assert b"alice" in mine
    assert b"olga" not in mine
    assert ELSEWHERE.encode() not in mine
    assert "room:elsewhere" in cli.fails("export --store old.db --league nope")


def test_a_league_brings_the_closed_league_that_joined_it(cli, old):
    old.say("olga", "create wolves Elder", community="elsewhere")
    code = old.say("maude", "mod link").to("maude").split("Your code: ")[1].split()[0]
    old.say("maude", f"mod link {code}", community="elsewhere")
    assert f"has joined league {old.league}" in cli.fails(f"export --store old.db --league {ELSEWHERE}")
    new = move(cli, f"--league {old.league}")
    assert "Elder" in new.say("olga", f"sheet league={ELSEWHERE}", community="elsewhere")


def test_an_export_is_private_and_replaces_no_file_unasked(cli, lines):
    assert stat.S_IMODE(Path("x.jsonl").stat().st_mode) == 0o600
    assert "--replace" in cli.fails("export x.jsonl --store old.db")
    assert "the store itself" in cli.fails("export old.db --store old.db --replace")
    assert "Cannot write nowhere/x" in cli.fails("export nowhere/x --store old.db")
    assert "no store at typo.db" in cli.fails("export y.jsonl --store typo.db")
    assert "DUELBOT_STORE" in cli.fails("export y.jsonl")


def test_a_failed_export_leaves_the_old_file_and_nothing_else(cli, old, lines):
    (duel,) = old.store.get([duel_key(old.league, old.going)]).values()
    old.store.commit([Put(replace(duel, body='{"id": 5}'), duel.version)])
    assert "no readable duel record" in cli.fails("export x.jsonl --store old.db --replace")
    assert Path("x.jsonl").read_bytes() == b"".join(lines)
    assert [file.name for file in Path().glob("*jsonl*")] == ["x.jsonl"]
    assert "was left out" in cli.run("export y.jsonl --store old.db --skip-unreadable")


def test_a_sqlite_export_is_a_snapshot_while_play_goes_on(old):
    before = list(old.store.scan())
    with SqliteStore("old.db").snapshot() as reading:
        first = next(reading)
        old.move(old.going)
        assert [first, *reading] == before


def scanning_during_moves(club, moves):
    """Each of the first scans meets the duel before a move, and its log after it."""

    def scan():
        duel = club.store.get([duel_key(club.league, club.going)])
        if moves:
            moves.pop()
            club.move(club.going)
        return (duel.get(item.key, item) for item in club.store.scan())

    return scan


def test_a_torn_scan_is_read_again(old):
    items = list(steady(scanning_during_moves(old, [1, 2]), BytesIO()))
    assert old.duel(old.going).steps == 4
    assert items == list(old.store.scan())


def test_a_league_that_never_holds_still_is_not_exported(old):
    with pytest.raises(Refusal, match=f"League {old.league} changed during each of 6 scans"):
        list(steady(scanning_during_moves(old, [1] * 6), BytesIO()))


def rewritten(change):
    """A file whose checks are right, and whose items are wrong."""

    def rewrite(_):
        return list(written(change(list(SqliteStore("old.db").scan())), 0))

    return rewrite


def first_with(**fields):
    return rewritten(lambda items: [replace(items[0], **fields), *items[1:]])


DAMAGE = {
    "empty": (lambda _: [], "is empty"),
    "cut at a line": (lambda lines: lines[:5], "Line 5: The file ends here"),
    "cut in a line": (lambda lines: [*lines[:5], lines[5][:40]], "Line 6: It has been cut off"),
    "edited": (lambda lines: [*lines[:2], lines[2].replace(b"bob", b"eve"), *lines[3:]], "Line 3: It fails its check"),
    "a line lost": (lambda lines: [*lines[:3], *lines[4:]], "Line 4: It fails its check"),
    "the last item lost": (lambda lines: [*lines[:-2], lines[-1]], "The closing line counts"),
    "another digest": (lambda lines: [*lines[:-1], lines[-1].replace(b'6":"', b'6":"0')], "closing digest"),
    "two files": (lambda lines: lines * 2, "It follows the closing line"),
    "no header": (lambda lines: lines[1:], "Line 1: This is not the header"),
    "newer": (lambda _: [b'{"duelbot_export": 2}\n'], "Line 1: The file has export format 2"),
    "compressed": (lambda lines: [gzip.compress(b"".join(lines))], "compressed"),
    "nested": (lambda lines: [lines[0], b"[" * 100_000], "Line 2: It is nested too deeply"),
    "endless": (lambda lines: [lines[0], b"x" * 2**21], "Line 2: It is over 1 MB"),
    "a newer item": (first_with(format=2), "Line 2: A stored membership has format 2"),
    "an unknown kind": (first_with(kind="relic"), "Line 2: This release knows no record of the kind “relic”"),
    "a wrong body": (first_with(body="{}"), "Line 2: This is no readable membership record"),
    "a wrong key": (first_with(key=Key("a", "b")), "Line 2: This membership record is not under its own key"),
    "too large": (first_with(version="v" * 500_000), "Line 2: No store can hold it"),
    "a key twice": (rewritten(lambda items: [items[0], *items]), "Line 3: An earlier item has the same key"),
    "no league": (rewritten(lambda items: [one for one in items if one.kind != "league"]), "not the league itself"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_refused_by_name_and_line_before_the_store_is_touched(cli, lines, damage):
    spoil, told = DAMAGE[damage]
    Path("bad.jsonl").write_bytes(b"".join(spoil(lines)))
    refusal = cli.fails("import bad.jsonl --store new.db")
    assert "bad.jsonl: " in refusal
    assert told in refusal
    assert not Path("new.db").exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_went_through_windows_is_the_same_file(cli, old, lines, encoding):
    text = b"".join(lines).decode().replace("\n", "\r\n") + "\r\n"
    cli.run("import - --store new.db", typed=codecs.encode(text, encoding))
    assert contents(SqliteStore("new.db")) == contents(old.store)


def test_a_league_in_the_store_is_replaced_only_when_asked_and_then_wholly(cli, old, lines):
    then = contents(old.store, without=("league", "letter", "receipt", "budget"))
    old.play_out(old.going)
    old.say("olga", "create wolves Bystander", community="elsewhere")
    now = contents(old.store, without=())
    assert f"already has league {old.league}" in cli.fails("import x.jsonl --store old.db")
    assert contents(old.store, without=()) == now
    cli.run("import x.jsonl --store old.db --replace")
    restored = contents(old.store, without=("league", "letter", "receipt", "budget"))
    assert {key: item for key, item in restored.items() if ELSEWHERE not in item.body} == then
    assert "Bystander" in old.say("olga", "sheet", community="elsewhere")


def test_a_community_is_not_taken_from_another_league_unasked(cli, lines):
    new = cli.club("new.db")
    new.say("olga", "help", community="elsewhere")
    new.sandbox.referee.migrate(Migration(ROOM, "elsewhere", ROOM))
    assert f"room:room, in league {ELSEWHERE}" in cli.fails("import x.jsonl --store new.db")


@pytest.mark.parametrize("commits", range(6))
def test_an_interrupted_import_shuts_the_league_until_it_is_run_again(cli, old, lines, monkeypatch, commits):
    store, allowed = SqliteStore("new.db"), iter(range(commits))
    commit = store.commit

    def failing(writes):
        if next(allowed, None) is None:
            raise Unavailable("the line went dead")
        commit(writes)

    with monkeypatch.context() as patch:
        patch.setattr(store, "commit", failing)
        patch.setattr("handlers.wiring.open_store", lambda _: store)
        assert "Run the same import again" in cli.fails("import x.jsonl --store new.db")
    if commits >= 2:
        meanwhile = cli.club(store)
        assert "being restored" in meanwhile.refused("alice", "status")
        assert "half imported" in cli.fails("export y.jsonl --store new.db")
        assert not meanwhile.wait("9d").text
    cli.run("import x.jsonl --store new.db")
    passing = ("league", "letter", "receipt", "budget", "sandbox-clock")
    assert contents(store, without=passing) == contents(old.store, without=passing)
    cli.club(store).move(old.going)


@pytest.fixture(scope="module")
def sound_file():
    club = Club()
    club.start("alice", "bob")
    return b"".join(written(club.store.scan(), 0)).decode()


@given(st.data())
def test_no_damage_crashes_the_reader_or_gets_past_it(sound_file, data):
    start = data.draw(st.integers(0, len(sound_file)))
    end = start + data.draw(st.integers(0, 30))
    text = sound_file[:start] + data.draw(st.text('{}[]",:\\\n 0a\ufffd-', max_size=8)) + sound_file[end:]
    try:
        unpack(text.split("\n"), kinds(), SqliteStore(":memory:"))
    except Refusal:
        return
    assert [json.loads(line) for line in text.split("\n") if line.strip()] == [
        *map(json.loads, sound_file.splitlines())
    ]
