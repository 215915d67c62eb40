"""Telegram gives a mention as a bare handle, and handles change hands."""

import pytest

from engine.rules.registry import GAMES
from tests.support.deployment import OnOneMachine


@pytest.mark.parametrize("answer", ["accept", "accept {duel}"])
def test_a_challenge_reaches_a_player_whose_handle_was_someone_elses_for_a_while(answer):
    with OnOneMachine("telegram") as deployed:
        group = deployed["telegram"]
        group.say("bobby", "status")
        borrowed = group.stand_in.message("carol", "/duel status")
        borrowed["from"]["username"] = "bobby"
        group.deliver(group.stand_in.deliver("carol", message=borrowed))
        group.say("carol", "status")
        duel = group.say("alice", "challenge @bobby").duel
        assert "begins" not in group.say("carol", answer.format(duel=duel))
        assert "begins" in group.say("bobby", answer.format(duel=duel))


def test_a_mod_cannot_ban_by_a_handle_that_its_last_holder_has_given_up():
    with OnOneMachine("telegram") as deployed:
        group = deployed["telegram"]
        borrowed = group.stand_in.message("carol", "/duel status")
        borrowed["from"]["username"] = "bobby"
        group.deliver(group.stand_in.deliver("carol", message=borrowed))
        assert "do not know who goes by" in group.say("maude", "mod ban @bobby")
        group.say("alice", "status")
        assert "banned alice" in group.say("maude", "mod ban @alice")


@pytest.mark.parametrize("first_to_speak", ["carol", "bobby"])
def test_a_challenge_passes_over_whoever_has_given_up_the_handle(first_to_speak):
    with OnOneMachine("telegram") as deployed:
        group = deployed["telegram"]
        borrowed = group.stand_in.message("carol", "/duel status")
        borrowed["from"]["username"] = "bobby"
        group.deliver(group.stand_in.deliver("carol", message=borrowed))
        assert "has not played" in group.say("alice", "stats @bobby")
        duel = group.say("alice", "challenge @bobby").duel
        group.say(first_to_speak, "status")
        assert "begins" not in group.say("carol", f"accept {duel}")
        assert "begins" in group.say("bobby", "accept")


def test_no_more_challenges_wait_for_a_handle_than_its_holder_can_be_given_at_once():
    with OnOneMachine("telegram") as deployed:
        group = deployed["telegram"]
        for name in ("alice", "carol"):
            for game in GAMES[:5]:
                assert "challenges bobby" in group.say(name, f"challenge @bobby {game}")
        assert "which is the limit" in group.say("maude", "challenge @bobby")
        group.say("bobby", "status")
        assert "challenges" in group.say("maude", "challenge @bobby")
