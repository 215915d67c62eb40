from typing import NamedTuple

import pytest

from engine.games.dragons.fighters import TRIBES
from engine.rules.dice import ScriptedDice
from engine.rules.parts import Move
from engine.text.refusals import Illegal, Unreadable
from tests.engine.games.dragons.duels import ASH, HIT, MISS, REEF, dragon, duel, idle, legal, losses


class Row(NamedTuple):
    move: str
    tribes: tuple
    damage: int
    hits_from: int
    blocked_up_to: int
    penetration: int
    stamina: int


BASICS = [
    Row("punch", TRIBES, 20, 2, 2, 40, 10),
    Row("tail_club", TRIBES, 50, 3, 3, 20, 20),
    Row("tackle", TRIBES, 60, 2, 0, 60, 50),
    Row("bite", TRIBES, 80, 5, 1, 50, 60),
]
ONCE = [
    Row("wing_buffet", ("skywing",), 30, 2, 1, 0, 10),
    Row("mud_sling", ("mudwing",), 30, 2, 1, 0, 10),
    Row("tail_barb", ("sandwing",), 30, 2, 1, 100, 20),
    Row("tail_smash", ("seawing",), 80, 3, 2, 0, 20),
    Row("ambush", ("icewing", "rainwing"), 60, 4, 1, 50, 20),
    Row("neurotoxic_venom", ("hivewing",), 70, 1, 0, 0, 10),
    Row("carrion_bite", ("nightwing",), 90, 3, 2, 80, 30),
    Row("leafspeak", ("leafwing",), 40, 1, 1, 50, 30),
    Row("silk_wrap", ("silkwing",), 20, 2, 1, 100, 10),
    Row("firebreath", ("skywing", "mudwing", "sandwing", "nightwing"), 60, 3, 0, 0, 0),
    Row("frostbreath", ("icewing",), 50, 2, 0, 0, 0),
    Row("venom_spit", ("rainwing",), 100, 6, 0, 0, 0),
]


def each(rows):
    return pytest.mark.parametrize("row", rows, ids=lambda row: row.move)


def struck(row, **rolls):
    """Only the venom needs a target without armor."""
    target = dragon(armor=0) if row.move == "neurotoxic_venom" else dragon()
    return duel(dragon(row.tribes[0]), target).play(ASH, row.move, **rolls)


@each(BASICS + ONCE)
def test_an_attack_deals_its_damage_at_its_penetration_for_its_stamina(row):
    bout = struck(row, **HIT)
    pierced = row.damage * row.penetration // 100
    health, armor = {"neurotoxic_venom": (30, 0), "carrion_bite": (100 - 72 - 5, 82)}.get(
        row.move, (100 - pierced, 100 - row.damage + pierced)
    )
    assert (bout.values(REEF)["health"], bout.values(REEF)["armor"]) == (health, armor)
    assert bout.values(ASH)["stamina"] == 100 - row.stamina


@each(BASICS + ONCE)
def test_an_attack_hits_on_its_own_faces(row):
    hits = [die for die in range(1, 7) if struck(row, hit=die, block=6).values(REEF) != struck_by_nothing(row)]
    assert hits == list(range(row.hits_from, 7))


def struck_by_nothing(row):
    return {"health": 100, "armor": 0 if row.move == "neurotoxic_venom" else 100, "shield": 100, "stamina": 100}


@each(BASICS + ONCE)
def test_an_attack_is_blocked_on_its_own_faces(row):
    blocks = [die for die in range(1, 7) if "shield" in losses(struck(row, hit=6, block=die), REEF)]
    assert blocks == list(range(1, row.blocked_up_to + 1))


@each(BASICS + ONCE)
def test_an_attack_belongs_to_its_own_tribes(row):
    assert {tribe for tribe in TRIBES if row.move in legal(duel(dragon(tribe), dragon(armor=0)), ASH)} == {*row.tribes}


@each(ONCE)
def test_a_special_or_breath_is_spent_even_by_the_lowest_roll(row):
    bout = struck(row, hit=1, block=6)
    idle(bout, bout.waiting[0])
    with pytest.raises(Illegal, match="once a duel"):
        bout.play(ASH, row.move, **HIT)


@each(BASICS)
def test_a_basic_attack_can_be_used_again(row):
    bout = idle(struck(row, **MISS)).play(ASH, "rest")
    assert row.move in legal(idle(bout), ASH)


def test_a_special_and_a_breath_are_spent_apart():
    assert "firebreath" in legal(idle(duel().play(ASH, "wing_buffet", **MISS)), ASH)


def test_a_miss_costs_its_stamina():
    bout = duel().play(ASH, "bite", **MISS)
    assert (losses(bout, ASH), losses(bout, REEF)) == ({"stamina": 60}, {})


def test_an_attack_can_take_the_last_stamina():
    assert duel(dragon(stamina=60)).play(ASH, "bite", **MISS).values(ASH)["stamina"] == 0


def test_an_attack_without_its_stamina_is_refused_with_what_would_work():
    with pytest.raises(Illegal) as refusal:
        duel(dragon(stamina=9)).play(ASH, "punch")
    assert str(refusal.value) == (
        "Ash cannot use punch: it takes 10 stamina, and they have 9. Choose firebreath, rest or repair."
    )


def test_another_tribes_move_is_refused():
    with pytest.raises(Illegal, match="belongs to IceWing, RainWing, not to SkyWing"):
        duel().play(ASH, "ambush")


def test_neurotoxic_venom_is_refused_while_any_armor_is_left():
    with pytest.raises(Illegal, match="armor must be 0, and is 1"):
        duel(dragon("hivewing"), dragon(armor=1)).play(ASH, "neurotoxic_venom")


@pytest.mark.parametrize("verb", ["headbutt", "attacks"])
def test_an_unknown_move_is_refused(verb):
    with pytest.raises(Unreadable, match=r"has no move .* Choose punch"):
        duel().play(ASH, verb)


@pytest.mark.parametrize(
    ("move", "hit", "rolled"),
    [
        ("punch", 1, ["hit"]),
        ("punch", 2, ["hit", "block"]),
        ("tackle", 6, ["hit"]),
        ("neurotoxic_venom", 1, ["hit"]),
        ("repair", 6, ["repair"]),
        ("rest", 6, []),
    ],
)
def test_a_move_rolls_only_the_dice_that_it_needs(move, hit, rolled):
    bout = duel(dragon("hivewing"), dragon(armor=0))
    dice = ScriptedDice({"hit": [hit], "block": [6], "repair": [6]})
    bout.game.play(bout.state, ASH, Move(move), dice)
    assert list(dice.rolled) == rolled


def test_rest_restores_40_stamina_and_10_health():
    assert losses(duel(dragon(health=50, stamina=0)).play(ASH, "rest"), ASH) == {"health": 40, "stamina": 60}


@pytest.mark.parametrize(("die", "value"), [(1, 50), (2, 70), (6, 70)])
def test_repair_restores_20_shield_and_armor_on_2_to_6(die, value):
    bout = duel(dragon(shield=50, armor=50, stamina=0)).play(ASH, "repair", repair=die)
    assert bout.values(ASH) == {"health": 100, "armor": value, "shield": value, "stamina": 0}


@pytest.mark.parametrize(("leader", "most"), [(False, 100), (True, 110)])
def test_nothing_is_restored_above_the_start_value(leader, most):
    bout = duel(dragon(leader=leader, health=most - 1, armor=most - 1, shield=most - 1, stamina=most - 1))
    idle(bout.play(ASH, "rest")).play(ASH, "repair", repair=6)
    assert set(bout.values(ASH).values()) == {most}
