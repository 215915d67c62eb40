"""A decision that fails on records from different moments has lost a race, and any other failure is a bug."""

import pytest

from engine.league.model.duels import Duel
from engine.storage.transaction import transact
from handlers.sandbox import HALL
from tests.support.club import Club


def test_a_duel_that_ends_between_two_of_a_moves_reads_refuses_the_move(monkeypatch):
    club = Club()
    duel = club.start("alice", "bob")
    get, rivals = club.store.get, [lambda: club.say("bob", f"yield {duel}")]

    def interrupted(keys):
        found = get(keys)
        if rivals and any(item.kind == "duel" for item in found.values()):
            rivals.pop()()
        return found

    monkeypatch.setattr(club.store, "get", interrupted)
    assert "is over" in club.send("alice", f"yield {duel}")
    assert club.duel(duel).ending.winner == 0


def test_a_failure_on_records_that_have_not_changed_is_raised_at_once():
    club, attempts = Club(), []
    key = club.duel(club.start("alice", "bob")).key

    def decide(transaction):
        attempts.append(transaction.records.item(key))
        raise ValueError("a bug")

    with pytest.raises(ValueError, match="a bug"):
        transact(club.sandbox.world, decide)
    assert len(attempts) == 1


def test_a_queued_duel_that_looks_just_before_its_last_obstacle_goes_is_woken_again(monkeypatch):
    club = Club()
    club.say("maude", "tournament create knockout")
    for name in ("alice", "bob"):
        club.say(name, "tournament join")
        club.say(name, "away")
    duel = club.duel(club.say("maude", "tournament start").duel)
    referee, commit = club.sandbox.referee, club.store.commit
    referee.handle(club.sandbox.room.request("alice", "/duel back", "undelivered", HALL, pressed=False))
    rivals = [lambda: referee.ring(duel.key)]

    def interrupted(writes):
        if rivals:
            rivals.pop()()
        commit(writes)

    monkeypatch.setattr(club.store, "commit", interrupted)
    assert "The duel begins" in club.say("bob", "back")


def test_alarms_that_do_not_fit_in_a_commit_are_left_to_the_sweep():
    club = Club()
    duels = [club.duel(club.say(f"player{number}", f"challenge @rival{number}").duel) for number in range(60)]

    def lapse_all(transaction):
        for key in (duel.key for duel in duels):
            duel = transaction.records.need(Duel, key)
            duel.alarm = duel.deadline = transaction.now

    transact(club.sandbox.world, lapse_all)
    assert club.wait(1).text.count("has lapsed") == len(duels)
