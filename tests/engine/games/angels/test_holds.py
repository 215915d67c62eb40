import pytest

from engine.text.refusals import Illegal
from tests.engine.games.angels.duels import PLAIN, SPECIAL, duel, held, land, life, still_held, styled, verbs

FREE, HELD, HOLDING = {"attack", "grab"}, {"attack", "break"}, {"attack", "release"}


def test_a_grab_is_halved_rounding_down_and_holds():
    bout = land(duel(), "grab")
    assert (life(bout), verbs(bout)) == ([250, 248], HELD)
    assert "= 25, halved to 12." in bout.told


def test_a_grab_is_halved_after_style_and_the_multiplier():
    assert life(land(duel(), styled(2, "grab"), critical=6, multiplier=3)) == [250, 220]


def test_a_dodged_grab_does_not_hold():
    assert verbs(land(duel(), "grab", dodge=6)) == FREE


def test_a_defended_grab_does_no_damage_and_still_holds():
    assert (life(held()), verbs(held())) == ([250, 250], HELD)


def test_the_holders_attack_is_halved_rolled_at_once_and_meets_only_def():
    bout = still_held().play(0, {**SPECIAL, "style": 6}, **PLAIN, dodge=6)
    assert (life(bout), bout.waiting, verbs(bout)) == ([250, 235], [1], HELD)


def test_the_holders_dodge_is_rolled_for_it():
    bout = held().play(1, styled(100), **PLAIN, dodge=6)
    assert (life(bout), verbs(bout)) == ([250, 250], HOLDING)


@pytest.mark.parametrize(("style", "left", "then"), [(23, 236, HOLDING), (24, 235, FREE)])
def test_net_damage_of_15_from_the_held_angel_breaks_the_hold(style, left, then):
    bout = held().play(1, styled(style), **PLAIN, dodge=1)
    assert (life(bout), verbs(bout)) == ([left, 250], then)


@pytest.mark.parametrize(("roll", "then"), [(6, FREE), (5, HOLDING), (4, HOLDING)])
def test_a_break_uses_the_turn_and_a_tie_holds(roll, then):
    bout = held().play(1, "break", held=roll, holder=5)
    assert (bout.waiting, verbs(bout)) == ([0], then)


def test_each_side_of_a_break_rolls_for_its_own_str_and_adds_it():
    bout = held(duel(reef={"str": 10})).play(1, "break", held=[1, 4], holder=5)
    assert bout.told == "Reef strains with [1, 4] + STR 10 = 15, against Ash's [5] + STR 9 = 14. Free!"


def test_a_release_is_no_turn_and_the_holder_can_grab_again():
    bout = still_held()
    turn = bout.state.turn
    bout.play(0, "release")
    assert (bout.state.turn, bout.waiting, verbs(bout)) == (turn, [0], FREE)
    assert verbs(land(bout, "grab")) == HELD


@pytest.mark.parametrize(
    ("hold", "seat", "verb", "cause"),
    [
        (held, 1, "grab", "Nobody can grab"),
        (held, 1, "release", "You are the one being held"),
        (held, 0, "release", "It is Reef's move"),
        (still_held, 0, "grab", "Nobody can grab"),
        (still_held, 0, "break", "You are the holder"),
        (still_held, 0, "defend", "no attack to answer"),
    ],
)
def test_a_hold_limits_both_sides(hold, seat, verb, cause):
    with pytest.raises(Illegal, match=cause):
        hold().play(seat, verb)
