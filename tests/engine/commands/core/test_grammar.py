import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.commands.core import command_table
from engine.commands.core.budgets import ALLOWANCE
from engine.commands.core.grammar import parse
from engine.rules.registry import GAMES, game_named
from engine.text.people import Person
from engine.text.refusals import Unreadable
from engine.text.words import duration_text, read_duration
from tests.support.club import Club

BOB = Person("slack", "U2", "bob")


@pytest.mark.parametrize(
    "typed",
    [
        "tail club",
        "tail-club",
        "TAIL_CLUB",
        "Tail\u00a0Club!",
        "  tailclub. ",
        "move tail club",
        "ｔａｉｌ ｃｌｕｂ",
        "tail — club",
    ],
)
def test_case_spacing_and_stray_punctuation_do_not_matter(club, typed):
    duel = club.start("alice", "bob")
    assert "tail club for 20 stamina" in club.say(club.awaited(duel)[0], typed)


@pytest.mark.parametrize(
    "quoted", ['"take that"', "“take that”", "'take that'", "‘take that’", "«take that»", '"take that']
)
def test_role_play_can_be_in_any_quotes(quoted):
    said = parse([f"punch {quoted}"])
    assert (said.words, said.quotes) == (["punch"], ["take that"])


def test_an_apostrophe_is_no_quote():
    assert parse(["punch 'it's mine'"]).quotes == ["it's mine"]
    assert parse(["use Ash's"]).words == ["use", "Ash's"]


def test_options_can_be_spaced_quoted_and_repeated():
    said = parse(["challenge Clock = 12h, terms=“a, b=c” weapon=a weapon=b"])
    assert said.options == {"clock": ["12h"], "terms": ["a, b=c"], "weapon": ["a", "b"]}


def test_a_mention_inside_quotes_is_only_a_name():
    said = parse(['punch "for ', BOB, '" ', BOB])
    assert (said.quotes, said.people) == (["for @bob"], [BOB])


def test_a_command_of_over_4000_characters_is_told_the_limit():
    assert parse(["x" * 4000]).words
    with pytest.raises(Unreadable, match="at most 4,000 characters"):
        parse(["x" * 4001])


@pytest.mark.parametrize(
    "typed",
    [
        "challenge @bob zoids clock=1h",
        "clock=1h challenge zoids @bob",
        "@bob zoids clock=1h",
        "zoids challenge @bob clock=1h",
    ],
)
def test_the_order_of_unambiguous_arguments_does_not_matter(club, typed):
    heard = club.say("alice", typed)
    assert "Zoids" in heard
    assert "1 hour a move" in heard


@pytest.mark.parametrize(
    ("typed", "guess"), [("chalenge @bob", "challenge"), ("standing", "standings"), ("dargons", "dragons")]
)
def test_a_near_miss_gets_a_suggestion(club, typed, guess):
    assert f"Did you mean /duel {guess}?" in club.refused("alice", typed)


def test_a_near_miss_is_never_played(club):
    duel = club.start("alice", "bob")
    assert "Did you mean /duel tail_club?" in club.refused(club.awaited(duel)[0], "tail clb")


@pytest.mark.parametrize(("typed", "seconds"), [("90s", 90), ("12H", 43_200), ("3 days", 259_200), ("1h 30min", 5_400)])
def test_a_length_of_time_is_read_and_written_back(typed, seconds):
    assert read_duration(typed) == seconds
    assert read_duration(duration_text(seconds)) == seconds


@pytest.mark.parametrize("typed", ["", "12", "h", "-1h", "1.5h", "1 month", "٣d"])
def test_an_unclear_length_of_time_is_refused(typed):
    with pytest.raises(Unreadable, match="not a length of time"):
        read_duration(typed)


VOCABULARY = [
    *command_table.NAMES,
    *GAMES,
    *(verb for game in GAMES for verb in game_named(game).verbs),
    *("@alice", "@bob", "@carol", "page", "0", "2", "²", "99999999999999999999", '"', "'", "=", "d2zz", "{x}", "`"),
    *(f"{key}={value}" for key in ("as", "vs", "clock", "turn", "page", "league", "until") for value in ("", "1", "x")),
]


def test_no_command_line_crashes_the_referee():
    club = Club()
    for game in GAMES:
        club.start("alice", "bob", f"{game} friendly")

    @given(
        st.sampled_from(["alice", "bob", "maude"]),
        st.lists(st.lists(st.sampled_from(VOCABULARY) | st.text(max_size=6), max_size=5), min_size=8, max_size=8),
        st.booleans(),
    )
    def answered(name, lines, private):
        club.sandbox.now += ALLOWANCE
        for words in lines:
            assert club.send(name, " ".join(words), private=private).text

    answered()
