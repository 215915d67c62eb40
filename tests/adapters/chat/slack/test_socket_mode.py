"""Slack's Socket Mode."""

import hmac

import pytest

from adapters.chat.slack import socket_mode
from tests.support.deployment import OnOneMachine, eventually
from tests.support.over_sockets import Listening
from tests.support.stand_in import Delivery


@pytest.fixture
def listening():
    with Listening("slack") as listening:
        yield listening


def test_an_event_that_is_delivered_again_counts_once_and_is_acknowledged_each_time(listening):
    listening.poll()
    mention = listening.stand_in.mention("alice", "challenge @bobby")
    assert "challenges" in listening.venue.deliver(mention)
    listening.stand_in.push(mention)
    eventually(lambda: len(listening.stand_in.acknowledged) == 2)
    assert (listening.news(), len(listening.items("duel"))) == ([], 1)


def test_a_slash_command_is_answered_as_its_webhook_would_be(listening):
    listening.poll()
    with OnOneMachine("slack") as by_webhook:
        assert listening.venue.say("alice", "help a&b=ç+") == by_webhook["slack"].say("alice", "help a&b=ç+") != []


@pytest.mark.parametrize("reason", ["warning", "refresh_requested"])
def test_a_refresh_is_no_outage_and_the_old_connection_is_heard_until_it_closes(listening, reason):
    slack = listening.stand_in
    listening.poll()
    old = slack.disconnect(reason)
    assert (listening.poll(), listening.rest, listening.poll()) == (True, 0, True)
    late = slack.say("alice", "challenge @bobby")
    slack.push(late, old)
    eventually(lambda: slack.is_answered(late))
    slack.send(old, type="disconnect", reason="refresh_requested")
    old.close()
    assert "begins" in listening.venue.say("bobby", "accept")
    eventually(lambda: len(slack.connections) == 1)
    assert (listening.told, sum("connections.open" in call.path for call in slack.calls)) == (
        ["Connected to Slack."],
        2,
    )


def test_a_command_whose_connection_closes_under_it_is_acknowledged_on_the_next(listening):
    listening.poll()
    handle = listening.referee.handle
    listening.referee.handle = lambda it: (listening.stand_in.drop(), listening.poll(), listening.poll(), handle(it))[
        -1
    ]
    assert listening.venue.say("alice", "help").to("alice")


def test_a_quiet_connection_is_shown_to_work_by_its_pongs(listening, monkeypatch):
    monkeypatch.setattr(socket_mode, "PING_EVERY", 0.01)
    assert [listening.poll() for _ in range(3)] == [True] * 3


def test_socket_mode_that_is_turned_off_is_explained_once_and_picked_up_when_it_is_on_again(listening):
    listening.poll()
    listening.stand_in.socket_mode = False
    listening.stand_in.disconnect("link_disabled")
    assert [listening.poll() for _ in range(3)] == [False] * 3
    listening.stand_in.socket_mode = True
    assert listening.poll()
    assert ["Turn it on" in each for each in listening.told] == [False, True, False]


def test_a_refused_token_is_named_and_not_shown():
    with Listening("slack", SLACK_APP_TOKEN="xapp-revoked") as listening:
        assert (listening.poll(), listening.rest) == (False, 30)
    assert ("DUELBOT_SLACK_APP_TOKEN" in listening.told[0], "xapp-" in listening.told[0]) == (True, False)


def test_a_rate_limit_is_waited_out(listening):
    listening.stand_in.faults.append((429, {"Retry-After": "40"}, b""))
    assert (listening.poll(), listening.rest, listening.poll()) == (False, 40, True)


def test_another_program_with_the_same_app_is_pointed_out(listening):
    listening.stand_in.connections.append("another program's")
    listening.poll()
    assert "another connection" in listening.told[0]


def test_without_a_signing_secret_a_webhook_signed_with_an_empty_one_is_refused(listening):
    body, now = listening.stand_in.say("alice", "help").body, str(listening.now)
    signature = "v0=" + hmac.digest(b"", f"v0:{now}:".encode() + body, "sha256").hex()
    delivery = Delivery("slack", {"x-slack-request-timestamp": now, "x-slack-signature": signature}, body)
    assert OnOneMachine.post(listening, delivery)[0] == 401
