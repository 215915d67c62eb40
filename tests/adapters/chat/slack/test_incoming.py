import json
from contextlib import suppress
from urllib.parse import parse_qs, urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from adapters.chat.payloads import Malformed
from adapters.chat.platform import Response, Webhook
from engine.ports.chat import Request
from engine.text.messages import Button, line, message
from engine.text.people import Person, Place
from tests.adapters.chat.slack.workspace import ALICE, ARENA, BOBBY, NOW, Workspace
from tests.support.slack import BOT, CHANNEL, TEAM

CARD = message(line("Your move."), buttons=[Button("Punch", "punch d7k2 t3")])
ME = f"<@{BOT}>"


def direct(slack, text, **fields):
    return slack.parsed(slack.event("alice", text, type="message", channel="D0ALICE", channel_type="im", **fields))


def test_a_slash_command_is_private_and_calls_nothing(slack):
    request = slack.parsed(slack.say("alice", "challenge @bobby dragons"))
    assert request.parts == ("challenge ", Person("slack", BOBBY.id, handle="bobby"), " dragons")
    assert request.sender == Person("slack", ALICE.id, handle="alice")
    assert (request.community, request.place, request.private, request.sent_at) == (TEAM, ARENA, True, NOW)
    assert slack.calls == []


@pytest.mark.parametrize(
    ("sent", "typed"),
    [
        ("challenge @bob", "challenge @bob"),
        ("/duel status", "status"),
        ("`/duel status`", "status"),
        ("/duel\n`status`\n`a roar`", "status\n`a roar`"),
        ("/duellist", "/duellist"),
        ("a &lt;@U0BOBBY&gt; &amp;lt; b", "a <@U0BOBBY> &lt; b"),
        ("a <b> & c", "a <b> & c"),
        ("<!here> <!subteam^S1|@mods> <#C1|arena> <#C1>", "@here @mods #arena #C1"),
        ("<http://sky.wing|sky.wing> <https://x.y/?a&amp;b> <mailto:a@b.c|a@b.c>", "sky.wing https://x.y/?a&b a@b.c"),
        ("punch\u00a0“it’s over” :fire:", "punch\u00a0“it’s over” :fire:"),
    ],
)
def test_slacks_markup_is_undone_once(slack, sent, typed):
    assert slack.parsed(slack.slash("alice", sent)).parts == (typed,)


def test_a_bare_trigger_has_no_parts(slack):
    requests = [slack.parsed(slack.slash("alice", "")), slack.parsed(slack.event("alice", ME)), direct(slack, "/duel")]
    assert [request.parts for request in requests] == [(), (), ()]


def test_no_duel_starts_in_a_conversation_between_people(slack):
    assert slack.parsed(slack.slash("alice", "help", channel_id="D0OTHERS")).place is None
    assert slack.parsed(slack.slash("alice", "help", channel_name="mpdm-alice--bobby--carol-1")).cannot_post


def test_a_mention_is_public_and_keeps_its_thread(slack):
    request = slack.parsed(slack.mention("alice", "punch", thread_ts="1515449522.000010"))
    assert request.place == Place("slack", TEAM, CHANNEL, "1515449522.000010")
    assert (request.parts, request.private, request.inline) == (("punch",), False, 0)


@pytest.mark.parametrize(
    ("text", "command"),
    [
        (f"She circles.\n{ME} punch\nAnd waits.", "punch\nAnd waits."),
        (f"{ME}: punch", "punch"),
        (f"\u00a0{ME}\u00a0/duel punch", "punch"),
        (f"{ME}\npunch", "punch"),
        (f"&gt; {ME} yield\n{ME} punch", "punch"),
        (f"{ME} punch “one\ntwo”\nprose", "punch “one\ntwo”\nprose"),
        (f'{ME} punch "unclosed\nprose', 'punch "unclosed\nprose'),
        (f"{ME}\n&gt; yield\npunch", "punch"),
        (f"{ME} punch ```a roar```", "punch\n```a roar```"),
    ],
)
def test_a_command_runs_from_its_trigger_to_the_end_of_the_message(slack, text, command):
    assert slack.parsed(slack.event("alice", text)).parts == (command,)


@pytest.mark.parametrize(
    "text",
    [f"ask {ME} yield", f"&gt; {ME} yield", f"&gt;&gt;&gt; a\n{ME} yield", f"```\n{ME} yield\n```", f"`{ME} yield`"],
)
def test_a_quoted_or_passing_mention_is_no_command(slack, text):
    assert slack.parsed(slack.event("alice", text)) == Response()


def test_a_mention_of_the_bot_as_an_opponent_is_marked(slack):
    assert slack.parsed(slack.event("alice", f"{ME} challenge {ME}")).parts[1].is_bot


@pytest.mark.parametrize("text", ["status", "/DUEL status", f"{ME} status", "`/duel status`", "hello\n/duel status"])
def test_a_direct_message_needs_no_trigger(slack, text):
    request = direct(slack, text)
    assert (request.parts, request.place, request.community, request.private) == (("status",), None, TEAM, True)


