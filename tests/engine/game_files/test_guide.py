"""The game files in the guide and the README. A block that has no `format` goes at the end of the file before it."""

import re

import pytest

from adapters.store.sqlite import SqliteStore
from engine.game_checks import check
from engine.game_files.bundled import BUNDLED
from engine.text.plain import plain_text
from handlers.cli.chat import carry_out
from handlers.sandbox import Sandbox
from tests.engine.game_files.test_examples import EXAMPLES
from tests.support.club import START
from tests.support.paths import ROOT

GUIDE = (ROOT / "docs/games/your-own-game.md").read_text()


def files_in(page):
    files = []
    for block in re.findall(r"^```toml\n(.*?)^```", page, re.M | re.S):
        files.append(block if block.startswith("format") else files[-1] + block)
    return files


FILES = [files_in((ROOT / "README.md").read_text())[0], *files_in(GUIDE)]
BRAWL = max((text for text in FILES if '"Brawl"' in text), key=len)


@pytest.mark.parametrize("number", range(len(FILES)))
def test_the_file_so_far_has_no_fault_and_its_duels_end(number):
    checked = check("brawl", FILES[number])
    assert checked.faults == []
    assert checked.trials.lengths


@pytest.mark.parametrize("command", re.findall(r"`(/duel (?:create|challenge|rules) [^`]+)`", GUIDE))
def test_a_players_command_is_taken(command, tmp_path):
    (tmp_path / "brawl.toml").write_text(BRAWL)
    sandbox = Sandbox(SqliteStore(":memory:"), START, ["maude"])
    preview = carry_out(sandbox, f"maude (attach {tmp_path}/brawl.toml): /duel mod game add brawl")[-1]
    carry_out(sandbox, f"maude: /duel {preview.message.buttons[0].command}")
    shown = carry_out(sandbox, f"alice: {command}")
    assert shown
    assert [plain_text(one.message.blocks) for one in shown if one.refused] == []


def test_the_guide_lists_every_bundled_game_and_example():
    names = [*(f"bundled/{name}.toml" for name in BUNDLED), *(f"games/{path.name}" for path in EXAMPLES)]
    assert [name for name in names if name not in GUIDE] == []
