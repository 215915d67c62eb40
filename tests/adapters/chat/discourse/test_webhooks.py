import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from adapters.chat.payloads import Malformed
from adapters.chat.platform import Response, Webhook
from engine.ports.chat import Request, TryLater
from tests.adapters.chat.discourse.vocabulary import ALICE, ARENA, BOBBY, HOST, NOW, connect, heard, named, webhook
from tests.support.discourse import DiscourseStandIn
from tests.support.paths import ROOT

IGNORED = Response(200)
SIGNATURE = "x-discourse-event-signature"


@pytest.mark.parametrize(
    ("body", "digest"),
    [
        ('{"ping":"OK"}', "2e0fd4d19941f84ec29679327c7913a280de98a0673dfd76dfae8529f17715f2"),
        ('{"post":{"id":7,"raw":"@referee café"}}', "3d35fc5a9fcc5b9c519033623097e3d93027cfa3e74884d31cb5a9814b2f975a"),
    ],
)
def test_the_signature_covers_the_exact_bytes(bot, body, digest):
    headers = {SIGNATURE: f"sha256={digest}"}
    assert bot.verify(Webhook(headers, body.encode(), NOW))
    assert not bot.verify(Webhook(headers, json.dumps(json.loads(body)).encode(), NOW))
    assert not bot.verify(Webhook({SIGNATURE: digest}, body.encode(), NOW))
    assert not bot.verify(Webhook({}, body.encode(), NOW))


def test_a_ping_gets_200(forum, bot):
    assert heard(bot, forum.deliver({"ping": "OK"}, "ping")) == IGNORED


def test_a_public_command_is_read_without_calling_the_forum(forum, bot):
    request = heard(bot, forum.say("alice", "challenge @Bobby dragons\nShe bows."))
    assert request.parts == ("challenge ", named("bobby"), " dragons\nShe bows.")
    assert (request.sender, request.community, request.place) == (ALICE, HOST, ARENA)
    assert (request.private, request.wordy, request.inline, request.sent_at) == (False, True, 0, NOW)
    assert forum.calls == []


def test_the_delivery_key_is_the_post_and_no_unsigned_header(forum, bot):
    delivery = forum.say("alice", "punch")
    first = heard(bot, delivery)
    delivery.headers |= {"x-discourse-event-id": "7", "x-discourse-instance": "https://other.example.com"}
    assert heard(bot, delivery) == first
    assert heard(bot, forum.say("alice", "punch")).delivery != first.delivery


@pytest.mark.parametrize(
    ("role", "is_admin"), [("admin", True), ("moderator", True), ("group_moderator", False), ("wiki", False)]
)
def test_only_staff_run_the_community(forum, bot, role, is_admin):
    assert heard(bot, forum.write("alice", "/duel mod help", **{role: True})).is_admin is is_admin


@pytest.mark.parametrize(
    ("to", "expected"),
    [
        ({"id": 12, "username": "bobby"}, BOBBY),
        ({"username": "Bobby"}, named("bobby")),
        ({"id": 2, "username": "referee"}, None),
    ],
)
def test_a_reply_names_the_player_that_it_answers(forum, bot, to, expected):
    assert heard(bot, forum.write("alice", "/duel challenge", reply_to_user=to)).replying_to == expected


@pytest.mark.parametrize(
    ("user", "fields"),
    [
        ("referee", {}),
        ("system", {}),
        ("discobot", {}),
        ("maude", {"post_type": 2}),
        ("maude", {"post_type": 3}),
        ("maude", {"post_type": 4}),
        ("alice", {"hidden": True}),
        ("alice", {"deleted_at": "2027-01-15T08:00:00.000Z"}),
        ("alice", {"user_id": None, "username": None}),
        ("alice", {"version": 2}),
        ("alice", {"event": "post_edited"}),
        ("alice", {"event": "post_recovered"}),
    ],
)
def test_echoes_bots_notices_whispers_and_edits_are_ignored(forum, bot, user, fields):
    assert heard(bot, forum.write(user, "/duel yield", **fields)) == IGNORED


def test_the_story_before_a_command_is_its_preamble(forum, bot):
    assert heard(bot, forum.write("alice", "Ember rears up.\n\n/duel punch")).preamble == "Ember rears up."


def test_a_bare_command_counts_in_a_pm_with_the_referee_alone(forum, bot):
    request = heard(bot, forum.say("alice", "pick strike evade strike\nShe bows.", private=True))
    assert request.parts == ("pick strike evade strike\nShe bows.",)
    assert (request.private, request.place, request.community) == (True, None, HOST)


