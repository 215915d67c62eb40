"""After a rollback, the store can hold what a later release wrote."""

import pytest
from msgspec.structs import replace

from engine.ports.store import Put
from engine.storage.records import FORMAT, NewerFormat
from handlers.sandbox import HALL
from tests.support.club import Heard

NEWER = f"has format {FORMAT + 1}, and this release reads up to {FORMAT}"


def make_newer(club, of_kind, **more):
    for item in list(club.store.scan()):
        if item.kind == of_kind:
            club.store.commit([Put(replace(item, format=FORMAT + 1, **more), item.version)])


@pytest.fixture
def club(cli):
    club = cli.club("a.db")
    club.going = club.start("alice", "bob")
    return club


@pytest.mark.parametrize("kind", ["community", "league", "membership", "player", "duel", "fighter"])
def test_a_command_that_meets_a_newer_item_names_it_and_changes_nothing(club, kind):
    make_newer(club, kind)
    before = club.records()
    heard = Heard(club.sandbox.say("alice", "/duel yield"))
    assert heard.refused
    assert f"A stored {kind} {NEWER}" in heard
    assert club.records() == before
    assert len(club.sandbox.incidents) == 1


@pytest.mark.parametrize("kind", ["duel", "relic"])
def test_an_alarm_leaves_a_newer_item_alone(club, kind):
    make_newer(club, "duel", kind=kind)
    with pytest.raises(NewerFormat, match=f"A stored {kind} {NEWER}"):
        club.wait("9d")


def test_a_newer_letter_is_set_aside_and_cannot_be_retried(club):
    club.sandbox.referee.handle(club.sandbox.room.request("carol", "/duel challenge @dave", "1", HALL, pressed=False))
    make_newer(club, "letter")
    assert "carol" not in Heard(club.sandbox.wait(300))
    aside = next(item.key.name for item in club.store.scan() if item.kind == "set-aside")
    club.sandbox.incidents.clear()
    assert NEWER in club.refused("maude", f"mod retry {aside}")


@pytest.mark.parametrize("command", ["export x.jsonl", "export --list", "import --csv - --league room:room"])
def test_the_operators_commands_name_a_newer_item(cli, club, command):
    make_newer(club, "league")
    assert f"A stored league {NEWER}" in cli.fails(f"{command} --store a.db", typed="Name\nAsh\n")
