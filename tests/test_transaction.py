"""A decision that fails on records from different moments has lost a race, and any other failure is a bug."""

import pytest

from engine.transaction import transact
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
        attempts.append(transaction.books.item(key))
        raise ValueError("a bug")

    with pytest.raises(ValueError, match="a bug"):
        transact(club.sandbox.world, decide)
    assert len(attempts) == 1
