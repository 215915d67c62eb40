import json

import pytest
from hypothesis import given

from adapters.chat.platform import Response
from adapters.chat.slack.rendering import INLINE, pages, rendered
from adapters.chat.text import isolated
from engine.text.messages import (
    Bars,
    Button,
    Code,
    CommandText,
    Gauge,
    Line,
    Mention,
    Strong,
    Time,
    UserText,
    joined,
    line,
    message,
    table,
)
from engine.text.people import Person
from tests.adapters.chat.hostile import HOSTILE
from tests.adapters.chat.slack.workspace import ALICE, ARENA, BOBBY, NOW
from tests.support.adapters import any_message
from tests.support.slack import NAMES
from tests.support.slack_display import Refused, displayed


def elements(slack):
    return slack.calls[-1].json()["blocks"][0]["elements"][0]["elements"]


@pytest.mark.parametrize("name", HOSTILE)
def test_what_users_type_stays_text_wherever_it_appears(slack, name):
    foreigner = Mention(name, (Person("telegram", "42"),))
    seen = slack.send(
        ARENA,
        message(
            joined([name, UserText(name), CommandText(name), Code(name), foreigner], " | "),
            Bars(name, (Gauge("Health", 1, 2),)),
            table(["Name"], [[name]]),
            buttons=[Button(name, "status")],
        ),
    )
    assert (seen.text.count(name), seen.buttons, seen.pings, seen.styled) == (7, {name: "status"}, set(), [])


def test_a_mention_notifies_that_player_alone(slack):
    bobby = Mention("Bob", (Person("telegram", "42"), BOBBY))
    seen = slack.send(ARENA, message(line("*Hit!* {bobby}, answer {alice}.", bobby=bobby, alice=UserText("@alice"))))
    assert (seen.text, seen.pings, seen.styled) == ("Hit! @bobby, answer @alice.", {"bobby"}, ["Hit!"])


def test_the_top_level_text_holds_the_whole_content_escaped(slack):
    move = line("{who}: {name} can `punch` until {at}", who=Mention("a", (ALICE,)), name=UserText("<&>"), at=Time(NOW))
    slack.send(ARENA, message(move, Bars("Ash", (Gauge("Health", 5, 10),))))
    assert slack.calls[0].json()["text"].splitlines() == [
        "<@U0ALICE>: &lt;&amp;&gt; can /duel punch until 2027-01-15 08:00 UTC",
        "Ash",
        "  Health █████░░░░░ 5/10",
    ]


def test_a_time_is_left_for_slack_to_show_in_the_readers_zone(slack):
    slack.send(ARENA, message(Line((Time(NOW),))))
    assert [(element["type"], element["timestamp"]) for element in elements(slack)] == [("date", NOW)]


def test_a_right_to_left_name_cannot_reorder_its_neighbours(slack):
    assert slack.send(ARENA, message(line("{name} 5 - 3", name=UserText("תנין")))).text == "\u2068תנין\u2069 5 - 3"


def test_a_long_list_of_commands_gives_the_trigger_once(slack):
    assert slack.send(ARENA, "`accept` or `decline`").text == "/duel accept or /duel decline"
    assert slack.send(ARENA, "`a`, `b`, `c`, `d`, `e`").text == "/duel a, b, c, d, e"


def test_a_long_table_is_split_with_no_row_lost_and_the_buttons_last(slack):
    names = [f"player-{number:04}&" for number in range(700)]
    slack.send(ARENA, message(table(["Name"], [[name] for name in names]), buttons=[Button("More", "standings 2")]))
    assert [row for seen in slack.seen for row in seen.text.splitlines()[1:]] == names
    assert [bool(seen.buttons) for seen in slack.seen] == [False] * (len(slack.seen) - 1) + [True]


def test_a_slash_command_is_answered_to_its_sender_alone(slack):
    slack.answer(slack.say("alice", "pick strike"), message(line("Picked."), buttons=[Button("Change", "pick")]))
    assert [(seen.to, seen.text, seen.buttons) for seen in slack.seen] == [("alice", "Picked.", {"Change": "pick"})]


def test_with_nothing_to_say_the_response_is_empty(slack):
    assert slack.answer(slack.say("alice", "punch"), None) == Response()


@pytest.mark.parametrize("spans", [("&" * INLINE,), ("🐉" * INLINE,), (Strong("a"), "b") * (INLINE // 2)])
def test_the_longest_inline_answer_is_shown_whole(slack, spans):
    response = slack.answer(slack.say("alice", "help"), message(Line(spans)))
    assert len(slack.seen[0].text) == INLINE
    assert json.loads(response.body)["text"].endswith(("&amp;…", "🐉", "ab"))


@pytest.mark.parametrize(
    "block",
    [
        {"type": "rich_text", "elements": []},
        {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "user", "id": "U1"}]}]},
        {"type": "actions", "elements": [{"type": "button", "action_id": "a", "text": "a", "value": "v" * 2001}]},
    ],
)
def test_the_stand_in_refuses_blocks_that_slack_would(block):
    with pytest.raises(Refused, match="invalid_blocks"):
        displayed({"text": "a", "blocks": [block]}, NAMES)


def strong_spans(page):
    lines = (block for block in page.blocks if isinstance(block, Line))
    return [span for shown in lines for span in shown.spans if isinstance(span, Strong)]


@given(any_message((ALICE,), well_formed=True))
def test_any_message_passes_slacks_checks_and_neither_pings_nor_formats(content):
    for page in pages(content):
        seen = displayed(rendered(page), NAMES)
        assert seen.pings <= {"alice"}
        assert "".join(seen.styled) == "".join(isolated(span.text) for span in strong_spans(page))
