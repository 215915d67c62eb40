import base64
import json
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from adapters.chat.payloads import Malformed
from adapters.chat.platform import Webhook
from engine.text.people import Person, Place
from tests.adapters.chat.bridge.cast import ALICE, ANOTHER_ALICE, ARENA, BOBBY, NEWS
from tests.support.adapters import NOW, damaged, sample_webhook
from tests.support.bridge import SECRET
from tests.support.stand_in import Delivery

SIGNED_AT = 1_700_000_000
SIGNATURE = "v1,iAsHvXDBwkrS1CM8bThhJ65or7lX72hF4mZ6Y9XZXpA="
OTHER_SECRET = "whsec_" + base64.b64encode(b"x" * 64).decode()
reusing_the_bot = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


def known(signature=SIGNATURE, event_id="msg_1", timestamp=str(SIGNED_AT), body=b'{"type":"post.created"}', age=0):
    headers = {"webhook-id": event_id, "webhook-timestamp": timestamp, "webhook-signature": signature}
    return Webhook(headers, body, SIGNED_AT + age)


def reason(response):
    verdict = json.loads(response.body)
    assert (response.status, verdict["accepted"]) == (200, False)
    return verdict["reason"]


@pytest.mark.parametrize("webhook", [known(), known(age=300), known(age=-300), known(f"junk v1a,AA v1,AA {SIGNATURE}")])
def test_the_known_signature_passes_within_five_minutes_and_among_others(bot, webhook):
    assert bot.adapter.verify(webhook)


@pytest.mark.parametrize(
    "webhook",
    [
        known(body=b'{"type": "post.created"}'),
        known(event_id="msg_2"),
        known(timestamp=str(SIGNED_AT + 1)),
        known(age=301),
        known(age=-301),
        known(SIGNATURE.removeprefix("v1,")),
        known(SIGNATURE.replace("v1", "v2")),
        Webhook({}, b"{}", SIGNED_AT),
    ],
)
def test_a_changed_stale_or_unsigned_event_fails(bot, webhook):
    assert not bot.adapter.verify(webhook)


def test_an_event_id_cannot_hold_a_dot(bot, forum):
    assert not bot.verifies(Delivery("bridge", *forum.bridge.sign("a.b", {})))


def test_while_a_secret_is_being_replaced_either_one_works_in_both_directions(bot):
    assert not bot.configured(secret=OTHER_SECRET).verify(known())
    bot.adapter = bot.configured(secret=f"{OTHER_SECRET} {SECRET}")
    assert bot.adapter.verify(known())
    assert bot.post(ARENA, NEWS)


@reusing_the_bot
@given(st.text(), st.text() | st.just("msg_1"), st.text() | st.just(str(SIGNED_AT)))
def test_verifying_never_raises(bot, signature, event_id, timestamp):
    assert bot.adapter.verify(known(signature, event_id, timestamp)) is False


@reusing_the_bot
@given(data=st.data())
def test_reading_raises_nothing_but_malformed(bot, forum, data):
    event = json.loads(forum.say("alice", "challenge @bobby dragons").body)
    with suppress(Malformed):
        bot.read(forum.signed(json.dumps(data.draw(damaged(event))).encode()))


def test_the_sample_event_is_an_authentic_challenge(bot):
    webhook = sample_webhook("webhook-bridge.json")
    assert bot.adapter.verify(webhook)
    request = bot.adapter.parse(webhook)
    assert request.parts == ("challenge ", BOBBY, " dragons")
    assert (request.sender, request.community, request.place, request.sent_at) == (ALICE, "wings", ARENA, NOW)
    assert (request.private, request.is_admin) == (False, False)


def test_the_optional_fields_reach_the_engine(bot, forum):
    fields = {"place": {"channel": "arena", "thread": "9"}, "wordy": True, "replying_to": {"id": "7"}}
    request = bot.read(forum.say("maude", "challenge", **fields))
    assert (request.place, request.wordy, request.is_admin) == (Place("bridge", "wings", "arena", "9"), True, True)
    assert request.replying_to == Person("bridge", "wings/7", "7")


def test_a_redelivery_keeps_its_key_and_a_retyped_command_gets_another(bot, forum):
    first, second = forum.say("alice", "yield"), forum.say("alice", "yield")
    assert bot.read(first).delivery == bot.read(first).delivery != bot.read(second).delivery


def test_two_communities_share_neither_users_nor_event_ids(bot, forum):
    command = json.loads(forum.say("alice", "stats @alice").body)["data"]
    here, there = (
        bot.read(Delivery("bridge", *forum.bridge.sign("1", command | {"community": name})))
        for name in ("wings", "claws")
    )
    assert (here.sender, there.sender, there.parts[1]) == (ALICE, ANOTHER_ALICE, ANOTHER_ALICE)
    assert here.delivery != there.delivery


@pytest.mark.parametrize(("text", "parts"), [("/duel status", ("status",)), (" /DUEL ", ()), ("/duels", ("/duels",))])
def test_the_trigger_is_optional(bot, forum, text, parts):
    assert bot.read(forum.say("alice", text)).parts == parts


def test_a_mention_is_matched_whole(bot, forum):
    mentions = [{"text": "@bob", "user": {"id": "1"}}, {"text": "@bob smith", "user": {"id": "2"}}]
    parts = bot.read(forum.say("alice", "@bob smith,@bob. x@bob @bobcat @bob-2", mentions=mentions)).parts
    assert [getattr(part, "id", part) for part in parts] == ["wings/2", ",", "wings/1", ". x@bob @bobcat @bob-2"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"community": "wings/alice"}, "$.data.community"),
        ({"sender": {"id": 42}}, "$.data.sender.id"),
        ({"place": {}}, "channel"),
        ({"sender": {"id": "referee", "is_bot": True}}, "bot"),
    ],
)
def test_a_command_that_cannot_be_used_is_told_why(bot, forum, fields, cause):
    assert cause in reason(bot.read(forum.say("alice", "help", **fields)))


def test_another_version_of_the_contract_is_not_guessed_at(bot, forum):
    event = json.loads(forum.say("alice", "help").body) | {"version": 2}
    assert reason(bot.read(forum.signed(json.dumps(event).encode()))) == "`version` must be 1"


def test_our_own_event_sent_back_to_us_does_nothing(bot, forum):
    bot.post(ARENA, NEWS)
    (call,) = forum.calls
    assert reason(bot.read(Delivery("bridge", call.headers, call.body))) == "`type` must be `command`"


@pytest.mark.parametrize(
    ("setting", "value"),
    [("secret", "hunter2"), ("secret", "whsec_hunter2"), ("secret", f"{SECRET} hunter2"), ("callback_url", "hunter2")],
)
def test_a_bad_setting_is_named_and_not_shown(bot, setting, value):
    with pytest.raises(ValueError, match=f"DUELBOT_BRIDGE_{setting.upper()}") as error:
        bot.configured(**{setting: value})
    assert "hunter2" not in str(error.value)
