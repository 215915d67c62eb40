import pytest

from adapters.chat.splitting import split
from engine.text.messages import Bars, Code, CommandText, Gauge, Line, Link, Mention, Strong, Table, UserText
from engine.text.people import Person
from engine.text.plain import plain_text

HUGE = "Ж" * 500
BOBBY = (Person("slack", "U1"),)


def parts(block):
    return split([block], lambda run: len(plain_text(run)) <= 60)


@pytest.mark.parametrize(
    "block",
    [
        *(Line((kind(HUGE),)) for kind in (str, UserText, Strong, Code, CommandText, Mention)),
        Line((Link(HUGE, "https://example.org"),)),
        Table(("Name", "Note"), (("a", "b"), ("c", HUGE))),
        Table(("Name", HUGE), ()),
        Bars(HUGE, (Gauge("Health", 3, 10),)),
    ],
)
def test_a_block_of_any_kind_is_cut_to_fit_and_loses_nothing(block):
    texts = [plain_text(run) for run in parts(block)]
    assert (max(map(len, texts)) <= 60, "".join(texts).count("Ж")) == (True, 500)


def test_a_cut_command_has_one_trigger_and_a_cut_mention_one_ping():
    assert "".join(map(plain_text, parts(Line((CommandText(HUGE),))))).count("/duel") == 1
    spans = [span for run in parts(Line((Mention(HUGE, BOBBY),))) for block in run for span in block.spans]
    assert [span.people for span in spans if isinstance(span, Mention)] == [BOBBY]


def test_the_cells_of_a_huge_row_keep_their_headings():
    (first, second) = parts(Table(("Name", "Note"), (("a" * 40, "b" * 40),)))
    assert (plain_text(first), plain_text(second)) == ("Name: " + "a" * 40, "Note: " + "b" * 40)
