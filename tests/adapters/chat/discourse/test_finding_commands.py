import pytest
from hypothesis import given
from hypothesis import strategies as st

from adapters.chat.discourse.typed import find_command
from tests.adapters.chat.discourse.vocabulary import named


def command(raw):
    found = find_command(raw, "duel_bot")
    return found.parts if found and not found.is_bare else None


@pytest.mark.parametrize(
    "raw",
    [
        "/duel punch",
        "  /DUEL: punch  ",
        "@Duel_Bot, punch",
        r"@duel\_bot punch",
        "@duel_bot /duel punch",
        "/duel punch\\\nThe editor broke this line.",
        "Ember rears up.\r\n/duel punch\r\nShe roars.",
        "/duel punch\n/duel yield",
        '[quote="bobby, post:3, topic:9"]\n/duel yield\n[/quote]\n/duel punch',
        "[quote]\n[quote]\n/duel yield\n[/quote]\n/duel yield\n[/quote]\n/duel punch",
        "> /duel yield\n\n/duel punch",
        "```\n/duel yield\n```\n/duel punch",
        "Write `[quote]` to quote.\n/duel punch",
        "It`s my turn.\n/duel punch\n\nThat`s all.",
        "[/quote] -->\n/duel punch",
    ],
)
def test_the_first_line_of_ones_own_that_starts_with_a_trigger_counts(raw):
    assert command(raw)[0].split("\n")[0] == "punch"


@pytest.mark.parametrize(
    "raw",
    [
        "You could try /duel yield",
        "/dueling is fun",
        "@duel_bot2 yield",
        "@duel_bot.fan yield",
        '[QUOTE="bobby"]\n/duel yield',
        "[quote]\n[quote]\nx\n[/quote]\n/duel yield\n[/quote]",
        "It`s here:\n[quote]\na ` b\n/duel yield\n[/quote]",
        "> /duel yield",
        "> bobby wrote:\n/duel yield",
        "```text\n/duel yield\n```",
        "````\n```\n/duel yield\n````",
        "~~~\n/duel yield",
        "- ```\n  /duel yield\n  ```",
        "    /duel yield",
        "\t/duel yield",
        "`/duel yield`",
        "**`/duel yield`**",
        "> **/duel yield**",
        "~~/duel yield~~",
        "* /duel yield",
        "@duel_bot\u0301 yield",
        "`x` /duel yield",
        "Type ``this:\n/duel yield\n`` to give up.",
        "[code]\n/duel yield\n[/code]",
        "<pre>\n/duel yield\n</pre>",
        "<blockquote>\n\n/duel yield\n\n</blockquote>",
        "<!--\n/duel yield\n-->",
    ],
)
def test_prose_quotations_and_code_are_no_command(raw):
    assert command(raw) is None


@pytest.mark.parametrize(
    ("typed", "parts"),
    [
        ("", ()),
        ("@Bob.Smith.", (named("bob.smith"), ".")),
        (r"challenge @bob\_2", ("challenge ", named("bob_2"))),
        ("stats @Zoë", ("stats ", named("zoë"))),
        ("report me@example.com `@bobby`", ("report me@example.com `@bobby`",)),
        (r"create dragons \*Ember\* <b>", ("create dragons *Ember* <b>",)),
    ],
)
def test_mentions_become_people_and_the_rest_stays_as_typed(typed, parts):
    assert command(f"/duel {typed}") == parts


def test_a_bare_command_is_the_first_line_that_is_not_quoted():
    assert find_command("[quote]\nyield\n[/quote]\n\nparry\nand a bow", "duel_bot").parts == ("parry\nand a bow",)


def test_the_story_around_a_command_is_kept_without_other_peoples_words():
    quote = '[quote="bobby, post:3"]\nHe *sneers*.\n\n[quote]Ha[/quote]\n[/quote]\n'
    story = "She rears up\\!\n\n> Never again\n\n`a\\*b` <!-- draft -->ends it."
    found = find_command(f"{quote}{story}\n/duel punch\n{quote}{story}<blockquote>No", "duel_bot")
    kept = "She rears up!\n\n> Never again\n\n`a\\*b` ends it."
    assert (found.preamble, found.parts) == (kept, (f"punch\n{kept}",))


def test_a_trigger_alone_on_its_line_does_not_make_the_next_line_a_command():
    assert command("/duel\nYield, she says.") == ("\nYield, she says.",)


@given(st.lists(st.sampled_from(["`", "```", "\n", "\r", "> ", "[quote]", "<!--", "-->", "\\", "\0", "a", "    "])))
def test_nothing_that_follows_a_command_changes_it(markup):
    assert command("/duel punch\n" + "".join(markup))[0].split("\n")[0] == "punch"
