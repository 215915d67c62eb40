"""The odds are those of playing every throw of the engine's own dice."""

import random
from fractions import Fraction

import pytest
from msgspec.structs import replace

from engine.games.angels.events import Damaged, Struggled
from engine.games.angels.state import AngelsMove
from engine.games.dragons.events import Attacked, Wounded
from engine.games.dragons.fighters import TRIBES
from engine.games.zoids.events import Hit
from engine.rules.dice import SeededDice
from engine.rules.odds import percent
from engine.text.refusals import Illegal
from tests.engine.games.throws import enumerated, every_throw
from tests.support.bouts import Bout


def positions(bout, seed):
    """Those of one duel of random moves."""
    game, state, chance = bout.game, bout.state, random.Random(seed)
    while not state.result:
        (seat,) = game.waiting(state)
        moves = game.turn_moves(state, seat)
        yield state, seat, moves
        state, _ = game.play(state, seat, chance.choice(moves), SeededDice(chance.randbytes(4).hex(), 0))


def opening_odds(bout):
    (seat,) = bout.waiting
    return bout.game.odds(bout.state, seat, bout.game.turn_moves(bout.state, seat))


@pytest.mark.parametrize("tribe", TRIBES)
def test_dragons(tribe):
    weary = {"health": 45, "armor": 10, "shield": 30}
    rules = {"checkpoint.every": 6}
    bout = Bout(
        "dragons", {"tribe": tribe, "start": weary}, {"tribe": "nightwing", "start": weary}, house_rules=rules, first=1
    )
    for state, seat, moves in positions(bout, tribe):
        target = state.dragons[1 - seat]
        for odds in bout.game.odds(state, seat, moves):
            expected = dict.fromkeys(("hit", "health", "armor", "shield", "finish"), 0)
            for chance, after, events in every_throw(bout.game, state, seat, odds.move):
                expected["hit"] += chance * any(isinstance(event, Attacked) and event.hit for event in events)
                expected["finish"] += chance * bool(after.result and after.result.winner == seat)
                for wound in (event for event in events if isinstance(event, Wounded)):
                    expected["health"] += chance * min(wound.pierced + wound.past_armor, target.health)
                    expected["armor"] += chance * wound.to_armor
                    expected["shield"] += chance * wound.to_shield
            found = {"hit": odds.hit or 0, "health": 0, "armor": 0, "shield": 0, **odds.losses, "finish": odds.finish}
            assert found == expected


@pytest.mark.parametrize("hit_test", ["with_perk", "raw_roll"])
def test_wolves(hit_test):
    wolf = {"hp": 30, "strength": 20, "agility": 9, "defense": 20}
    bout = Bout("wolves", wolf, wolf, options={"hit_test": hit_test})
    for state, seat, moves in positions(bout, hit_test):
        (odds,) = bout.game.odds(state, seat, moves)
        expected = enumerated(bout.game, state, seat, odds.move, attacker=seat, hit=lambda one: getattr(one, "hit", 0))
        assert (odds.hit, odds.losses["hp"], odds.finish) == expected


def zoids(rolls, hp, target_speed=90, **house_rules):
    weapons = [{"name": f"gun {count}", "damage": 5, "rolls": count} for count in rolls]
    target = {"hp": hp, "speed": target_speed, "weapons": weapons}
    return Bout("zoids", {"hp": 9, "speed": 100, "weapons": weapons}, target, house_rules=house_rules)


@pytest.mark.parametrize(
    ("rolls", "hp", "house_rules"),
    [
        ([0, 1, 2], 30, {}),
        ([0, 1], 5, {}),
        ([1], 500, {}),
        ([3], 19, {"damage_die": 3}),
        ([4], 22, {"damage_die": 3}),
        ([5, 6], 19, {"damage_die": 2}),
        ([5], 16, {"damage_die": 2, "misses.spare_ones": 2}),
        ([1, 2], 12, {"damage_die": 4, "misses.one_roll.others": 1, "misses.two_rolls.beside": 1}),
    ],
)
def test_zoids(rolls, hp, house_rules):
    bout = zoids(rolls, hp, **house_rules)
    for odds in opening_odds(bout):
        expected = enumerated(bout.game, bout.state, 0, odds.move, attacker=0, hit=lambda one: isinstance(one, Hit))
        assert (odds.hit, odds.losses["hp"], odds.finish) == expected


def test_a_weapon_without_rolls_never_hits_a_zoid_twice_as_fast():
    bout = zoids([0], 5, target_speed=200).play(1, {"move": "attack", "weapon": "gun 0"})
    bout.state = replace(bout.state, attacks=2)
    (odds,) = opening_odds(bout)
    assert (odds.hit, odds.losses, odds.finish) == (0, {"hp": 0}, 0)


def test_a_hundred_dice_are_worked_out_and_not_enumerated():
    (odds,) = opening_odds(zoids([50], 10**9))
    assert 0 < 1 - odds.hit < Fraction(1, 10**12)
    assert float(odds.losses["hp"]) == pytest.approx(5 + 50 * 3.5**2)
    assert (percent(odds.hit), percent(odds.finish)) == (">99.9%", "0%")


def test_dice_that_no_table_could_hold_are_refused_and_the_bot_still_moves():
    bout = zoids([1, 50], 10**9, damage_die=100)
    with pytest.raises(Illegal, match="too many outcomes"):
        opening_odds(bout)
    assert bout.game.bot_move(bout.state, 0).weapon == "gun 50"


SMALL_DICE = {
    **dict.fromkeys(("damage_die", "defense_die", "hold.break_die"), 3),
    **dict.fromkeys(("repeat_die", "multiplier_die", "critical.die", "critical.needs", "ring_out.die"), 2),
    "dodge.die": 2,
    "dodge.needs": 2,
    "rounds": 4,
    "hold.broken_by": 4,
    "ring_out.from_round": 2,
    "ring_out.attack": 14,
    "ring_out.net_damage": 22,
}


@pytest.mark.parametrize("seed", range(8))
def test_angels(seed):
    specials = [{"name": "Comet", "bonus": 3, "repeat": 2}]
    one = {"str": 5, "def": 4, "spd": 5, "life": 30, "specials": specials}
    bout = Bout("angels", one, {**one, "str": 6, "def": 6, "spd": 4}, house_rules=SMALL_DICE)
    game = bout.game
    for state, seat, moves in positions(bout, seed):
        for odds in game.odds(state, seat, moves):
            before, mover, move = state, seat, odds.move
            if odds.case.startswith("if they"):
                before, mover = game.play(state, seat, move, SeededDice("", 0))[0], 1 - seat
                move = AngelsMove(odds.case.split()[-1])
            expected = enumerated(game, before, mover, move, attacker=state.attacker, hit=lands_or_frees)
            assert (odds.hit or 0, odds.losses.get("life", 0), odds.finish) == expected


def lands_or_frees(event):
    return isinstance(event, Damaged) or (isinstance(event, Struggled) and event.freed)


def test_angels_of_a_hundred_dice_are_worked_out_and_not_enumerated():
    giant = {"str": 500, "def": 500, "spd": 0, "life": 10**9}
    bout = Bout("angels", giant, giant, first=1).play(0, "attack")
    dodge, _ = opening_odds(bout)
    assert dodge.hit == 1
    assert dodge.losses["life"] == (100 * Fraction(11, 2) + 500) * Fraction(5, 4) - 500
