"""The poller under faults. tests/synapse has it on a real homeserver."""

import json

import pytest

from adapters.chat.matrix.polling import MatrixPoller
from adapters.chat.platform import Response
from tests.support.matrix import ARENA, error

POSITION = ("", "duelbot.position")


@pytest.fixture
def poller(bot):
    bot.told = []
    bot.stand_in.notes[POSITION] = {"since": "s1"}
    return MatrixPoller(bot.adapter.settings, lambda: bot.now, bot.told.append)


def test_its_position_moves_only_once_every_event_is_taken(bot, poller):
    server, statuses, heard = bot.stand_in, [200, 503, 200, 200], []
    timeline = {"events": [server.message("alice", word) for word in ("one", "two")]}
    server.syncs["s1"] = {"next_batch": "s2", "rooms": {"join": {ARENA: {"timeline": timeline}}}}

    def deliver(_, body):
        heard.append(json.loads(body)["events"][0]["content"]["body"])
        return Response(statuses.pop(0))

    poller.poll(deliver)
    assert (poller.can_hear, server.notes[POSITION]) == (False, {"since": "s1"})
    poller.poll(deliver)
    assert (poller.can_hear, server.notes[POSITION], heard) == (True, {"since": "s2"}, ["one", "two"] * 2)


def test_it_waits_as_long_as_it_is_asked_to_and_tells_the_operator_of_a_bad_token_once(bot, poller):
    bot.stand_in.faults += [error(429, "M_LIMIT_EXCEEDED", retry_after_ms=40_000), *[error(401, "M_UNKNOWN_TOKEN")] * 2]
    rests = [poller.poll(None) for _ in range(3)]
    assert (rests[0], poller.can_hear, sum("DUELBOT_MATRIX_TOKEN" in told for told in bot.told)) == (40, False, 1)
