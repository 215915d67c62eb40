import pytest

from engine.text.plain import plain_text
from tests.engine.games.angels.duels import PLAIN, duel, held, land, life, pass_turns, still_held, styled


def round_six(**sheets):
    return pass_turns(duel(**sheets), 10)


def test_life_0_loses_before_any_ring_out_and_is_never_shown_lower():
    bout = land(round_six(), styled(900))
    assert (life(bout), bout.result, bout.waiting) == ([250, 0], (0, "knockout"), [])


@pytest.mark.parametrize(("style", "result"), [(84, None), (85, (0, "ring_out"))])
def test_net_damage_of_100_knocks_an_angel_off_the_layer(style, result):
    assert land(duel(), styled(style)).result == result


def test_net_damage_of_100_needs_no_ring_out_die():
    assert land(round_six(), styled(85)).result == (0, "ring_out")


@pytest.mark.parametrize(("style", "die", "result"), [(25, 1, (0, "ring_out")), (25, 2, None), (24, 1, None)])
def test_from_round_6_an_attack_of_50_rings_out_on_a_1(style, die, result):
    assert land(round_six(), styled(style), ring_out=die).result == result


def test_no_ring_out_die_is_rolled_in_round_5():
    assert land(pass_turns(duel(), 9), styled(40), ring_out=1).result is None


def test_the_ring_out_attack_is_measured_before_def_and_after_halving():
    assert land(round_six(reef={"def": 60}), styled(25), ring_out=1).result == (0, "ring_out")
    assert land(round_six(), styled(74, "grab"), ring_out=1).result is None


def test_a_dodged_or_stopped_attack_never_rings_out():
    assert land(round_six(), styled(25), dodge=6, ring_out=1).result is None
    bout = round_six(reef={"def": 14}).play(0, styled(25))
    assert bout.play(1, "defend", **PLAIN, defense=[10, 10, 10], ring_out=1).result is None


def test_either_side_of_a_hold_can_be_rung_out():
    assert held(round_six()).play(1, styled(76), **PLAIN, dodge=1, ring_out=1).result == (1, "ring_out")
    assert still_held(round_six()).play(0, styled(75), **PLAIN, ring_out=1).result == (0, "ring_out")


def test_the_higher_life_wins_when_round_10_ends():
    bout = pass_turns(duel(), 19)
    assert bout.result is None
    assert land(bout).result == (1, "rounds")


def test_equal_life_after_the_last_round_is_a_draw():
    bout = pass_turns(duel(), 20)
    assert bout.result == (None, "rounds")
    assert "draw" in plain_text([bout.game.verdict(bout.state.result)])


def test_a_challenge_sets_the_rounds_over_the_leagues_number():
    assert pass_turns(duel(house_rules={"rounds": 1}), 2).result == (None, "rounds")
    assert pass_turns(duel(house_rules={"rounds": 1}, options={"rounds": 2}), 2).result is None


def test_a_break_can_end_the_last_round():
    assert still_held(duel({"life": 251}, options={"rounds": 1})).result == (0, "rounds")


def test_a_ring_out_in_the_last_turn_beats_the_count_of_life():
    bout = pass_turns(duel({"life": 900}, options={"rounds": 1}), 1)
    assert land(bout, styled(85)).result == (1, "ring_out")


def test_a_defender_who_never_answers_loses_on_time():
    assert duel().play(0, "attack").time_out().result == (0, "timeout")


def test_an_attacker_can_yield_while_the_answer_is_awaited():
    assert duel().play(0, "attack").play(0, "yield").result == (1, "yield")
