from itertools import permutations

import pytest

from engine.text.plain import plain_text
from engine.text.refusals import Illegal, Refusal, Unreadable
from tests.engine.games.zoids.duels import FIRE, battle, damage_of, zoid


def misses(rolls):
    """Whether the rolls miss, which must not depend on the order of the rolls or of their dice."""
    orders = {" ".join(order) for order in permutations(rolls.split())}
    (verdict,) = {damage_of(written) == 0 for order in orders for written in (order, order[::-1])}
    return verdict


def test_base_50_with_a_roll_of_5_2_deals_60():
    assert damage_of("5-2") == 60


def test_rolls_of_5_6_and_2_2_add_34_and_every_die_is_told():
    bout = battle(zoid(rolls=2)).play(0, FIRE, damage=[5, 6, 2, 2])
    assert bout.values(1) == {"hp": 416}
    assert bout.told == "Ash attacks with gun and rolls 5-6, 2-2. Hit! Reef takes 50 + 5×6 + 2×2 = 84 damage."


def test_one_roll_misses_only_on_1_1():
    assert misses("1-1")
    assert not misses("1-2")


def test_two_rolls_miss_on_1_1_and_any_other_1():
    assert misses("1-1 6-1")
    assert misses("1-1 1-1")
    assert not misses("1-1 2-2")
    assert not misses("1-2 1-2")


def test_three_rolls_miss_on_1_1_and_one_more_1_1_or_1_2():
    assert misses("1-1 1-2 6-6")
    assert misses("1-1 1-1 6-6")
    assert not misses("1-1 1-3 1-3")
    assert not misses("1-2 1-2 1-2")


def test_four_rolls_miss_on_1_1_and_two_more_1_1_or_1_2():
    assert misses("1-1 1-2 2-1 6-6")
    assert misses("1-1 1-1 1-1 6-6")
    assert not misses("1-1 1-1 1-3 2-2")
    assert not misses("1-2 1-2 1-2 1-2")


def test_five_or_more_rolls_miss_on_at_least_as_many_ones_as_rolls():
    assert misses("1-6 1-6 1-6 1-6 1-6")
    assert misses("1-1 1-1 1-1 6-6 6-6")
    assert not misses("1-1 1-1 6-6 6-6 6-6")
    assert not misses("1-6 1-6 1-6 1-6 1-6 6-6")


@pytest.mark.parametrize(("speed", "hp"), [(19, 450), (20, 500)])
def test_a_weapon_without_rolls_misses_only_a_target_twice_as_fast(speed, hp):
    bout = battle(reef=zoid(speed=speed))
    while bout.waiting == [1]:
        bout.play(1, FIRE)
    assert bout.play(0, FIRE).values(1) == {"hp": hp}
    assert ("too fast" in bout.told) == (hp == 500)


def test_a_weapon_with_rolls_can_hit_a_target_twice_as_fast():
    bout = battle(zoid(rolls=1), zoid(speed=20)).play(1, FIRE).play(1, FIRE)
    assert bout.play(0, FIRE, damage=[2, 3]).values(1) == {"hp": 444}


def test_house_rules_change_the_dice_and_the_miss_table():
    assert damage_of("8-8", house_rules={"damage_die": 8}) == 114
    assert damage_of("1-1 1-8", house_rules={"damage_die": 8}) == 0
    assert damage_of("1-1", house_rules={"misses.one_roll.others": 1}) == 51
    assert damage_of("1-2 1-2 1-2 1-2 1-2", house_rules={"misses.spare_ones": 1}) == 60


def test_hp_0_loses_and_is_never_shown_lower():
    bout = battle(zoid(damage=900)).play(0, FIRE)
    assert (bout.values(1), bout.result, bout.waiting) == ({"hp": 0}, (0, "knockout"), [])
    assert "the winner is Ash" in plain_text([bout.game.verdict(bout.state.result)])
    with pytest.raises(Illegal, match="already over"):
        bout.play(1, FIRE)


def test_a_pilot_can_yield_out_of_turn():
    assert battle().play(1, "yield").result == (0, "yield")


def test_the_awaited_pilot_loses_when_the_clock_runs_out():
    assert battle().time_out().result == (1, "timeout")


@pytest.mark.parametrize(
    ("seat", "step", "cause"),
    [
        (1, FIRE, "It is Ash's move"),
        (0, "attack", "needs a weapon: gun"),
        (0, {"move": "attack", "weapon": "gum"}, "Did you mean gun"),
        (0, {"move": "attack", "weapon": "1"}, "no weapon “1”"),
        (0, {"move": "dodge", "weapon": "gun"}, "no move “dodge”"),
    ],
)
def test_a_bad_step_is_refused_before_any_roll(seat, step, cause):
    with pytest.raises(Refusal, match=cause):
        battle(zoid(rolls=1)).play(seat, step)


def test_every_roll_needs_both_its_dice():
    with pytest.raises(Unreadable, match="value 4"):
        battle(zoid(rolls=2)).play(0, FIRE, damage=[1, 1, 1])
