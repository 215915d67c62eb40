"""Discord's gateway."""

import json
import threading
from unittest import mock

import pytest

from adapters.chat.discord.greeting import Server
from adapters.chat.discord.permissions import ADMINISTRATOR, SEND_MESSAGES, VIEW_CHANNEL
from adapters.chat.payloads import decode
from engine.text.words import MINUTE
from tests.support.deployment import OnOneMachine, eventually
from tests.support.discord import APPLICATION, GUILD, KEY
from tests.support.discord_gateway import BOT_ROLE, guild
from tests.support.over_sockets import Listening

HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID_SESSION = 1, 2, 6, 7, 9
ENDPOINT = "https://old.example.org/hook"


@pytest.fixture
def listening():
    with Listening("discord") as listening:
        yield listening


@pytest.fixture
def discord(listening):
    return listening.stand_in


def test_what_was_sent_while_the_connection_was_down_comes_with_the_resume(listening, discord):
    listening.poll()
    discord.drop()
    discord.push(challenge := discord.say("alice", "challenge @bobby"))
    listening.poll_until(can_hear=False)
    assert listening.poll()
    eventually(lambda: discord.is_answered(challenge))
    assert ([each["path"] for each in discord.sent(RESUME)], len(discord.sent(IDENTIFY))) == (["/resume"], 1)


def test_a_resume_skips_nothing_that_is_unstored_and_what_it_replays_counts_once(listening, discord):
    listening.poll()
    handle, release = listening.referee.handle, threading.Event()
    listening.referee.handle = lambda request: (request.sender.name == "alice" and release.wait(), handle(request))[1]
    number = discord.push(challenge := discord.say("alice", "challenge @bobby"))
    listening.venue.say("carol", "help")
    discord.signal(op=RECONNECT, d=None)
    eventually(lambda: listening.poll() and discord.sent(RESUME))
    release.set()
    eventually(lambda: discord.is_answered(challenge))
    assert "begins" in listening.venue.say("bobby", "accept")
    assert discord.sent(RESUME)[0]["d"]["seq"] == number - 1


@pytest.mark.parametrize("frame", [{"op": RECONNECT, "d": None}, {"op": INVALID_SESSION, "d": True}])
def test_a_request_to_reconnect_is_resumed_and_is_no_outage(listening, discord, frame):
    listening.poll()
    discord.signal(**frame)
    eventually(lambda: (listening.poll(), discord.sent(RESUME))[1])
    assert "challenges" in listening.venue.say("alice", "challenge @bobby")
    assert (len(discord.sent(IDENTIFY)), listening.incidents) == (1, [])


@pytest.mark.parametrize("code", [None, 4007, 4009])
def test_a_session_that_is_over_is_begun_again_after_five_seconds(listening, discord, code):
    listening.poll()
    discord.connections[-1].close(code) if code else discord.signal(op=INVALID_SESSION, d=False)
    listening.poll_until(can_hear=False)
    assert (listening.poll(), listening.rest) == (False, 6)
    listening.wait(6)
    assert (listening.poll(), len(discord.sent(IDENTIFY)), discord.sent(RESUME)) == (True, 2, [])


def test_a_session_whose_own_address_is_dead_is_resumed_at_the_general_one(listening, discord):
    with mock.patch.object(type(discord), "resume_url", "ws://127.0.0.1:9"):
        listening.poll()
    discord.drop()
    listening.poll_until(can_hear=False)
    assert (listening.poll(), listening.poll(), len(discord.sent(RESUME))) == (False, True, 1)


def test_a_heartbeat_that_is_not_acknowledged_ends_the_connection_and_keeps_the_session(listening, discord):
    discord.heartbeat_interval = 100
    listening.poll_until(can_hear=True)
    eventually(lambda: any(beat["d"] == 1 for beat in discord.sent(HEARTBEAT)))
    discord.heartbeat_interval, discord.acknowledges_heartbeats = 10**10, False
    eventually(lambda: listening.poll() and discord.sent(RESUME))
    assert (len(discord.sent(IDENTIFY)), listening.incidents[-1].what) == (1, "cannot hear")


def test_a_heartbeat_is_sent_when_discord_asks_for_one(listening, discord):
    listening.poll()
    discord.signal(op=HEARTBEAT, d=None)
    assert eventually(lambda: discord.sent(HEARTBEAT))[0]["d"] == 1


