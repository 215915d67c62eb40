import json
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from adapters.chat.payloads import Malformed
from adapters.chat.platform import Response, Webhook
from engine.ports.chat import Request
from tests.adapters.chat.telegram.vocabulary import NOW, connected, handle, read, webhook
from tests.support.paths import ROOT
from tests.support.telegram import SECRET

HEADER = "x-telegram-bot-api-secret-token"
EVENTS = ROOT / "events"

with_one_bot = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


def test_a_webhook_with_our_secret_is_authentic(telegram, bot):
    assert bot.verify(webhook(telegram.say("alice", "status")))


@pytest.mark.parametrize("headers", [{}, {HEADER: ""}, {HEADER: SECRET + "x"}, {HEADER: "é\ud800"}])
def test_a_webhook_without_our_secret_is_refused(bot, headers):
    assert not bot.verify(Webhook(headers, b"{}", NOW))


@pytest.mark.parametrize("headers", [{}, {HEADER: ""}, {HEADER: SECRET}])
def test_with_no_secret_set_every_webhook_is_refused(telegram, headers):
    assert not connected(telegram, webhook_secret="").verify(Webhook(headers, b"{}", NOW))


@pytest.mark.parametrize("setting", ["bot_token", "bot_username", "webhook_secret", "api_url"])
def test_a_bad_setting_is_named_and_not_shown(telegram, setting):
    with pytest.raises(ValueError, match=f"DUELBOT_TELEGRAM_{setting.upper()} must be") as fault:
        connected(telegram, **{setting: "hunter two"})
    assert "hunter" not in str(fault.value)


def test_the_username_can_be_set_with_its_at_sign(telegram):
    bot = connected(telegram, bot_username="@refbot")
    assert read(bot, telegram.write("alice", "/duel@RefBot status")).parts == ("status",)


def test_a_redelivery_has_the_same_id_and_a_repeat_or_another_bot_has_not(telegram, bot):
    delivery = telegram.say("alice", "punch")
    first = read(bot, delivery).delivery
    assert read(bot, delivery).delivery == first
    assert read(bot, telegram.say("alice", "punch")).delivery != first
    assert read(connected(telegram, bot_token="5:other"), delivery).delivery != first


@pytest.mark.parametrize("payload", [{}, {"chat_member": {}}, {"poll": {"id": "1"}}, {"yet_to_be_invented": 1}])
def test_an_update_that_we_do_not_use_is_acknowledged(telegram, bot, payload):
    assert read(bot, telegram.deliver(**payload)) == Response(200)


@pytest.mark.parametrize("body", [b"", b"[]", b"{}", b"\xff", b"[" * 99, b'{"update_id": 1, "message": 2}'])
def test_what_is_no_update_is_malformed(bot, body):
    with pytest.raises(Malformed):
        bot.parse(Webhook({}, body, NOW))


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("webhook-telegram.json", ("challenge ", handle("bobby"), " dragons")),
        ("webhook-telegram-press.json", ("accept",)),
    ],
)
def test_a_sample_event_is_an_authentic_command(bot, name, parts):
    event = json.loads((EVENTS / name).read_text())
    sample = Webhook(event["headers"], event["body"].encode(), NOW)
    assert bot.verify(sample)
    assert bot.parse(sample).parts == parts


@with_one_bot
@given(secret=st.text(st.characters()), body=st.binary().filter(lambda body: b"update_id" not in body))
def test_noise_is_neither_authentic_nor_an_update(bot, secret, body):
    noise = Webhook({HEADER: secret}, body, NOW)
    assert bot.verify(noise) is False
    with pytest.raises(Malformed):
        bot.parse(noise)


entities = st.fixed_dictionaries(
    {
        "type": st.sampled_from(["bot_command", "mention", "text_mention", "blockquote"]),
        "offset": st.integers(-2, 20) | st.integers(),
        "length": st.integers(-2, 20) | st.integers(),
    },
    optional={"user": st.just({"id": 5})},
)
texts = st.lists(st.sampled_from(["/duel", "@RefBot", "@bob", " ", "\n", "🔥", "/"]) | st.text(max_size=3)).map("".join)
damage = st.dictionaries(
    st.sampled_from(["from", "chat", "sender_chat", "reply_to_message", "message_thread_id", "date", "caption"]),
    st.sampled_from([None, 0, "", [], {}, {"id": 1, "type": "channel"}]),
    max_size=1,
)


@settings(with_one_bot, max_examples=300)
@given(text=texts, marked=st.lists(entities, max_size=4), private=st.booleans(), damage=damage)
def test_any_message_is_read_or_ignored_or_malformed(telegram, bot, text, marked, private, damage):
    with suppress(Malformed):
        outcome = read(bot, telegram.write("alice", text, private=private, entities=marked, **damage))
        assert outcome == Response() or (isinstance(outcome, Request) and "" not in outcome.parts)
