"""`say` adds to a duel's story, and changes nothing else."""

import json

import pytest

from engine.bouts.verification import verify
from engine.commands import say
from engine.ports.store import Put


def test_it_is_told_out_of_turn_and_touches_no_clock_die_or_mark(club):
    duel = club.start("alice", "bob", "wolves")
    before = club.duel(duel)
    club.wait("1h")
    heard = club.say("bob", 'say "Yield," growls @alice\'s foe. clock=1h\nattack')
    after = club.duel(duel)
    assert '"Yield," growls @alice\'s foe. clock=1h' in heard.public
    assert not heard.pings
    assert [getattr(after, field) for field in ("deadline", "alarm", "steps", "mark", "state")] == [
        getattr(before, field) for field in ("deadline", "alarm", "steps", "mark", "state")
    ]
    assert not club.press("alice", heard, "Attack").refused


def test_it_is_in_the_log_and_in_a_record_that_verifies(club):
    duel = club.start("alice", "bob", "wolves")
    club.say("alice", "attack")
    club.say("alice", "say The dice have spoken.")
    club.say("bob", "yield")
    club.say("bob", f"say {duel} He limps away.")
    logged = club.say("carol", f"log {duel}")
    assert logged.text.index("The dice have spoken.") < logged.text.index("He limps away.")
    (record,) = logged.files
    assert json.loads(record.text)["remarks"] == [
        {"after": 1, "by": 0, "say": "The dice have spoken."},
        {"after": 2, "by": 1, "say": "He limps away."},
    ]
    assert verify(record.text).state.result.winner == 0


def test_the_story_closes_three_days_after_the_end(club):
    club.start("alice", "bob")
    club.say("bob", "yield")
    club.wait("3d")
    club.say("bob", "say Just in time.")
    club.wait(1)
    assert "closed" in club.refused("alice", "say Too late.")


def test_a_player_can_add_only_so_much(club, monkeypatch):
    monkeypatch.setattr(say, "MOST_IN_A_DUEL", 4)
    duel = club.start("alice", "bob", "wolves")
    club.move(duel)
    for _ in range(3):
        club.say("alice", "say More.")
    assert "3 times after each move" in club.refused("alice", "say More.")
    club.say("bob", "say My share is my own.")
    club.move(duel)
    club.say("alice", "say More.")
    assert "limit" in club.refused("alice", "say More.")


def test_only_its_players_can_add_and_only_once_it_has_started(club):
    duel = club.say("alice", "challenge @bob").duel
    club.refused("alice", f"say {duel} Early.")
    club.say("bob", "accept")
    club.refused("carol", f"say {duel} Mine too.")
    club.refused("alice", "say")
    club.say("maude", "mod ban @alice")
    club.refused("alice", "say Banned.")


@pytest.mark.parametrize("removal", ["redact {duel}", 'redact "secret" confirm=yes', "erase @alice confirm=yes"])
def test_a_mod_can_remove_it_and_the_words_of_a_challenge(club, removal):
    duel = club.start("alice", "bob", 'wolves "A secret taunt"')
    club.say("alice", "say A secret word.")
    club.say("bob", "yield")
    club.say("maude", f"mod {removal.format(duel=duel)}")
    assert not any("secret" in body for body in club.records().values())


def test_a_move_that_a_league_calls_say_is_still_a_move(club):
    duel = club.start("alice", "bob", "wolves")
    stored = club.duel(duel)
    stored.house_rules = {"names.attack": "say"}
    club.store.commit([Put(stored.to_item("renamed"), club.store.get([stored.key])[stored.key].version)])
    club.say("alice", 'say "Die."')
    assert club.duel(duel).steps == 1