@pytest.mark.parametrize(("code", "told"), [(4004, "DUELBOT_DISCORD_BOT_TOKEN"), (4011, "webhooks"), (4014, "4014")])
def test_a_fatal_close_is_explained_once_and_discord_is_left_alone(listening, discord, code, told):
    listening.poll()
    discord.connections[-1].close(code)
    listening.poll_until(can_hear=False)
    discord.calls.clear()
    listening.wait(2 * MINUTE)
    assert (listening.poll(), discord.calls, discord.sent(RESUME)) == (False, [], [])
    assert [told in each for each in listening.told] == [False, True]


def test_a_revoked_token_is_tried_once():
    with Listening("discord", DISCORD_BOT_TOKEN="revoked") as listening:
        assert (listening.poll(), listening.poll(), len(listening.stand_in.calls)) == (False, False, 1)
        listening.stand_in.rejected.remove("bad token")
    assert ["DUELBOT_DISCORD_BOT_TOKEN" in each for each in listening.told] == [True]


def test_the_days_last_identify_is_not_used(listening, discord):
    discord.identifies_left = 1
    assert (listening.poll(), listening.rest, discord.received) == (False, 90, [])


def test_an_endpoint_that_is_set_meanwhile_is_an_outage_until_it_is_removed(listening, discord):
    listening.poll()
    discord.endpoint = ENDPOINT
    listening.wait(MINUTE)
    assert (listening.poll(), "--remove-webhook" in listening.told[-1], discord.endpoint) == (False, True, ENDPOINT)
    discord.endpoint = None
    discord.signal(op=HEARTBEAT, d=None)
    listening.wait(MINUTE)
    assert listening.poll()


def test_with_the_public_key_an_endpoint_is_ours_and_the_gateway_is_used_only_without_one():
    with Listening("discord", DISCORD_PUBLIC_KEY=KEY.verify_key.encode().hex()) as listening:
        discord = listening.stand_in
        discord.faults.append((502, {}, b""))
        discord.endpoint = ENDPOINT
        for _ in range(2):
            assert (listening.poll(), discord.received) == (True, [])
            listening.wait(MINUTE)
        assert OnOneMachine.post(listening, discord.say("alice", "help"))[0] == 200
        discord.endpoint = None
        assert listening.poll()
        assert "challenges" in listening.venue.say("alice", "challenge @bobby")


def test_an_answer_that_meets_a_passing_fault_is_sent_again(listening, discord):
    listening.poll()
    discord.faults.append((502, {}, b""))
    assert listening.venue.say("alice", "help").to("alice")


def test_suggestions_and_forms_come_by_the_callback(listening, discord):
    listening.poll()
    user, _, _ = listening.venue.next_move(listening.venue.start())
    listening.venue.deliver(discord.start_typing(user, ""))
    listening.venue.deliver(discord.run("maude", "mod", {"form": True}))
    assert (bool(discord.choices), len(discord.forms)) == (True, 1)


def test_a_server_is_greeted_once_however_large_it_is(listening, discord):
    discord.guilds = [{"id": "5", "unavailable": True}, {"id": None}, guild(emojis=["x" * 2**21]), guild()]
    listening.poll()
    eventually(lambda: listening.items("community"))
    assert len([seen for seen in listening.venue.say("alice", "help").public if "Hello" in seen.text]) == 1


def channel(number, *overwrites, kind=0):
    given = [{"id": who, "allow": str(allow), "deny": str(deny)} for who, allow, deny in overwrites]
    return {"id": str(number), "type": kind, "position": number, "permission_overwrites": given}


CLOSED, OPENED = (GUILD, 0, SEND_MESSAGES), (BOT_ROLE, SEND_MESSAGES, 0)


@pytest.mark.parametrize(
    ("server", "greeted"),
    [
        (guild(channels=[channel(1), channel(2)], system_channel_id="2"), "2"),
        (guild(channels=[channel(3), channel(2), channel(1, kind=2)], system_channel_id=None), "2"),
        (guild(channels=[channel(1, CLOSED), channel(2)], system_channel_id="1"), "2"),
        (guild(channels=[channel(1, OPENED, CLOSED), channel(2)]), "1"),
        (guild(channels=[channel(1, (APPLICATION, 0, VIEW_CHANNEL), OPENED)]), None),
        (guild(channels=[channel(1, CLOSED)], roles=[{"id": BOT_ROLE, "permissions": str(ADMINISTRATOR)}]), "1"),
    ],
)
def test_the_greeting_goes_to_the_system_channel_or_the_first_where_the_bot_can_post(server, greeted):
    place = decode(json.dumps(server), Server).place_to_greet(APPLICATION)
    assert (place and place.channel) == greeted
