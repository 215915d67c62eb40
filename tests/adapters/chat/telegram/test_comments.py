"""Duels in the comments under a channel's post."""

import pytest

from tests.support.deployment import OnOneMachine


@pytest.fixture
def group():
    with OnOneMachine("telegram") as deployed:
        yield deployed["telegram"]


def threads_of_a_duel(group, answered):
    """Where the challenge, the start and the first move are posted."""
    telegram = group.stand_in
    challenge = group.deliver(telegram.write("alice", "/duel challenge @bobby", **telegram.replying_to(answered)))
    posts = [*challenge, *group.say("bobby", "accept"), *group.move(challenge.duel)]
    return [seen.thread for seen in posts]


def reply(telegram, user, earlier):
    return telegram.message(user, "Hear, hear", **telegram.replying_to(earlier))


@pytest.mark.parametrize("answers_a_comment", [False, True])
def test_a_duel_stays_in_the_comments_where_it_began(group, answers_a_comment):
    post = group.stand_in.forward_from_channel()
    answered = reply(group.stand_in, "bobby", post) if answers_a_comment else post
    assert threads_of_a_duel(group, answered) == [str(post["message_id"])] * 3


def test_a_duel_that_answers_a_member_does_not_keep_notifying_them(group):
    first = group.stand_in.message("carol", "Who dares?")
    assert threads_of_a_duel(group, first) == [""] * 3


def test_a_longer_chain_that_turns_out_to_be_no_comments_is_left_after_one_post(group):
    first = group.stand_in.message("carol", "Who dares?")
    assert threads_of_a_duel(group, reply(group.stand_in, "bobby", first)) == [str(first["message_id"]), "", ""]
