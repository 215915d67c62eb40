"""What Discord's gateway and Slack's Socket Mode promise alike."""

import logging
import threading
from unittest import mock

import pytest

from adapters.chat import sockets
from engine.ports.store import Unavailable
from engine.text.words import HOUR, MINUTE
from tests.support.deployment import eventually
from tests.support.over_sockets import SOCKET_STAND_INS, Listening


@pytest.fixture(params=SOCKET_STAND_INS)
def listening(request):
    with Listening(request.param) as listening:
        assert listening.poll()
        yield listening


def failing_store(listening):
    """It can still note an outage."""
    commit = listening.store.commit

    def fussy(writes):
        if "receipt#" in repr(writes):
            raise Unavailable("locked")
        return commit(writes)

    return mock.patch.object(listening.store, "commit", fussy)


def test_a_command_is_answered_only_once_it_is_stored_and_the_wait_is_an_outage(listening):
    challenge = listening.stand_in.say("alice", "challenge @bobby")
    with failing_store(listening):
        listening.stand_in.push(challenge)
        listening.poll_until(can_hear=False)
        assert not listening.stand_in.is_answered(challenge)
    listening.poll_until(can_hear=True)
    eventually(lambda: listening.stand_in.is_answered(challenge))
    assert (len(listening.items("duel")), bool(listening.news().to("alice"))) == (1, True)


def test_a_command_that_is_never_stored_is_never_answered(listening, monkeypatch):
    monkeypatch.setattr(sockets, "RETRY_AFTER", (0, 0.2))
    challenge = listening.stand_in.say("alice", "challenge @bobby")
    with failing_store(listening):
        listening.stand_in.push(challenge)
        listening.poll_until(can_hear=False)
        listening.poll_until(can_hear=True)
    assert listening.venue.say("alice", "help")
    assert (listening.stand_in.is_answered(challenge), listening.items("duel")) == (False, [])


def test_a_slow_command_holds_up_no_other_member(listening):
    handle, release = listening.referee.handle, threading.Event()
    slow = listening.stand_in.say("carol", "rules")
    listening.referee.handle = lambda request: ("rules" in request.parts and release.wait(), handle(request))[1]
    listening.stand_in.push(slow)
    assert "challenges" in listening.venue.say("alice", "challenge @bobby")
    assert not listening.stand_in.is_answered(slow)
    release.set()
    eventually(lambda: listening.stand_in.is_answered(slow))


def test_one_members_commands_keep_their_order(listening):
    handle, handled, overtaken = listening.referee.handle, [], threading.Event()

    def slow_at_first(request):
        overtaken.wait(0.1) if "rules" in request.parts else overtaken.set()
        handled.append(request.parts)
        return handle(request)

    listening.referee.handle = slow_at_first
    listening.stand_in.push(listening.stand_in.say("alice", "rules"))
    listening.venue.say("alice", "help")
    assert handled == [("rules",), ("help",)]


def test_a_command_that_keeps_crashing_gets_an_apology(listening):
    listening.referee.handle = lambda _: 1 / 0
    assert "a fault of my own" in listening.venue.say("alice", "help")


@pytest.mark.parametrize("frame", ["not JSON", "[]", '{"op": "x", "type": 7}', '{"op": 99, "type": "new"}'])
def test_an_unreadable_frame_holds_up_nothing(listening, frame):
    listening.stand_in.connections[-1].send(frame)
    assert "challenges" in listening.venue.say("alice", "challenge @bobby")


def test_nobody_is_forfeited_while_the_socket_is_down_and_the_clock_runs_once_it_is_back(listening):
    duel = listening.venue.start("clock=10m")
    listening.stand_in.drop()
    rests = []
    with mock.patch.object(sockets, "connect", side_effect=ConnectionRefusedError):
        for _ in range(30):
            assert not listening.poll()
            rests.append(listening.rest)
            listening.wait(MINUTE)
    assert (rests[:8], rests[-1]) == ([0, 0.5, 1, 2, 4, 8, 16, 30], 30)
    assert (listening.poll(), listening.duel(duel).ending) == (True, None)
    assert ["cannot be reached" in each for each in listening.told] == [False, True, False]
    assert "ran out of time" in listening.venue.wait(HOUR)


def test_no_token_or_command_reaches_a_log(listening, caplog):
    caplog.set_level(logging.DEBUG)
    listening.stand_in.drop()
    listening.poll(), listening.poll()
    listening.venue.say("alice", "say a-secret-word")
    secrets = [value for name, value in listening.settings.items() if name.endswith("TOKEN")]
    assert [each for each in (*secrets, "ticket", "a-secret-word") if each in caplog.text] == []
