"""The docs' example conversations are run, and their links are followed, down to the heading.

A block fenced as `chat` is a session of `duelbot chat --mod maude`. Its indented lines must come, in order, in
answer to the line above them. `...` stands for anything. A line may be refused only if the block shows the answer.
"""

import random
import re
from itertools import count

import pytest

from adapters.store.sqlite import SqliteStore
from engine.commands.core import command_table
from engine.storage.record_types import record_types
from engine.text.plain import plain_text
from handlers.cli.chat import carry_out
from handlers.sandbox import Sandbox
from tests.support.club import START
from tests.support.paths import ROOT

PAGES = sorted([ROOT / "README.md", *(ROOT / "docs").rglob("*.md")])
CONVERSATIONS = {
    f"{page.relative_to(ROOT)}:{number}": block
    for page in PAGES
    for number, block in enumerate(re.findall(r"^```chat\n(.*?)^```", page.read_text(), re.M | re.S), start=1)
}


def steady_entropy():
    """Duel ids (d7k2, d7k3, ...) and dice seeds that do not depend on what else has been drawn."""
    others, duels, seeds = random.Random(0), count(), random.Random(1)
    drawn = {9: lambda: bytes([5, 17, next(duels)]) + bytes(6), 32: lambda: seeds.randbytes(32)}
    return lambda size: drawn.get(size, lambda: others.randbytes(size))().hex()


@pytest.mark.parametrize("name", CONVERSATIONS)
def test_an_example_conversation_goes_as_shown(name):
    sandbox = Sandbox(SqliteStore(":memory:"), START, ["maude"], steady_entropy(), "https://duels.example")
    for typed, expected in re.findall(r"^(\S.*)\n((?:(?: .*)?\n)*)", CONVERSATIONS[name], re.M):
        shown = carry_out(sandbox, typed)
        answer = "\n".join(plain_text(one.message.blocks) for one in shown)
        assert expected.strip() or not any(one.refused for one in shown), f"{typed}\n{answer}"
        pieces = (piece.strip() for row in expected.splitlines() for piece in row.split("..."))
        assert re.search(".*".join(map(re.escape, filter(None, pieces))), answer, re.S), f"{typed}\n{answer}"


def unfenced(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.S)


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", unfenced(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_a_pages_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?://)([^)]+)", re.sub(r"`[^`\n]*`", "", unfenced(page)))
    assert [link for link in links if not leads_somewhere(page, link)] == []


def test_the_files_and_folders_that_contributors_are_sent_to_exist():
    tops = ("adapters", "docs", "engine", "handlers", "tests")
    files = [path.as_posix() for top in tops for path in (ROOT / top).rglob("*") if path.suffix in (".py", ".md")]
    text = "".join(unfenced(ROOT / "docs" / page) for page in ("architecture.md", "contributing.md"))
    named = re.findall(r"`(\w[\w/]*(?:\.py|/))`", text)
    assert named
    assert [name for name in named if not any(f"/{name}" in file for file in files)] == []


def test_every_page_is_linked_from_another():
    linked = {
        (page.parent / target).resolve() for page in PAGES for target in re.findall(r"\]\(([^)#]+)", page.read_text())
    }
    assert [page for page in PAGES if page not in linked] == [ROOT / "README.md"]


def test_the_list_of_commands_is_the_live_one():
    page = (ROOT / "docs/playing.md").read_text().replace("\\|", "|")
    commands = {name: command for topic in command_table.TOPICS for name, command in command_table.topic(topic).items()}
    rows = [f"| `{f'{name} {command.usage}'.strip()}` | {command.about} |" for name, command in commands.items()]
    assert [row for row in rows if row not in page] == []


def test_the_key_layout_names_every_partition():
    page = (ROOT / "docs/architecture.md").read_text()
    partitions = {kind.address[0].partition("#")[0] for kind in record_types().values()}
    assert [partition for partition in partitions if not re.search(f"`{partition}[#`]", page)] == []
