import random
from itertools import combinations

import pytest

from engine.games.zoids import GAME
from engine.games.zoids.fighters import Weapon, Zoid
from engine.games.zoids.rules import ZoidsRules
from engine.rules.dice import SeededDice
from engine.rules.parts import Options
from engine.text.plain import plain_text
from engine.text.refusals import Illegal, Refusal
from tests.engine.games.zoids.duels import battle, zoid

BOMBS, MISSILES = ["anti_ground_bombs"], ["Anti-Air Missiles"]


def create(**typed):
    return GAME.create("Fang", typed, ZoidsRules())


def test_a_name_alone_builds_a_stock_zoid():
    assert create() == Zoid(name="Fang", hp=300, speed=100, weapons=(Weapon("claw", 50, 1),))


def test_a_pilot_chooses_hp_speed_type_and_weapons():
    built = create(hp=["200"], speed=["7"], type=["AIR"], weapon=["Tail Gun:20:3", "ram:40"])
    assert built == Zoid(
        name="Fang", hp=200, speed=7, type="air", weapons=(Weapon("Tail Gun", 20, 3), Weapon("ram", 40))
    )
    sheet = plain_text(GAME.describe(built, ZoidsRules()))
    assert "1    Tail Gun  20      3" in sheet
    assert "Without anti-ground bombs" in sheet


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"gear": BOMBS}, "no option “gear”"),
        ({"speed": ["0"]}, "speed: 0 is out of range"),
        ({"type": ["sea"]}, "air, ground"),
        ({"weapon": ["claw"]}, "like weapon=claw:50:1"),
        ({"weapon": ["claw:lots"]}, "weapon.damage: expected a whole number"),
        ({"weapon": ["claw:5:51"]}, "from 0 to 50"),
        ({"weapon": ["2:5:1"]}, "numbers pick weapons"),
        ({"weapon": ["tail gun:5", "Tail-Gun:6"]}, "Two weapons are called"),
        ({"weapon": [f"gun{n}:5" for n in range(9)]}, "at most 8 weapons"),
    ],
)
def test_a_bad_design_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        create(**typed)


def test_air_meets_ground_when_both_have_the_gear():
    assert battle(zoid(type="air", gear=BOMBS), zoid(speed=9, gear=MISSILES)).waiting == [0]


def test_air_meets_air_without_gear():
    assert battle(zoid(type="air"), zoid(speed=9, type="air")).waiting == [0]


@pytest.mark.parametrize(
    ("air", "ground", "lacking"),
    [
        (BOMBS, [], "Ash needs anti-air missiles"),
        ([], MISSILES, "Reef needs anti-ground bombs"),
        (MISSILES, BOMBS, "Ash needs anti-air missiles and Reef needs anti-ground bombs"),
    ],
)
def test_air_cannot_meet_ground_if_either_lacks_its_gear(air, ground, lacking):
    with pytest.raises(Illegal, match=f": {lacking}[.]"):
        battle(zoid(gear=ground), zoid(type="air", gear=air))


@pytest.mark.parametrize("hp", [0, 501])
def test_a_zoid_cannot_start_beaten_or_above_its_maximum(hp):
    with pytest.raises(Illegal, match="from 1 to 500"):
        battle(zoid(start={"hp": hp}))


@pytest.mark.parametrize("pair", list(combinations(GAME.ready_made, 2)))
def test_ready_made_zoids_are_evenly_matched(pair):
    game, luck, wins = GAME(pair, Options(), ZoidsRules()), random.Random(1), 0
    game.check_pairing()
    for number in range(500):
        dice = SeededDice("00", number)
        state, _ = game.open(dice, [{}, {}])
        while not state.result:
            (seat,) = game.waiting(state)
            state, _ = game.play(state, seat, luck.choice(game.legal_moves(state, seat)), dice)
        wins += state.result.winner
    assert 0.43 < wins / 500 < 0.57