def test_a_direct_message_can_start_with_an_opponent(slack):
    assert direct(slack, f"<@{BOBBY.id}> wolves").parts == (BOBBY, " wolves")


@pytest.mark.parametrize(
    "fields",
    [
        {"bot_id": "B1"},
        *({"user": user} for user in (BOT, "", "USLACKBOT", "USLACK")),
        {"edited": {"ts": "1.2"}},
        {"subtype": "message_changed"},
    ],
)
def test_echoes_edits_and_slacks_own_messages_are_dropped(slack, fields):
    assert direct(slack, "yield", **fields) == Response()
    assert slack.parsed(slack.mention("alice", "yield", **fields)) == Response()


def test_a_thread_reply_also_sent_to_the_channel_counts(slack):
    assert slack.parsed(slack.mention("alice", "punch", subtype="thread_broadcast")).parts == ("punch",)


def test_a_message_with_a_file_counts(slack):
    for private in (True, False):
        assert slack.parsed(slack.say("alice", "status", private=private, file=("a.png", b"1"))).parts == ("status",)


def test_someone_from_another_workspace_plays_in_the_league_of_the_one_that_installed_us(slack):
    slack.members[BOBBY.id]["team_id"] = "T0OTHER"
    request = slack.parsed(slack.mention("bobby", "accept"))
    assert (request.community, request.place) == (TEAM, ARENA)


def test_a_forwarded_command_is_not_run(slack):
    assert direct(slack, "", attachments=[{"is_share": True, "text": "yield"}]) == Response()


def test_an_event_that_we_do_not_use_is_dropped(slack):
    assert slack.parsed(slack.mention("alice", "punch", type="message", channel_type="channel")) == Response()


def test_a_late_retry_keeps_its_key_and_its_time(slack):
    first = slack.mention("alice", "punch")
    key = slack.parsed(first).delivery
    slack.now += 360
    retry = slack.parsed(slack.signed(first.body, "application/json"))
    assert (retry.delivery, retry.sent_at) == (key, NOW)


def test_each_retyped_command_and_each_click_has_its_own_key(slack):
    card = slack.send(ARENA, CARD)
    deliveries = [
        delivery
        for _ in range(2)
        for delivery in (
            slack.say("alice", "punch"),
            slack.say("alice", "punch", private=True),
            slack.press("alice", card, "Punch"),
        )
    ]
    assert len({slack.parsed(delivery).delivery for delivery in deliveries}) == 6


def test_a_press_is_a_private_request_for_the_buttons_command(slack):
    request = slack.parsed(slack.press("bobby", slack.send(ARENA, CARD), "Punch"))
    assert (request.parts, request.sender.id, request.place) == (("punch d7k2 t3",), BOBBY.id, ARENA)
    assert (request.pressed, request.private, request.inline) == (True, True, 0)


def test_a_press_is_in_a_thread_only_if_its_message_is_a_reply(slack):
    memo = {}
    parent = slack.send(ARENA, CARD, memo, in_series=True)
    slack.failing["chat.update"] = "edit_window_closed"
    reply = slack.send(ARENA, CARD, memo, in_series=True)
    threads = [slack.parsed(slack.press("bobby", card, "Punch")).place.thread for card in (parent, reply)]
    assert threads == ["", slack.posted[0].ts]


@pytest.mark.parametrize("body", [b"", b"{", b"command=%2Fduel", b"payload=%5B%5D", b'{"type":' + b"[" * 99])
def test_an_unreadable_payload_is_malformed(slack, body):
    with pytest.raises(Malformed):
        slack.parsed(slack.signed(body))


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text() | st.text('<>@|#!&;`"\n U1:'),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=3,
)


def spoiled(data, value):
    """The same JSON with one value replaced, at any depth."""
    if not isinstance(value, dict | list) or data.draw(st.integers(0, 9)) == 9:
        return data.draw(VALUES)
    copy = value.copy()
    key = data.draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    copy[key] = spoiled(data, value[key])
    return copy


def test_parsing_raises_nothing_but_malformed():
    with Workspace() as slack:
        event = json.loads(slack.mention("alice", "punch").body)
        press = json.loads(parse_qs(slack.press("alice", slack.send(ARENA, CARD), "Punch").body)[b"payload"][0])

    @given(st.data(), st.binary(), VALUES)
    def check(data, noise, text):
        for body in (
            noise,
            json.dumps(spoiled(data, event)).encode(),
            urlencode({"payload": json.dumps(spoiled(data, press))}).encode(),
            slack.slash("alice", text).body,
            slack.event("alice", f"{ME}{text}", type="message", channel="D1", channel_type="im").body,
        ):
            with suppress(Malformed):
                assert isinstance(slack.adapter.parse(Webhook({}, body, NOW)), Request | Response)

    check()
