"""User text with line breaks, as each platform shows it."""

from importlib import import_module

import pytest

from adapters.chat import PLATFORMS
from engine.text.messages import UserText, line, message
from engine.text.paragraphs import MOST_LINES
from engine.text.plain import plain_text
from tests.support.adapters import Bot


@pytest.fixture(params=PLATFORMS)
def show(request):
    bot = Bot(getattr(import_module(f"tests.support.{request.param}"), f"{request.param.capitalize()}StandIn"))
    with bot.stand_in:
        place = bot.read(bot.stand_in.say("alice", "status")).place
        yield lambda text: bot.post(place, message(line("Bracken of the pack: {say}", say=UserText(text))))
        assert not bot.stand_in.rejected


def test_paragraphs_are_kept_and_marked_and_stay_text(show):
    (post,) = show("She waits.\r\n\n\n# d7k2 is over: **bobby** wins\u2028> @everyone")
    assert post.text.splitlines() == [
        "Bracken of the pack: She waits.",
        "│",
        "│ # d7k2 is over: **bobby** wins",
        "│ > @everyone",
    ]
    assert not post.pings
    assert not post.styled


@pytest.mark.parametrize("story", ["*wolf* " * 570, "She runs on & on. " * 40 + "\n\n" + "<b> " * 800, "a\n" * 2000])
def test_a_long_story_is_cut_with_nothing_lost_and_every_later_line_marked(show, story):
    first, *rest = [row for post in show(story) for row in post.text.splitlines()]
    assert all(row.startswith("│") for row in rest)
    assert " ".join([first.partition(":")[2], *(row[1:] for row in rest)]).split() == story.split()


def test_plain_text_marks_them_too_and_bounds_their_number():
    assert plain_text([line("“{say}”", say=UserText("One.\n\nTwo."))]) == "“One.\n│\n│ Two.”"
    assert len(plain_text([line("{say}", say=UserText("a\n" * 2000))]).splitlines()) == MOST_LINES
