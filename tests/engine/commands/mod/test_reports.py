"""The standings, the audit log and the outbox."""

import csv
import io
import re

import pytest

from engine.league.model.players import Player
from engine.league.results.standings import Standing
from engine.ports.chat import Undeliverable
from engine.storage.outbox_items import SetAside
from engine.storage.transaction import transact
from engine.text.csv_files import text_cell
from tests.engine.commands.mod.steps import altered, won


def rows_of(heard):
    (file,) = heard.files
    return list(csv.reader(io.StringIO(file.text.encode().decode("utf-8-sig"))))


def store(club, *records):
    transact(club.sandbox.world, lambda transaction: [transaction.records.add(record) for record in records])


def rank(club, names):
    for number, name in enumerate(names):
        player = Player(league=club.league, id=f"p{number}", name=name, people=[])
        store(club, player, Standing(league=club.league, player=player.id, game="dragons", season=1, losses=number))


def test_the_full_table_has_forfeits_penalties_and_last_activity(club):
    duel = club.start("alice", "bob", "clock=1d")
    (idle,) = club.awaited(duel)
    club.wait("1d")
    club.say("maude", f"mod mute @{idle} 1d")
    heard = club.say("maude", "mod standings")
    assert heard.text.splitlines()[3].split() == ["2", idle, "1338?", "0-1-0-1", "L1", "2027-01-16", "muted"]
    assert rows_of(heard)[2] == [
        "2",
        idle,
        "1338",
        "290",
        "0",
        "1",
        "0",
        "1",
        "L1",
        "2027-01-16 08:00 UTC",
        "muted until 2027-01-17 08:00 UTC",
    ]
    club.wait("1d")
    assert "muted" not in club.say("maude", "mod standings")


def test_a_fighters_lock_out_is_a_penalty_in_its_own_game(club):
    won(club, "alice", "bob", "zoids")
    won(club, "alice", "bob", "dragons")
    assert "under repair until" in rows_of(club.say("maude", "mod standings zoids"))[2][-1]
    assert rows_of(club.say("maude", "mod standings dragons"))[2][-1] == ""


def test_names_survive_the_file(club):
    names = ["Zoë 龍 🐉", 'Smith, "Red"', "O'Neil; Jr", "a=b", "=1+1"]
    rank(club, names)
    heard = club.say("maude", "mod standings")
    assert heard.files[0].text.startswith("\ufeff")
    assert [row[1] for row in rows_of(heard)[1:]] == [*names[:-1], "'=1+1"]


@pytest.mark.parametrize("name", ["=A1", "+1+1", "-2+3", "@SUM(A1)", "＝A1", "007", "1/2", "1e5", "TRUE"])
def test_a_name_that_a_spreadsheet_would_work_out_stays_text(name):
    assert text_cell(name) == f"'{name}"


def test_no_formula_starts_after_a_semicolon():
    assert text_cell("a;=1+1") == "a;'=1+1"


def test_a_large_league_gets_its_table_in_pages_and_several_files(club):
    names = [f"{'🐉' * 37}{number:03d}" for number in range(260)]
    rank(club, names)
    first = altered(club, "maude", "mod standings", inline=0)
    second = club.press("maude", first, "Next file")
    assert [row[:2] for heard in (first, second) for row in rows_of(heard)[1:]] == [
        [str(number), name] for number, name in enumerate(names, 1)
    ]
    assert "It is the last" in second
    assert "no file 3" in club.refused("maude", "mod standings file=3")
    page = club.press("maude", first, "Next page")
    assert names[10] in page
    assert not page.files


def test_the_log_is_newest_first_within_one_second_and_across_pages(club):
    assert "empty" in club.say("maude", "mod log")
    for gold in range(1, 13):
        club.say("maude", f"mod grant @alice angels gold={gold}")
    first = club.say("maude", "mod log")
    both = first.text + club.press("maude", first, "Next page").text
    assert re.findall(r"granted (\d+) gold", both) == [str(gold) for gold in range(12, 0, -1)]
    assert "the last is 2" in club.refused("maude", "mod log 3")


def test_two_racing_actions_are_both_logged(club):
    club.say("maude", "mod appoint @nina mod")
    commit = club.store.commit

    def lose_the_race(writes):
        club.store.commit = commit
        club.say("nina", "mod ban @carol")
        commit(writes)

    club.store.commit = lose_the_race
    club.say("maude", "mod ban @dave")
    assert re.findall(r"banned (\w+)", club.say("maude", "mod log").text) == ["dave", "carol"]


def test_an_undelivered_letter_shows_its_id_and_error_and_is_retried_to_its_own_reader(club):
    room = club.sandbox.room
    send = room.send

    def closed_to_bob(post, memo):
        if getattr(post.to, "person", None) and post.to.person.id == "bob":
            raise Undeliverable("dm_closed")
        send(post, memo)

    club.say("alice", "challenge @bob warlords")
    room.send = closed_to_bob
    club.sandbox.say("bob", "/duel accept")
    room.send = send
    club.sandbox.incidents.clear()
    letter, _, _, _, error = club.say("maude", "mod outbox").text.splitlines()[2].split()
    assert error == "dm_closed"
    heard = club.say("maude", f"mod retry {letter}")
    assert club.say("bob", "hand", private=True).text in heard.to("bob")
    assert heard.public == f"maude put message {letter} back in the outbox."
    assert "No message" in club.refused("maude", f"mod retry {letter}")


def test_an_unreadable_letter_is_listed_without_its_body_and_kept(club):
    store(club, SetAside(league=club.league, id="01ab", at=club.now, error="DecodeError", letter="{secret"))
    heard = club.say("maude", "mod outbox")
    assert "DecodeError" in heard
    assert "secret" not in heard
    assert "cannot be read" in club.refused("maude", "mod retry 01ab")
    club.wait("30d")
    assert "No message" in club.say("maude", "mod outbox")
