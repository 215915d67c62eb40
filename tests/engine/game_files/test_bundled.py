import pytest

from engine.game_checks import check
from engine.game_files.bundled import BUNDLED, bundled_text


@pytest.mark.parametrize("name", BUNDLED)
def test_a_bundled_game_has_no_fault_and_its_samples_come_out_as_expected(name):
    checked = check(name, bundled_text(name))
    assert checked.faults == []
    assert checked.game.book.samples


@pytest.mark.parametrize("name", BUNDLED)
def test_the_trial_duels_meet_every_move_even_one_that_needs_an_ally(name):
    checked = check(name, bundled_text(name))
    assert checked.trials.moves_met >= checked.game.book.moves.keys()
