"""A command that changes something heeds its mentions, and one that only answers lets them pass."""

import pytest
from msgspec.structs import replace

from engine.text.plain import plain_text
from tests.support.deployment import OnOneMachine


@pytest.mark.parametrize(
    "command", ["away @bob", "retire @bob", "use Ash @bob", "link @bob", "mod set mutes=platform @bob"]
)
def test_nothing_is_done_to_the_sender_that_they_meant_for_another(club, command):
    club.say("maude", "create dragons Ash")
    club.say("maude", "create dragons Reef")
    assert "cannot do that for or to bob" in club.refused("maude", command)


@pytest.mark.parametrize(("name", "verb"), [("bob", "accept"), ("bob", "decline"), ("alice", "cancel")])
def test_the_only_challenge_is_not_answered_in_place_of_one_with_someone_else(club, name, verb):
    duel = club.say("alice", "challenge @bob").duel
    assert f"carol is not in duel {duel}" in club.refused(name, f"{verb} @carol")
    club.say(name, f"{verb} @{'alice' if name == 'bob' else 'bob'}")


@pytest.mark.parametrize("verb", ["rest", "yield"])
def test_a_move_can_mention_the_opponent_and_nobody_else(club, verb):
    duel = club.start("alice", "bob")
    (mover,) = club.awaited(duel)
    assert "carol is not in duel" in club.refused(mover, f"{verb} @carol")
    club.say(mover, f"{verb} @{'alice' if mover == 'bob' else 'bob'}")


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("dave", "standings @carol"),
        ("alice", "hand @carol"),
        ("maude", "mod duels @carol"),
        ("alice", "away @alice"),
        ("alice", "report @carol is rude"),
        ("maude", "mod extend {duel} 1h @bob"),
    ],
)
def test_a_mention_that_can_do_no_harm_is_let_pass(club, name, command):
    club.say(name, command.format(duel=club.start("alice", "bob", "warlords")))


def test_a_move_in_practice_can_mention_the_bot(club):
    club.say("alice", "solo")
    club.say("alice", "rest @duelbot")


def test_on_a_forum_a_mention_in_the_padding_is_padding():
    with OnOneMachine("discourse") as deployed:
        forum = deployed["discourse"]
        forum.say("alice", "challenge @bobby")
        assert "carol is not in duel" in forum.say("bobby", "accept @carol with great pleasure")
        assert "begins" in forum.say("bobby", "accept and let @carol watch")


def test_a_report_can_speak_of_a_league(club):
    club.say("alice", f"report bob says this league = rubbish league={club.league}")
    assert "“bob says this league = rubbish”" in club.say("maude", "mod reports", private=True)


def test_a_report_that_speaks_of_a_league_is_not_sent_to_a_guessed_one(club):
    club.say("alice", "help")
    club.say("alice", "help", community="other")
    request = club.sandbox.room.request("alice", "/duel report this league = rubbish", "one", None, pressed=False)
    outcome = club.sandbox.referee.handle(replace(request, community=None))
    assert "several leagues" in plain_text(outcome.answer.blocks)
