import pytest
from hypothesis import given
from hypothesis import strategies as st

from adapters.chat.discourse.escaping import inline
from adapters.chat.text import isolated
from engine.text.messages import (
    Bars,
    Code,
    CommandText,
    File,
    Gauge,
    Line,
    Link,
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
from engine.text.plain import plain_span
from tests.adapters.chat.discourse.vocabulary import ALICE, BOBBY, NOW, connect, post
from tests.adapters.chat.hostile import HOSTILE
from tests.support.discourse import DiscourseStandIn
from tests.support.discourse_cooking import cook


def shown(forum, bot, *blocks, **extras):
    bot.send(post(message(*blocks, **extras)), {})
    assert forum.rejected == []
    return forum.seen[-1]


@pytest.mark.parametrize("text", HOSTILE)
def test_hostile_text_stays_text_wherever_it_is_shown(forum, bot, text):
    foreigner = Mention(text, (Person("slack", "U1", handle="bobby"),))
    lines = [Line((span,)) for span in (UserText(text), text, Code(text), CommandText(text), foreigner)]
    seen = shown(forum, bot, *lines, table([text], [[text]]), Bars(text, (Gauge("Health", 1, 2),)))
    assert seen.text.count(text) == 8
    assert (seen.pings, seen.styled) == (set(), [isolated(text)])


def test_ordinary_names_and_sums_are_written_as_they_are():
    spans = line("{name} rolls 4 + 2 = 6 (75%) at 12:30: 1.5/3.", name=UserText("Zoë O'Hara-Smith & Co.")).spans
    assert inline(spans) == "Zoë O'Hara-Smith & Co. rolls 4 + 2 = 6 (75%) at 12:30: 1.5/3."


def test_a_mention_notifies_that_player_whatever_is_beside_it(forum, bot):
    seen = shown(forum, bot, Line(("The turn passes to", Mention("Bob", (BOBBY,)), "-san and not to @alice")))
    assert seen.pings == {"bobby"}


def test_a_player_without_a_handle_is_named(forum, bot):
    seen = shown(forum, bot, line("The next move belongs to {who}.", who=Mention("Bob", (Person("discourse", "12"),))))
    assert (seen.text, seen.pings) == ("The next move belongs to Bob.", set())


def test_a_time_is_shown_in_the_readers_zone():
    assert inline([Time(NOW)]) == '[date=2027-01-15 time=08:00:00 timezone="UTC"]'


def test_a_turn_reads_well(forum, bot):
    seen = shown(
        forum,
        bot,
        line("*Hit!*See {log}.", log=Link("the log", "https://example.com/d7k2?a=1&b=2")),
        Bars("Frost", (Gauge("Health", 50, 100),)),
        line("{who}, move by {at}:", who=Mention("Alice", (ALICE,)), at=Time(NOW)),
        joined(map(CommandText, ["punch", "tail club", "yield"]), last=" or "),
    )
    assert seen.text.splitlines() == [
        "Hit!See the log.",
        "Frost",
        "Health █████░░░░░ 50/100",
        "@alice, move by 2027-01-15 08:00 UTC:",
        "/duel punch, /duel tail club or /duel yield",
    ]
    assert seen.styled == ["Hit!", "the log", "Frost"]


@pytest.mark.parametrize(
    "text", ["", "Done.", "EMBER WINS BY A KNOCKOUT TODAY", "a" * 30, "<!--a-long-comment-here-->"]
)
def test_a_post_that_the_forum_would_find_too_slight_is_padded(forum, bot, text):
    seen = shown(forum, bot, Line((UserText(text),)))
    assert seen.text.startswith(text)
    assert "/duel help" in seen.text


def test_a_long_table_is_split_with_its_header_and_loses_no_row(forum, bot):
    shown(forum, bot, table(["Player"], [[f"{n:04} {'x' * 200}"] for n in range(200)]))
    assert [seen.text.split()[0] for seen in forum.seen] == ["Player", "Player"]
    assert sum(seen.text.count("x" * 200) for seen in forum.seen) == 200


@pytest.mark.parametrize("text", ["alice,@everyone,```\n" * 2000, "`" * 40_000], ids=["rows", "backticks"])
def test_a_public_file_is_listed_whole_as_code(forum, bot, text):
    shown(forum, bot, line("Here are the standings."), file=File("all.csv", "text/csv", text))
    listed = [row for seen in forum.seen[1:] for row in seen.text.splitlines()[1:] if "/duel help" not in row]
    assert "".join(listed) == text.replace("\n", "")
    assert not any(seen.pings for seen in forum.seen)


texts = st.lists(st.sampled_from([*HOSTILE, *"@`\\.:(!=\n ", "com", "bobby"]) | st.text(max_size=3), max_size=4).map(
    "".join
)
plain_spans = texts | st.builds(UserText, texts) | st.builds(Code, texts) | st.builds(CommandText, texts)


@given(st.lists(st.lists(plain_spans | st.just(Time(NOW)), max_size=4), max_size=3))
def test_no_mixture_of_texts_pings_formats_or_loses_a_character(lines):
    def visible(text):
        return [letter for letter in text if letter.isascii() and letter.isprintable() and letter != " "]

    seen = cook("\n".join(map(inline, lines)), "public", ["bobby"], {})
    assert (seen.pings, seen.styled) == (set(), [])
    assert visible(seen.text) == visible("".join(plain_span(span) for spans in lines for span in spans))


def test_any_message_passes_the_forum_and_notifies_only_who_is_mentioned():
    mention = Mention("Alice", (ALICE,))
    spans = plain_spans | st.builds(Strong, texts) | st.sampled_from([mention, Time(NOW)])
    blocks = (
        st.builds(Line, st.lists(spans, max_size=4).map(tuple))
        | st.builds(Bars, texts, st.lists(st.just(Gauge("Health", 1, 2)), max_size=2).map(tuple))
        | st.builds(table, st.tuples(texts, texts), st.lists(st.tuples(texts, texts), max_size=2))
    )
    with DiscourseStandIn(lambda: NOW) as forum:
        bot = connect(forum)

        @given(st.lists(blocks, max_size=4))
        def check(drawn):
            is_mentioned = any(isinstance(block, Line) and mention in block.spans for block in drawn)
            seen = shown(forum, bot, *drawn)
            assert seen.pings == ({"alice"} if is_mentioned else set())
            assert "duelbot" not in seen.text

        check()


def test_a_mention_does_not_run_into_a_time():
    assert inline([Mention("Alice", (ALICE,)), Time(NOW)]).startswith("@alice [date=")


@pytest.mark.parametrize(
    ("name", "written"),
    [
        (UserText("\u202eתנין"), "\u2068תנין\u2069"),
        (UserText("_תנין_"), "`\u2068_תנין_\u2069`"),
        (Strong("תנין"), "<strong>\u2068תנין\u2069</strong>"),
        (Mention("תנין", (Person("slack", "U1"),)), "\u2068תנין\u2069"),
    ],
)
def test_a_right_to_left_name_cannot_reorder_its_neighbours(name, written):
    assert inline([name, " 5 - 3"]) == f"{written} 5 - 3"
