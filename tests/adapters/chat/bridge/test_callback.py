import pytest
from hypothesis import HealthCheck, given, settings

from engine.ports.chat import TryLater, Undeliverable
from engine.text.messages import Bars, Button, Code, File, Gauge, Line, Link, Mention, UserText, line, message, table
from engine.text.people import Direct, Person
from tests.adapters.chat.bridge.cast import ALICE, ANOTHER_ALICE, ARENA, MAUDE, NEWS
from tests.support.adapters import NOW, any_message

TURN = message(line("Your move."), buttons=[Button("Punch", "punch d7k2")])
LONG = message(line("a" * 6000), line("b" * 6000), file=File("standings.csv", "text/csv", "Zoë\r\n"))
END = NOW + 3600


def sent(forum):
    return forum.calls[-1].json()["data"]


def test_every_block_and_span_has_its_own_plain_text(bot, forum):
    spans = Line((Code("ab12"), Link("Log", "https://example.com"), UserText("<b> _x_")))
    bot.post(ARENA, message(spans, Bars("Ember", (Gauge("Health", 5, 10),)), table(["Name", "Won"], [["Zoë", 3]])))
    assert sent(forum)["blocks"] == [
        {
            "type": "line",
            "spans": [
                {"type": "code", "text": "ab12"},
                {"type": "link", "label": "Log", "url": "https://example.com", "text": "Log (https://example.com)"},
                {"type": "text", "text": "<b> _x_"},
            ],
            "text": "ab12Log (https://example.com)<b> _x_",
        },
        {
            "type": "bars",
            "title": "Ember",
            "gauges": [{"name": "Health", "value": 5, "maximum": 10}],
            "text": "Ember\n  Health █████░░░░░ 5/10",
        },
        {"type": "table", "header": ["Name", "Won"], "rows": [["Zoë", "3"]], "text": "Name  Won\nZoë   3"},
    ]


@pytest.mark.parametrize(
    ("people", "text", "pings"),
    [
        ((ANOTHER_ALICE, ALICE), "@alice", {"alice"}),
        ((ANOTHER_ALICE,), "Al", set()),
        ((Person("slack", "wings/alice"),), "Al", set()),
    ],
)
def test_only_a_player_of_the_posts_own_community_is_notified(bot, people, text, pings):
    (seen,) = bot.post(ARENA, message(Line((Mention("Al", people),))))
    assert (seen.text, seen.pings) == (text, pings)


@pytest.mark.parametrize(
    ("how", "reader"), [({}, "public"), ({"private": True}, "alice"), ({"pressed": True}, "alice")]
)
def test_an_answer_is_as_private_as_its_command(bot, forum, how, reader):
    delivery = forum.say("alice", "status", **how)
    (seen,) = bot.post(bot.answer(delivery, more_follows=True).reply, NEWS)
    assert (seen.to, sent(forum)["answers"]) == (reader, delivery.headers["webhook-id"])


def test_a_secret_goes_to_the_players_own_community(bot, forum):
    (seen,) = bot.post(Direct("bridge", "wings", ANOTHER_ALICE), NEWS)
    assert (seen.to, sent(forum)["community"]) == ("alice", "claws")


def test_a_press_sends_the_buttons_command_from_its_place(bot, forum):
    (turn,) = bot.post(ARENA, TURN)
    request = bot.read(forum.press("alice", turn, "Punch"))
    assert (request.parts, request.place, request.pressed, request.private) == (("punch d7k2",), ARENA, True, True)


def test_a_duels_next_post_spends_its_buttons_and_no_other_duels(bot):
    ours, theirs = {}, {}
    posts = [bot.post(ARENA, TURN, memo, in_series=True)[0] for memo in (ours, theirs, ours)]
    assert [bool(post.buttons) for post in posts] == [False, True, True]


def test_a_long_post_is_split_and_its_file_comes_last(bot):
    first, last = bot.post(ARENA, LONG)
    assert (first.text, first.files, last.files) == ("a" * 6000, {}, {"standings.csv": "Zoë\r\n".encode()})


def test_a_post_repeated_days_later_is_signed_afresh_and_shown_once(bot):
    assert len(bot.post(ARENA, LONG, id="p")) == 2
    bot.now += 3 * 86_400
    assert bot.post(ARENA, LONG, id="p", is_retry=True) == []


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=30)
@given(news=any_message((ANOTHER_ALICE, ALICE)))
def test_any_message_keeps_to_the_contract(bot, news):
    assert {name for part in bot.post(ARENA, news) for name in part.pings} <= {"alice"}


@pytest.mark.parametrize(
    ("status", "headers", "seconds"), [(429, {"Retry-After": "7"}, 7), (408, {}, None), (502, {}, None)]
)
def test_a_passing_fault_is_tried_again(bot, forum, status, headers, seconds):
    forum.faults.append((status, headers, b"<html>"))
    with pytest.raises(TryLater) as error:
        bot.post(ARENA, NEWS)
    assert error.value.seconds == seconds


@pytest.mark.parametrize("status", [302, 401, 404, 410])
def test_a_redirect_or_a_refusal_is_final(bot, forum, status):
    forum.faults.append((status, {"Location": f"{forum.url}/duelbot"}, b""))
    with pytest.raises(Undeliverable, match=f"bridge {status}"):
        bot.post(ARENA, NEWS)


def test_a_repeated_mute_gets_its_first_outcome_and_can_be_lifted(bot, forum):
    assert [bot.adapter.mute("wings", ALICE, END, "Lost") for _ in range(2)] == ["done", "done"]
    assert forum.muted == {"alice": END}
    assert (bot.adapter.unmute("wings", ALICE, END), forum.muted) == ("done", {})


@pytest.mark.parametrize(
    ("person", "until", "outcome"), [(MAUDE, END, "refused"), (ANOTHER_ALICE, END, "refused"), (ALICE, NOW, "too late")]
)
def test_a_mute_that_cannot_be_set_says_why(bot, forum, person, until, outcome):
    assert (bot.adapter.mute("wings", person, until, "Lost"), forum.muted) == (outcome, {})


@pytest.mark.parametrize("answer", [b"", {}, {"outcome": "maybe"}, {"outcome": []}])
def test_a_bridge_that_names_no_outcome_has_not_muted_anyone(bot, forum, answer):
    forum.faults.append((200, {}, answer))
    assert bot.adapter.mute("wings", ALICE, END, "Lost") == "unsupported"


def test_a_name_that_the_bridge_did_not_resolve_is_nobodys(bot):
    assert bot.adapter.look_up("wings", Person("bridge", handle="alice")) is None
    assert bot.adapter.look_up("wings", ALICE) == ALICE


def test_a_right_to_left_name_cannot_reorder_its_neighbours(bot, forum):
    name, fenced = "\u202eתנין", "\u2068תנין\u2069"
    score = line("{name} 5 - 3 {code}", name=UserText(name), code=Code(name))
    bot.post(ARENA, message(score, Bars(name, (Gauge("Health", 5, 10),)), table(["Name", "Won"], [[name, 3]])))
    said, bars, rows = sent(forum)["blocks"]
    assert (said["text"], bars["title"], rows["rows"]) == (f"{fenced} 5 - 3 תנין", fenced, [[fenced, "3"]])
