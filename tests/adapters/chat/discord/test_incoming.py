import json
import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from adapters.chat.payloads import Malformed
from adapters.chat.platform import Response, Webhook
from engine.text.people import Person, Place
from tests.adapters.chat.discord.cast import ALICE, ARENA, BOBBY
from tests.support.adapters import NOW, damaged, sample_webhook
from tests.support.discord import APPLICATION, CHANNEL, GUILD, THREAD, USERS

SIGNED_AT = 1_700_000_000
SIGNATURE = (
    "9ef52e0980512fc86504213828935ead2d8ad69632af84e31aae7c0a1593a04f"
    "81779d871c1d68240dce56038c60788e51e59a6c3f14c72a4183c785b1e8b70e"
)
reusing_the_bot = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


def ping(body=b'{"type":1}', signature=SIGNATURE, timestamp=str(SIGNED_AT), age=0):
    return Webhook({"x-signature-ed25519": signature, "x-signature-timestamp": timestamp}, body, SIGNED_AT + age)


@pytest.mark.parametrize("age", [-300, 0, 300])
def test_the_known_signature_passes_within_five_minutes(bot, age):
    assert bot.adapter.verify(ping(age=age))


@pytest.mark.parametrize(
    "webhook",
    [
        ping(body=b'{"type": 1}'),
        ping(signature="00" * 64),
        ping(signature="zz" * 64),
        ping(signature=SIGNATURE[:-2]),
        ping(timestamp=str(SIGNED_AT + 1)),
        ping(age=301),
        ping(age=-301),
        Webhook({}, b'{"type":1}', SIGNED_AT),
    ],
)
def test_a_changed_stale_or_unsigned_request_fails(bot, webhook):
    assert not bot.adapter.verify(webhook)


@reusing_the_bot
@given(signature=st.text(), timestamp=st.text() | st.just(str(SIGNED_AT)), body=st.binary())
def test_verifying_never_raises(bot, signature, timestamp, body):
    assert bot.adapter.verify(ping(body, signature, timestamp)) is False


@reusing_the_bot
@given(data=st.data())
def test_reading_raises_nothing_but_malformed(bot, discord, data):
    payload = json.loads(discord.say("alice", "challenge @bobby dragons", thread=THREAD).body)
    with suppress(Malformed):
        bot.read(discord.signed(json.dumps(data.draw(damaged(payload))).encode()))


def test_loading_the_adapter_does_not_load_pynacl():
    check = "import sys, adapters.chat.discord; sys.exit('nacl' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


def test_the_handshake_is_answered_in_json(bot):
    assert bot.adapter.parse(ping()) == Response(200, b'{"type":1}', "application/json")


@pytest.mark.parametrize(("kind", "data"), [(5, {"custom_id": "form"}), (2, {"name": "another"})])
def test_an_interaction_that_is_not_ours_is_ignored(bot, discord, kind, data):
    assert bot.read(discord.interaction("alice", kind, data)) == Response()


def test_a_challenge_is_read_whole_without_a_call_to_discord(bot, discord):
    request = bot.read(discord.say("alice", "challenge @bobby dragons clock=12h"))
    assert request.parts == ("challenge ", BOBBY, " dragons clock=12h")
    assert (request.sender, request.community, request.place, request.sent_at) == (ALICE, GUILD, ARENA, NOW)
    assert request.private
    assert discord.calls == []


@pytest.mark.parametrize("name", ["webhook-discord.json", "webhook-discord-ping.json"])
def test_the_sample_events_are_authentic(bot, name):
    assert bot.adapter.verify(sample_webhook(name))


def test_the_main_sample_event_is_a_challenge(bot):
    assert bot.adapter.parse(sample_webhook("webhook-discord.json")).parts == ("challenge ", BOBBY, " dragons")


