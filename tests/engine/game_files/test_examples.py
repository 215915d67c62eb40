"""Real communities' rules, as files. Each file's samples show the rules that set it apart."""

import pytest

from engine.game_checks import check
from tests.support.paths import ROOT

EXAMPLES = sorted((ROOT / "examples/games").glob("*.toml"))


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_has_no_fault_and_its_samples_come_out_as_expected(path):
    checked = check("example", path.read_text())
    assert checked.faults == []
    assert checked.game.book.samples
    assert checked.trials.lengths, "no trial duel came to an end"
