import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from engine.text.messages import (
    Bars,
    Button,
    Code,
    CommandText,
    Gauge,
    Line,
    Link,
    Mention,
    Strong,
    Time,
    UserText,
    line,
    table,
)
from engine.text.people import Person
from tests.adapters.chat.hostile import HOSTILE
from tests.adapters.chat.telegram.vocabulary import NOW, handle, person, post


@pytest.fixture
def show(telegram, bot):
    def show(*blocks, **extras):
        before = len(telegram.seen)
        bot.send(post(*blocks, **extras), {})
        return telegram.seen[before:]

    return show


def html_of(telegram):
    return telegram.calls[-1].json()["text"]


@pytest.mark.parametrize("text", HOSTILE)
def test_what_users_type_stays_text(show, text):
    spans = [
        text,
        UserText(text),
        Code(text),
        CommandText(text),
        Mention(text, (Person("slack", "1", handle="carol"),)),
    ]
    blocks = [*(Line((span,)) for span in spans), Bars(text, (Gauge("HP", 1, 2),)), table([text], [[text]])]
    [seen] = show(*blocks, buttons=[Button(text, "punch")])
    assert (seen.text.count(text), seen.pings, seen.styled, list(seen.buttons)) == (8, set(), [], [text])


def test_neighbouring_spans_cannot_make_a_ping_or_a_link_between_them(show):
    [seen] = show(Line((UserText("@"), UserText("carol"), " ", UserText("example."), "com")))
    assert (seen.text, seen.pings, seen.styled) == ("@carol example.com", set(), [])


def test_user_text_cannot_start_an_unmarked_line_or_reorder_its_neighbours(telegram, show):
    show(line("{a} hits {b}", a=UserText("x\n\u202ey"), b=UserText("שלום")))
    assert html_of(telegram) == "x\n│ y hits \u2068שלום\u2069"


@pytest.mark.parametrize(("who", "text"), [(person("bobby"), "@carol <Bo>"), (handle("bobby"), "@bobby")])
def test_a_mention_notifies_that_player_alone(show, who, text):
    [seen] = show(Line((Mention("@carol <Bo>", (Person("slack", "333"), who)),)))
    assert (seen.text, seen.pings) == (text, {"bobby"})


def test_our_own_emphasis_and_links_are_styled(show):
    [seen] = show(line("*Hit!* {log}", log=Link("The log", 'https://example.com/?a=1&b="2"')))
    assert seen.styled == ["Hit!", "The log"]


def test_a_command_is_copied_exactly_by_a_tap(telegram, show):
    show(line("Try `challenge @bobby`."))
    assert html_of(telegram) == "Try <code>/duel challenge @bobby</code>."


def test_a_time_is_in_the_readers_zone_or_else_in_utc(telegram, show):
    show(Line((Time(NOW),)))
    assert html_of(telegram) == '<tg-time unix="1800000000" format="wDt">2027-01-15 08:00 UTC</tg-time>'


def test_a_message_is_split_only_past_4096_utf16_units(show):
    assert len(show(line("<" * 4096))) == 1
    assert [seen.text for seen in show(line("🔥" * 2050))] == ["🔥" * 1025] * 2


def test_a_long_table_keeps_every_row_and_the_buttons_come_last(show):
    rows = [[f"@player{number:04}"] for number in range(500)]
    first, last = show(table(["Name"], rows), buttons=[Button("More", "standings 2")])
    assert (first.text + last.text).count("@player") == 500
    assert (first.buttons, last.buttons) == ({}, {"More": "standings 2"})


def test_a_ping_after_a_hundred_entities_still_arrives(show):
    _, last = show(*[line("`punch`")] * 100, Line((Mention("bobby", (person("bobby"),)),)))
    assert last.pings == {"bobby"}


def test_a_command_too_long_for_one_message_loses_nothing(show):
    assert [seen.text for seen in show(Line((CommandText("&" * 5000),)))] == ["/duel " + "&" * 2500, "&" * 2500]


def test_a_blank_message_is_sent_only_for_its_buttons(show):
    assert show(Line()) == []
    assert show(Line(), buttons=[Button(" ", "punch")])[0].buttons == {"punch": "punch"}


def test_long_labels_get_wider_buttons(telegram, show):
    labels = ["Bite", "Kick", "Claw", "Tail club (20)", "Fire breath (35)", "Carrion bite (30 stamina)"]
    show(line("Pick."), buttons=[Button(label, "x") for label in labels])
    assert [len(row) for row in telegram.calls[-1].json()["reply_markup"]["inline_keyboard"]] == [3, 2, 1]


texts = st.lists(st.sampled_from([*HOSTILE, "@", ".", " ", "🔥 <" * 700]) | st.text(max_size=5), max_size=4).map(
    "".join
)
spans = st.one_of(texts, *(st.builds(kind, texts) for kind in (UserText, Strong, Code, CommandText, Mention)))
blocks = st.one_of(
    st.builds(Line, st.lists(spans, max_size=5).map(tuple)),
    st.builds(Bars, texts, st.just((Gauge("HP", 1, 2),))),
    st.builds(table, st.tuples(texts, texts), st.lists(st.tuples(texts, texts), max_size=3)),
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(blocks=st.lists(blocks, max_size=4), labels=st.lists(texts, max_size=3))
def test_any_message_is_accepted_and_pings_nobody(telegram, show, blocks, labels):
    shown = show(*blocks, buttons=[Button(label, "punch") for label in labels])
    assert telegram.rejected == []
    assert not any(seen.pings for seen in shown)