def test_a_redelivery_keeps_its_key_and_a_retyped_command_gets_another(bot, discord):
    first, second = discord.say("alice", "yield"), discord.say("alice", "yield")
    assert bot.read(first).delivery == bot.read(first).delivery != bot.read(second).delivery


def test_a_dm_has_no_community_and_says_nothing_of_admins(bot, discord):
    request = bot.read(discord.say("maude", "status", private=True))
    assert (request.sender.name, request.community, request.place, request.is_admin) == ("maude", None, None, None)


def test_a_thread_is_a_place_within_its_channel(bot, discord):
    assert bot.read(discord.say("alice", "status", thread=THREAD)).place == Place("discord", GUILD, CHANNEL, THREAD)


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("punch", ("punch",)),
        ("/duel status", ("status",)),
        ("/Duel do punch", ("punch",)),
        ("/duel", ()),
        ("/duels", ("/duels",)),
        (f"<@{APPLICATION}> status", ("status",)),
        ("wolves heal <@!42>", ("wolves heal ", Person("discord", "42"))),
        ("create dragons Ember <a:fire:123>", ("create dragons Ember :fire:",)),
    ],
)
def test_do_passes_on_its_text(bot, discord, text, parts):
    assert bot.read(discord.run("alice", "do", {"text": text})).parts == parts


def test_options_are_read_in_our_order_however_they_were_filled_in(bot, discord):
    delivery = discord.run("alice", "challenge", {"more": "wolves", "opponent": USERS["bobby"]})
    assert bot.read(delivery).parts == ("challenge ", BOBBY, " wolves")


def test_role_play_goes_under_the_command_as_typed(bot, discord):
    roleplay = '**Ha!** " yield “now”'
    request = bot.read(discord.run("alice", "move", {"roleplay": roleplay, "move": "punch"}))
    assert request.parts == (f"move punch\n{roleplay}",)


def test_a_subcommand_that_is_no_longer_registered_still_works(bot, discord):
    assert bot.read(discord.run("alice", "ready", {"duel": "d7k2"})).parts == ("ready d7k2",)


def test_an_opponent_comes_with_their_nickname_and_whether_they_are_a_bot(bot, discord):
    resolved = {"users": {"7": {"id": "7", "username": "mee", "bot": True}}, "members": {"7": {"nick": "Robo"}}}
    options = [{"name": "challenge", "type": 1, "options": [{"name": "opponent", "type": 6, "value": "7"}]}]
    request = bot.read(discord.interaction("alice", 2, {"name": "duel", "options": options, "resolved": resolved}))
    assert request.parts[1] == Person("discord", "7", "Robo", "mee", is_bot=True)


@pytest.mark.parametrize(("bit", "is_admin"), [(3, True), (5, True), (40, True), (13, False)])
def test_those_who_manage_or_moderate_the_server_are_admins(bot, discord, bit, is_admin):
    member = {"user": {"id": "7"}, "permissions": str(1 << bit)}
    assert bot.read(discord.say("alice", "mod help", member=member)).is_admin is is_admin


@pytest.mark.parametrize(
    ("bits", "thread", "cannot_post"),
    [
        ((10, 11), False, False),
        ((10,), False, True),
        ((11,), False, True),
        ((10, 11), True, True),
        ((10, 38), True, False),
        ((3,), True, False),
    ],
)
def test_a_request_says_when_we_cannot_post_in_its_place(bot, discord, bits, thread, cannot_post):
    delivery = discord.say(
        "alice", "solo", thread=THREAD if thread else "", app_permissions=str(sum(1 << bit for bit in bits))
    )
    assert bot.read(delivery).cannot_post is cannot_post


@pytest.mark.parametrize("setting", ["public_key", "bot_token", "application_id", "api_url"])
def test_a_bad_setting_is_named_and_not_shown(bot, setting):
    with pytest.raises(ValueError, match=f"DUELBOT_DISCORD_{setting.upper()}") as error:
        bot.configured(**{setting: "Bot hunter2"})
    assert "hunter2" not in str(error.value)
