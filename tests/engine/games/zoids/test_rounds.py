import pytest

from engine.text.plain import plain_text
from tests.engine.games.zoids.duels import FIRE, battle, zoid


@pytest.mark.parametrize(
    ("speed", "order"), [(9, "010101"), (11, "101010"), (19, "101010"), (20, "110110"), (29, "110110"), (30, "111011")]
)
def test_the_faster_zoid_opens_and_takes_its_extra_turns_in_a_row(speed, order):
    bout = battle(reef=zoid(speed=speed))
    for turn, seat in enumerate(map(int, order), 1):
        assert (bout.waiting, bout.state.turn) == ([seat], turn)
        bout.play(seat, FIRE)


def test_extra_turns_are_announced_and_counted():
    bout = battle(zoid(speed=30))
    assert "Ash is faster (30 to 9) and opens every round. It takes 3 turns in a row." in bout.told
    assert plain_text(bout.game.situation(bout.play(0, FIRE).state)) == "Round 1: Ash is on turn 2 of 3 in a row."


def test_at_equal_speed_the_zoid_with_less_hp_left_opens():
    assert battle(zoid(hp=400), zoid(start={"hp": 399})).waiting == [1]


def test_at_equal_hp_the_higher_initiative_opens_and_ties_are_rolled_again():
    bout = battle(reef=zoid(), initiative=[3, 3, 2, 5])
    assert bout.waiting == [1]
    assert "Reef wins the initiative (3 to 3, then 5 to 2)" in bout.told


def test_the_order_is_settled_anew_for_each_round_and_never_within_one():
    bout = battle(zoid(hp=499, damage=60), zoid()).play(0, FIRE)
    assert bout.waiting == [1]
    assert bout.play(1, FIRE).waiting == [1]
    assert bout.play(1, FIRE).waiting == [0]


def test_the_step_that_ends_a_round_rolls_the_next_initiative():
    bout = battle(reef=zoid(), initiative=[6, 1]).play(0, FIRE)
    assert bout.play(1, FIRE, initiative=[1, 6]).waiting == [1]
