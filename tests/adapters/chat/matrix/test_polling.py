"""The poller under faults. tests/synapse has it on a real homeserver."""

import json

import pytest

from adapters.chat.matrix.incoming import JOIN_WITHIN
from adapters.chat.matrix.polling import MatrixPoller
from adapters.chat.platform import Response, Webhook
from engine.ports.chat import TryLater
from tests.support.matrix import ARENA, BOT, USERS, error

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


@pytest.mark.parametrize("dated", [{}, {"origin_server_ts": 1000}], ids=["undated", "sent long ago"])
@pytest.mark.parametrize(("fails_for", "membership"), [(0, "join"), (JOIN_WITHIN, "invite")])
def test_an_invitation_is_tried_for_a_while_from_when_it_is_first_read(bot, poller, dated, fails_for, membership):
    server, room = bot.stand_in, bot.stand_in.make_room("!new", USERS["alice"])
    invitation = server.event("alice", "m.room.member", {"membership": "invite"}, room, state_key=BOT)
    stripped = {name: invitation[name] for name in ("type", "sender", "state_key", "content")} | dated
    server.syncs["s1"] = {"next_batch": "s2", "rooms": {"invite": {room: {"invite_state": {"events": [stripped]}}}}}
    faults = [error(502, "M_UNKNOWN")] * (2 if fails_for else 1)

    def deliver(headers, body):
        server.faults += [faults.pop()] if faults else []
        try:
            poller.platform.parse(*poller.platform.unpack(Webhook(headers, body, bot.now)).webhooks)
        except TryLater:
            return Response(503)
        return Response()

    poller.poll(deliver)
    bot.now += fails_for
    poller.poll(deliver)
    assert (server.rooms[room]["m.room.member", BOT]["membership"], poller.can_hear) == (membership, True)
