import json

import pytest

from engine.bouts.verification import verify
from tests.support.club import Club
from tests.support.stakes import gold


@pytest.fixture
def club():
    club = Club()
    club.say("maude", "mod rule angels critical.needs=7")  # so that no lucky blow ends a duel early
    club.say("maude", "mod appoint @rita referee")
    club.say("alice", "create angels Stella spd=14 life=300")
    club.say("bob", "create angels Nova life=300")
    return club


@pytest.fixture
def duel(club):
    return club.start("alice", "bob", "angels")


def styles(club, duel):
    """End the duel, verify its record, and return each step's move and style."""
    club.say("bob", "yield")
    (record,) = club.say("bob", f"log {duel}").files
    verify(record.text)
    return [(step["move"], step.get("style")) for step in json.loads(record.text)["steps"][:-1]]


def test_style_goes_to_the_attack_that_waits_for_its_answer(club, duel):
    for deus, move in [("alice", "attack"), ("bob", "defend")]:
        club.say(deus, move)
    declared = club.say("bob", 'attack "Nova somersaults."')
    deadline = club.duel(duel).deadline
    club.wait("1h")
    assert "5 style points to Nova's waiting attack" in club.say("rita", "angels style @bob 5").public
    assert "with +5 for style" in club.say("alice", "status")
    assert club.duel(duel).deadline == deadline
    assert "+ style 5" in club.press("alice", declared, "Dodge")
    assert styles(club, duel) == [("attack", None), ("defend", None), ("attack", 5), ("dodge", None)]


def test_otherwise_it_goes_to_that_players_next_attack_and_only_that_one(club, duel):
    club.say("alice", "attack")
    assert "Nova's next attack" in club.say("rita", "angels style @bob 7").public
    assert "style" not in club.say("bob", "defend")
    club.say("bob", "attack")
    assert "+ style 7" in club.say("alice", "defend")
    for deus, move in [("alice", "attack"), ("bob", "defend"), ("bob", "attack")]:
        club.say(deus, move)
    assert [style for _, style in styles(club, duel)] == [None, None, 7, None, None, None, None]


def test_a_grab_and_an_attack_in_a_hold_take_style(club, duel):
    club.say("rita", "angels style @alice 3")
    club.say("alice", "grab")
    club.say("bob", "defend")
    club.say("rita", "angels style @bob 4")
    assert "+ style 4" in club.say("bob", "attack")
    assert styles(club, duel) == [("grab", 3), ("defend", None), ("attack", 4)]


@pytest.mark.parametrize(("second", "kept"), [(9, 9), (0, None)])
def test_a_second_award_for_one_attack_replaces_the_first(club, duel, second, kept):
    club.say("rita", "angels style @alice 3")
    club.say("alice", "attack")
    club.say("rita", f"angels style {duel} @alice points={second}")
    assert styles(club, duel) == [("attack", kept)]


def test_an_award_that_loses_a_race_with_the_answer_goes_to_the_next_attack(club, duel):
    club.say("alice", "attack")
    commit = club.store.commit

    def after_the_answer(writes):
        club.store.commit = commit
        club.say("bob", "defend")
        commit(writes)

    club.store.commit = after_the_answer
    assert "Stella's next attack" in club.say("rita", "angels style @alice 5")
    assert styles(club, duel) == [("attack", None), ("defend", None)]


@pytest.mark.parametrize(
    ("sender", "command", "cause"),
    [
        ("alice", "style @alice 5", "appointed referee"),
        ("alice", "overrule {duel} @alice", "appointed referee"),
        ("rita", "style @alice", "the points"),
        ("rita", "style @alice 51", "from 0 to 50"),
        ("rita", "style @alice -1", "from 0 to 50"),
        ("rita", "style @maude 5", "no running duel"),
        ("rita", "style @maude 5 {duel}", "not in duel"),
        ("rita", "overrule @alice", "duel's id"),
        ("rita", "overrule {duel}", "angels overrule <id>"),
        ("rita", "overrule {duel} loser=bob", "angels overrule <id>"),
    ],
)
def test_what_a_referee_is_refused(club, duel, sender, command, cause):
    assert cause in club.refused(sender, "angels " + command.format(duel=duel))


@pytest.mark.parametrize("command", ["style @alice 5 {}", "overrule {} @alice"])
def test_a_referee_rules_neither_on_their_own_duel_nor_on_another_game(club, command):
    own, other = club.start("alice", "rita", "angels"), club.start("alice", "bob", "zoids")
    assert "yourself" in club.refused("rita", "angels " + command.format(own))
    assert "rules only on Angels" in club.refused("rita", "angels " + command.format(other))


@pytest.mark.parametrize(
    ("verdict", "told", "left"), [("@bob", "bob wins", 450), ("draw", "a draw", 450), ("void", "void", 500)]
)
def test_a_referee_overrules_a_running_duel(club, duel, verdict, told, left):
    heard = club.say("rita", f'angels overrule {duel} {verdict} "An illegal part."')
    assert told in heard.public
    assert "A human referee's ruling: “An illegal part.”" in club.say("alice", f"status {duel}")
    assert gold(club, "alice", "angels") == left
    assert f"rita ended duel {duel}" in club.say("maude", "mod log")


def test_a_referee_overrules_a_finished_duel_after_a_preview(club, duel):
    club.say("bob", "yield")
    assert "angels overrule <id>" in club.refused("rita", f"angels overrule {duel} @bob")
    preview = club.say("rita", f'angels overrule {duel} @bob "A misclick."')
    assert club.press("bob", preview, "Yes, reverse it").refused
    assert "bob wins" in club.press("rita", preview, "Yes, reverse it").public
    assert "A human referee's reversal" in club.say("alice", f"status {duel}")


def test_a_referee_can_void_a_challenge_and_the_word_in_a_reason_voids_nothing(club, duel):
    assert "it is a draw" in club.say("rita", f"angels overrule {duel} draw the last move was void")
    challenge = club.say("alice", "challenge @bob angels").duel
    assert "it is void" in club.say("rita", f"angels overrule {challenge} void")


def test_style_can_be_given_in_a_plain_sentence(club, duel):
    assert "gives 5 style points to Stella" in club.say("rita", "angels style 5 points to @alice")
