from collections import Counter
from itertools import combinations

import pytest

from engine.games.wolves import GAME
from engine.games.wolves.ranks import Stature, read_stature
from engine.games.wolves.rules import WolvesRules
from engine.games.wolves.state import WolvesOptions
from engine.rules.dice import SeededDice
from engine.rules.house_rules import with_house_rules
from engine.rules.parts import Move
from engine.text.plain import plain_text
from engine.text.refusals import Refusal

RULES = WolvesRules()


def typed(text):
    return {key: [value] for key, value in (option.split("=") for option in text.split() if "=" in option)}


def created(text, rules=RULES):
    wolf = GAME.create("Rowan", typed(text), rules)
    return wolf.hp, wolf.strength, wolf.agility, wolf.defense


@pytest.mark.parametrize(
    ("text", "hp", "points"),
    [
        ("rank=pup", 10, 10),
        ("rank=apprentice size=large", 20, 20),
        ("rank=adult size=small", 30, 30),
        ("", 35, 30),
        ("size=LARGE", 40, 30),
    ],
)
def test_rank_and_size_give_hp_and_points(text, hp, points):
    made_hp, *stats = created(text)
    assert (made_hp, sum(stats)) == (hp, points)


def test_stats_that_are_left_out_share_what_is_left():
    assert created("strength=21") == (35, 21, 4, 5)
    assert created(GAME.example) == (40, 12, 14, 4)


def test_a_wolf_can_leave_points_unused():
    assert created("strength=1 agility=2 defense=3") == (35, 1, 2, 3)


def test_agility_takes_no_more_than_its_cap_of_what_is_left():
    assert created("strength=0 defense=0") == (35, 0, 25, 0)
    assert created("", with_house_rules(WolvesRules, {"most_agility": 4})) == (35, 13, 4, 13)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("rank=pup strength=6 defense=5", "pup rank has 10 points .* used 11"),
        ("agility=26", "at most 25, not 26"),
        ("strength=-1", "strength: -1 is out of range"),
        ("defense=lots", "defense: expected a whole number"),
        ("rank=alpha", "rank: .*Choose from: .*pup"),
        ("hp=99", "no option “hp”"),
    ],
)
def test_a_wolf_outside_the_rank_table_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        created(text)


def test_a_young_wolf_keeps_the_size_that_it_will_grow_into():
    assert read_stature(typed("rank=pup size=large agility=3")) == Stature("pup", "large")


def test_a_sheet_shows_the_perks():
    wolf = GAME.create("Rowan", typed("strength=10 defense=20"), RULES)
    assert plain_text(GAME.describe(wolf, RULES)) == "HP 35, strength 10 (perk +2), agility 0, defense 20 (perk -2)."


@pytest.mark.parametrize("wolf", GAME.ready_made, ids=lambda wolf: wolf.name)
def test_a_player_could_have_made_each_ready_made_wolf(wolf):
    text = f"strength={wolf.strength} agility={wolf.agility} defense={wolf.defense}"
    assert GAME.create(wolf.name, typed(text), RULES) == wolf


def winner(wolves, number):
    game, dice = GAME(wolves, WolvesOptions(), RULES), SeededDice("00" * 32, number)
    state, _ = game.open(dice, [{}, {}])
    while not state.result:
        state, _ = game.play(state, state.to_move, Move("attack"), dice)
    return wolves[state.result.winner].name


@pytest.mark.parametrize("pair", [*combinations(GAME.ready_made, 2)], ids=lambda pair: f"{pair[0].name}-{pair[1].name}")
def test_ready_made_wolves_are_evenly_matched_when_each_challenges_as_often(pair):
    wins = Counter(winner(pair if number % 2 else pair[::-1], number) for number in range(600))
    assert min(wins[wolf.name] for wolf in pair) >= 270