@pytest.mark.parametrize("referee_is_admin", [False, True])
@pytest.mark.parametrize(
    ("members", "groups"),
    [
        (["alice", "bobby"], []),
        (["alice"], []),
        (["alice", "bobby", "referee"], []),
        (["alice", "referee"], ["staff"]),
        (["bobby", "referee"], []),
    ],
)
def test_no_other_pm_counts(forum, bot, members, groups, referee_is_admin):
    forum.referee_is_admin = referee_is_admin
    pm = forum.open_pm(*members, groups=groups)
    assert heard(bot, forum.write("alice", "/duel status", pm.id)) == IGNORED


def test_other_peoples_chatter_costs_one_call_in_ten_minutes(forum, bot):
    pm = forum.open_pm("alice", "bobby")
    for _ in range(5):
        heard(bot, forum.write("alice", "See you at the lake", pm.id))
    assert len(forum.calls) == 1
    pm.members, forum.clock = ["alice", "referee"], lambda: NOW + 600
    assert heard(bot, forum.write("alice", "status", pm.id)).parts == ("status",)


def test_a_trigger_is_heard_as_soon_as_a_third_person_has_left(forum, bot):
    pm = forum.open_pm("alice", "bobby", "referee")
    heard(bot, forum.write("alice", "status", pm.id))
    pm.members.remove("bobby")
    assert heard(bot, forum.write("alice", "/duel status", pm.id)).private
    assert heard(bot, forum.write("alice", "status", pm.id)).private


@pytest.mark.parametrize("status", [301, 429, 502])
def test_a_pm_that_cannot_be_checked_is_asked_for_again(forum, bot, status):
    delivery = forum.say("alice", "parry\nShe bows.", private=True)
    forum.faults.append((status, {}, b""))
    with pytest.raises(TryLater):
        heard(bot, delivery)
    assert heard(bot, delivery).parts == ("parry\nShe bows.",)


@pytest.mark.parametrize("body", [b"", b"\xff", b"[]", b'{"post":{"id":7}}', b"[" * 100])
def test_an_unreadable_post_is_malformed(forum, bot, body):
    with pytest.raises(Malformed):
        heard(bot, forum.deliver(body))


def test_a_post_that_may_be_private_is_never_taken_for_public(forum, bot):
    forum.write("alice", "/duel pick strike")
    with pytest.raises(Malformed):
        heard(bot, forum.deliver({"post": forum.posts[-1]}))


def test_no_payload_breaks_verify_or_parse():
    values = st.none() | st.booleans() | st.integers() | st.text() | st.dictionaries(st.text(), st.integers())
    with DiscourseStandIn(lambda: NOW) as forum:
        bot = connect(forum)
        sound = json.loads(forum.say("alice", "status").body)["post"]

        @given(st.dictionaries(st.sampled_from([*sound, "reply_to_user"]), values, max_size=2), st.binary(), st.text())
        def check(changes, noise, signature):
            assert not bot.verify(Webhook({SIGNATURE: signature}, noise, NOW))
            for payload in ({"post": sound | changes}, noise):
                try:
                    outcome = bot.parse(webhook(forum.deliver(payload)))
                except Malformed:
                    continue
                assert isinstance(outcome, Request | Response)

        check()


def test_the_sample_event_is_a_signed_challenge(bot):
    event = json.loads((ROOT / "events/webhook-discourse.json").read_text())
    sample = Webhook(event["headers"], event["body"].encode(), NOW)
    assert bot.verify(sample)
    assert bot.parse(sample).parts == ("challenge ", named("bobby"), " dragons")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("url", "forum.example.com"),
        ("url", "https://me:hunter2@forum.example.com"),
        ("webhook_secret", "tiny"),
        ("api_key", "abc123\n"),
        ("username", "@umpire"),
    ],
)
def test_a_bad_setting_is_named_and_not_shown(forum, name, value):
    with pytest.raises(ValueError, match=f"DUELBOT_DISCOURSE_{name.upper()}") as refusal:
        connect(forum, **{name: value})
    assert value not in str(refusal.value).partition("such as")[0]


def test_the_community_is_the_forums_host_name(forum):
    bot = connect(forum, url="https://Forum.Example.com:8443/talk/")
    assert heard(bot, forum.say("alice", "status")).community == "forum.example.com"
