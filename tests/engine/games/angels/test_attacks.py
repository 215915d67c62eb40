import pytest

from engine.text.refusals import Refusal, Unreadable
from tests.engine.games.angels.duels import PLAIN, SPECIAL, duel, land, life, pass_turns, styled, verbs

WORKED = {"critical": 6, "multiplier": 2, "damage": [10, 6]}


def test_a_doubled_attack_of_64_takes_54_after_a_failed_dodge():
    bout = land(duel(), **WORKED, dodge=5)
    assert life(bout) == [250, 196]
    assert bout.told.splitlines() == [
        "Critical! (die: 6, multiplier: 2) Ash's attack: ([10, 6] + STR 9 + SPD 7) × 2 = 64.",
        "Reef tries to dodge: [5]. Too late!",
        "Reef takes 64 - DEF 10 = 54 damage.",
    ]


def test_a_defense_of_36_takes_nothing_off_an_attack_of_64():
    bout = duel().play(0, "attack").play(1, "defend", **WORKED, defense=[10, 5, 5])
    assert life(bout) == [250, 196]
    assert "Reef defends: [10, 5, 5] + DEF 10 + SPD 6 = 36." in bout.told


def test_the_higher_spd_opens_every_round():
    bout = duel(reef={"spd": 8})
    assert [bout.waiting, land(bout).waiting, land(bout).waiting] == [[1], [0], [1]]


@pytest.mark.parametrize(("coin", "seat"), [(1, 0), (2, 1)])
def test_at_equal_spd_one_coin_settles_the_whole_duel(coin, seat):
    bout = duel(reef={"spd": 7}, first=coin)
    assert bout.waiting == pass_turns(bout, 2).waiting == [seat]


def test_a_declaration_rolls_nothing_and_the_answer_is_a_turn_of_its_own():
    bout = duel().play(0, "attack")
    assert (bout.waiting, bout.state.turn, verbs(bout)) == ([1], 2, {"dodge", "defend"})
    bout.play(1, "dodge", **PLAIN, dodge=1)
    assert (bout.waiting, bout.state.turn, verbs(bout)) == ([1], 3, {"attack", "grab"})


def test_each_stat_earns_its_dice_by_itself():
    assert life(land(duel({"str": 9, "spd": 9}), damage=[1, 1, 10])) == [250, 240]


def test_any_6_dodges():
    assert life(land(duel({"spd": 20, "str": 0}, {"spd": 15}), damage=[9] * 4, dodge=[1, 6, 1])) == [250, 250]


def test_under_spd_5_a_dodge_has_no_dice_and_fails():
    bout = land(duel(reef={"spd": 4}), dodge=6)
    assert life(bout) == [250, 235]
    assert "too slow to dodge" in bout.told


@pytest.mark.parametrize("lacking", [{"damage": [5]}, {"critical": 6}, {"dodge": [6]}])
def test_every_die_is_rolled_even_when_the_attack_is_dodged(lacking):
    bout = duel({"str": 0, "spd": 11}, {"spd": 10})
    with pytest.raises(Unreadable, match="the rolls lack it"):
        land(bout, **{"dodge": [6, 6], **lacking})


@pytest.mark.parametrize(("defense", "left"), [([3, 3, 3], 250), ([3, 3, 2], 235)])
def test_a_defense_at_or_over_the_attack_stops_it_all(defense, left):
    assert life(duel().play(0, "attack").play(1, "defend", **PLAIN, defense=defense)) == [250, left]


def test_net_damage_is_never_below_0():
    assert life(land(duel(reef={"def": 40, "start": {"life": 100}}))) == [250, 100]


def test_bonus_and_style_are_added_before_the_multiplier():
    bout = land(duel(), {**SPECIAL, "style": 3}, critical=6, multiplier=2)
    assert "([5, 4] + STR 9 + SPD 7 + special 20 + style 3) × 2 = 96." in bout.told
    assert life(bout) == [250, 164]


@pytest.mark.parametrize(("repeat", "left"), [(4, 215), (3, 235)])
def test_a_special_is_used_even_if_dodged_and_then_needs_its_repeat_number(repeat, left):
    bout = pass_turns(land(duel(), SPECIAL, dodge=6), 1)
    assert life(land(bout, SPECIAL, repeat=repeat)) == [250, left]


def test_each_special_of_each_angel_has_its_own_free_use():
    bout = land(land(duel(), SPECIAL), SPECIAL)
    assert life(land(bout, {"move": "attack", "special": "MOON-FALL"})) == [215, 195]


def test_house_rules_change_the_dice():
    bout = duel(house_rules={"points_per_die": 7, "damage_die": 20, "critical.needs": 5})
    assert life(land(bout, critical=5, multiplier=2, damage=[20, 4], dodge=6)) == [250, 180]


@pytest.mark.parametrize(
    ("declared", "step", "cause"),
    [
        (False, "dodge", "no attack to answer. You can attack or grab"),
        (False, "break", "Nobody is in a hold"),
        (False, "release", "Nobody is in a hold"),
        (False, "punch", "no move “punch”"),
        (False, {"move": "attack", "special": "comit"}, "Did you mean Comet"),
        (False, {"move": "grab", "special": "comet"}, "Only attack takes a special"),
        (False, styled(-1), "out of range"),
        (True, "attack", "needs your answer first. You can dodge or defend"),
        (True, styled(0, "dodge"), "Only an attack or a grab"),
        (True, {"move": "defend", "special": "comet"}, "Only attack takes a special"),
    ],
)
def test_a_bad_step_is_refused_before_any_roll(declared, step, cause):
    bout = duel().play(0, "attack") if declared else duel()
    with pytest.raises(Refusal, match=cause):
        bout.play(int(declared), step)
