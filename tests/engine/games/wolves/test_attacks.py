import pytest

from engine.text.refusals import Illegal, Unreadable
from tests.engine.games.wolves.duels import ASH, REEF, fight, hp, wolf

RAW_ROLL = {"hit_test": "raw_roll"}


def damage(die, attacker=None, target=None, **settings):
    return 30 - hp(fight(attacker, target, **settings).play(ASH, "attack", attack=die), REEF)


@pytest.mark.parametrize(
    ("options", "targets_hp"),
    [(RAW_ROLL, [20, 40, 20, 27, 20, 27, 12]), ({}, [20, 40, 20, 27, 16, 27, 8])],
    ids=["raw_roll", "with_perk"],
)
def test_the_communitys_sample_fight(options, targets_hp):
    bout = fight(wolf(40, 30, 10, 20), wolf(30, 10, 15, 10), options=options)
    rolls = enumerate([21, 4, 5, 23, 15, 3, 19])
    assert [hp(bout.play(turn % 2, "attack", attack=die), 1 - turn % 2) for turn, die in rolls] == targets_hp
    assert bout.play(REEF, "yield").result == (ASH, "yield")


def test_the_challenger_goes_first_and_turns_alternate():
    bout = fight()
    with pytest.raises(Illegal, match="It is Ash's move"):
        bout.play(REEF, "attack", attack=1)
    assert bout.play(ASH, "attack", attack=1).waiting == [REEF]
    assert bout.play(REEF, "attack", attack=1).waiting == [ASH]


@pytest.mark.parametrize(("strength", "perk"), [(9, 0), (10, 2), (19, 2), (20, 3), (29, 3), (30, 4), (99, 4)])
def test_the_strength_perk_adds_to_the_roll(strength, perk):
    assert damage(10, wolf(strength=strength)) == 10 + perk


@pytest.mark.parametrize(("defense", "perk"), [(19, 0), (20, 2), (29, 2), (30, 4), (99, 4)])
def test_the_defense_perk_comes_off_the_damage(defense, perk):
    assert damage(10, target=wolf(defense=defense)) == 10 - perk


def test_a_total_must_be_above_agility_to_hit():
    assert "twists away" in fight(wolf(strength=10), wolf(agility=15)).play(ASH, "attack", attack=13).told
    assert damage(14, wolf(strength=10), wolf(agility=15)) == 1


def test_raw_roll_tests_the_bare_die_but_keeps_the_perk_in_the_damage():
    dealt = [damage(die, wolf(strength=30), wolf(agility=15), options=RAW_ROLL) for die in (15, 16)]
    assert dealt == [0, 5]


def test_damage_is_at_least_0():
    assert damage(11, target=wolf(agility=10, defense=30)) == 0


def test_the_attack_die_is_a_d30():
    assert damage(30) == 30
    with pytest.raises(Unreadable, match="d30"):
        damage(31)


def test_an_unknown_move_is_refused():
    with pytest.raises(Unreadable, match="no move “howl”"):
        fight().play(ASH, "howl")


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ({}, "rolls 20 + 2 strength = 22 against agility 15. Teeth sink into Reef: 22 - 15"),
        (RAW_ROLL, "rolls 20 against agility 15. Teeth sink into Reef: 20 + 2 strength - 15"),
    ],
)
def test_a_hit_is_told_with_its_die_and_sum(options, told):
    bout = fight(wolf(strength=10), wolf(agility=15, defense=20), options=options).play(ASH, "attack", attack=20)
    assert bout.told == f"Ash lunges and {told} agility - 2 defense = 5 damage."
