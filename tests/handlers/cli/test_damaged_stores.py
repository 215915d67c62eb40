"""The operator's commands find damage, name it, and can restore over it."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from engine.ports.store import Delete
from tests.support.damage import spoil
from tests.support.operator import Shell, lines

DAMAGED, NEWER = {"body": "{"}, {"format": 99}


@pytest.fixture
def club(cli):
    club = cli.club("a.db")
    club.going = club.start("alice", "bob")
    club.sandbox.referee.beat(10)
    cli.run("export good.jsonl --store a.db")
    return club


def spoil_one(club, kind, damage=DAMAGED):
    item = next(item for item in club.store.scan() if item.kind == kind)
    spoil(club.store, item, **damage)
    return "/".join(item.key)


def doctors_failures():
    return lines(Shell().export(STORE="a.db").run("doctor"), "FAIL")


@pytest.mark.parametrize("damage", [DAMAGED, NEWER])
@pytest.mark.parametrize("kind", ["duel", "league", "community", "heartbeat"])
def test_the_doctor_names_an_unreadable_item_and_a_restore_mends_it(cli, club, kind, damage):
    key = spoil_one(club, kind, damage)
    assert f"1 item cannot be read. Item {key}: " in doctors_failures()
    assert ("Upgrade duelbot" in doctors_failures()) == (damage is NEWER)
    cli.run("import good.jsonl --store a.db --replace")
    assert "cannot be read" not in doctors_failures()
    club.move(club.going)


def test_a_damaged_league_is_not_replaced_unasked(cli, club):
    spoil_one(club, "league")
    assert f"already has league {club.league}" in cli.fails("import good.jsonl --store a.db")


def test_a_damaged_league_is_named_and_keeps_no_other_from_being_exported(cli, club):
    key = spoil_one(club, "league")
    club.say("olga", "create wolves Bystander", community="elsewhere")
    assert f"Item {key} is damaged" in cli.run("export --list --store a.db")
    assert b"Bystander" in cli.piped("export --store a.db --league room:elsewhere")


@pytest.mark.parametrize("option", ["", "--skip-unreadable"])
def test_no_export_is_made_without_a_leagues_own_record_since_no_import_would_take_it(cli, club, option):
    spoil_one(club, "league")
    assert "No import takes a league without this" in cli.fails(f"export x.jsonl --store a.db {option}")


@pytest.mark.parametrize("kind", ["membership", "community"])
def test_one_leagues_export_drops_no_damaged_item_in_silence(cli, club, kind):
    key = spoil_one(club, kind)
    assert key in cli.fails(f"export x.jsonl --store a.db --league {club.league}")


def test_a_damaged_community_stops_an_import_by_name(cli, club):
    key = spoil_one(club, "community")
    club.store.commit([Delete(item.key, item.version) for item in club.store.scan() if item.kind == "league"])
    assert f"Item {key} is damaged" in cli.fails("import good.jsonl --store a.db")


def test_a_corrupt_sqlite_file_is_named_as_such(cli, club):
    cli.run("import good.jsonl --store b.db")
    with closing(sqlite3.connect("b.db")) as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    Path("c.db").write_bytes(Path("b.db").read_bytes()[:4096].ljust(Path("b.db").stat().st_size, b"x"))
    assert "malformed" in cli.fails("export x.jsonl --store c.db")
    assert "malformed" in lines(Shell().export(STORE="c.db").run("doctor"), "FAIL")
