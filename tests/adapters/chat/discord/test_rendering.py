import pytest
from hypothesis import HealthCheck, given, settings

from engine.text.messages import (
    Bars,
    Button,
    Code,
    CommandText,
    Gauge,
    Line,
    Link,
    Mention,
    Time,
    UserText,
    line,
    message,
    table,
)
from engine.text.people import Person
from tests.adapters.chat.discord.cast import ALICE, ARENA, BOBBY
from tests.adapters.chat.hostile import HOSTILE
from tests.support.adapters import NOW, any_message

PLACES = {
    "user text": lambda text: Line((UserText(text), " ", UserText(text))),
    "our wording": lambda text: Line((text,)),
    "code": lambda text: Line((Code(text),)),
    "command": lambda text: Line((CommandText(text),)),
    "foreign mention": lambda text: Line((Mention(text, (Person("slack", BOBBY.id),)),)),
    "cell": lambda text: table(["Name"], [[text], [text]]),
}


@pytest.mark.parametrize("place", PLACES)
def test_hostile_text_stays_text(bot, place):
    for text in HOSTILE:
        (seen,) = bot.post(ARENA, message(PLACES[place](text)))
        assert (text in seen.text, seen.pings, seen.styled) == (True, set(), []), text


def test_a_hostile_title_is_bold_and_nothing_more(bot):
    for text in HOSTILE:
        (seen,) = bot.post(ARENA, message(Bars(text, (Gauge("Health", 5, 10),))))
        assert (seen.text, seen.pings, seen.styled) == (f"{text}\nHealth █████░░░░░ 5/10", set(), [text])


def test_a_mention_notifies_its_player_alone(bot):
    turn = line("{who}, {foe} waits.", who=Mention("Al", (ALICE,)), foe=UserText(f"<@{BOBBY.id}>"))
    (seen,) = bot.post(ARENA, message(turn))
    assert (seen.text, seen.pings) == (f"@alice, <@{BOBBY.id}> waits.", {"alice"})


def test_ordinary_text_needs_no_escapes_and_times_are_left_to_the_reader(bot, discord):
    values = {"who": UserText("Jean-Luc O'Neil"), "when": Time(NOW), "log": Link("Log", "https://example.com/d")}
    bot.post(ARENA, message(line("{who} *hits*: 5 - 2 = 3. `punch` by {when}. {log}", **values)))
    assert discord.calls[0].json()["content"] == (
        f"Jean-Luc O'Neil **hits**: 5 - 2 = 3. `/duel do punch` by <t:{NOW}:f> (<t:{NOW}:R>). "
        "[Log](<https://example.com/d>)"
    )


def test_right_to_left_text_cannot_reorder_its_neighbours(bot, discord):
    bot.post(ARENA, message(line("{who} 12", who=UserText("\u202eשלום"))))
    assert discord.calls[0].json()["content"] == "\u2068שלום\u2069 12"


def test_a_long_table_is_split_with_its_header_and_the_buttons_come_last(bot):
    names = [f"player_{n:03}" for n in range(400)]
    parts = bot.post(
        ARENA, message(table(["Name"], [[name] for name in names]), buttons=[Button("Next", "standings 2")])
    )
    assert [row for part in parts for row in part.text.splitlines()[1:]] == names
    assert [bool(part.buttons) for part in parts] == [False] * (len(parts) - 1) + [True]


@pytest.mark.parametrize("place", PLACES)
def test_one_piece_longer_than_a_message_loses_nothing(bot, place):
    parts = bot.post(ARENA, message(PLACES[place]("_" * 2500)))
    assert sum(part.text.count("_") for part in parts) == (5000 if place in ("user text", "cell") else 2500)


def test_twenty_five_buttons_fit_even_if_they_share_a_command(bot):
    (seen,) = bot.post(ARENA, message(buttons=[Button(f"{n} {'😀' * 90}", "x" * 64) for n in range(25)]))
    assert len(seen.buttons) == 25


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=30)
@given(news=any_message((ALICE,)))
def test_discord_takes_any_message_and_notifies_only_those_mentioned(bot, news):
    assert {name for part in bot.post(ARENA, news) for name in part.pings} <= {"alice"}
