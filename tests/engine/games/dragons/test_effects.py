import pytest

from engine.text.plain import plain_text
from engine.text.refusals import Illegal
from tests.engine.games.dragons.duels import ASH, BLOCKED, HIT, MISS, REEF, dragon, duel, idle, legal, losses


def dealt(bout, seat, move="tackle"):
    """The armor and health that an unblocked move now takes."""
    before = bout.values(1 - seat)
    after = bout.play(seat, move, **HIT).values(1 - seat)
    return before["armor"] - after["armor"], before["health"] - after["health"]


def poisoned(**start):
    """Reef's first poisoned turn has begun. The bite itself takes 72 health and 18 armor."""
    return duel(dragon("nightwing"), dragon(**start)).play(ASH, "carrion_bite", **HIT)


@pytest.mark.parametrize("rolls", [HIT, BLOCKED], ids=["unblocked", "blocked"])
@pytest.mark.parametrize(
    ("tribe", "move", "damage"),
    [
        ("skywing", "wing_buffet", 40),
        ("seawing", "tail_smash", 40),
        ("leafwing", "leafspeak", 50),
        ("icewing", "frostbreath", 50),
    ],
)
def test_a_weakening_move_lowers_the_opponents_next_damage_on_any_hit(tribe, move, damage, rolls):
    assert sum(dealt(duel(dragon(tribe)).play(ASH, move, **rolls), REEF)) == damage


def test_mud_sling_lowers_the_opponents_penetration_by_20():
    assert dealt(duel(dragon("mudwing")).play(ASH, "mud_sling", **HIT), REEF) == (36, 24)


@pytest.mark.parametrize(("tribe", "move"), [("seawing", "tail_smash"), ("silkwing", "silk_wrap")])
def test_a_strengthening_move_adds_10_to_its_users_next_damage(tribe, move):
    assert sum(dealt(idle(duel(dragon(tribe)).play(ASH, move, **BLOCKED)), ASH)) == 70


def test_tail_smash_stops_firebreath_for_one_turn_without_spending_it():
    bout = duel(dragon("seawing")).play(ASH, "tail_smash", **BLOCKED)
    with pytest.raises(Illegal, match="fire is knocked out"):
        bout.play(REEF, "firebreath", **HIT)
    assert "firebreath" in legal(idle(bout, 2), REEF)


def test_tail_smash_does_not_stop_frostbreath():
    assert "frostbreath" in legal(duel(dragon("seawing"), dragon("icewing")).play(ASH, "tail_smash", **HIT), REEF)


def test_a_miss_has_no_effect():
    assert sum(dealt(duel().play(ASH, "wing_buffet", **MISS), REEF)) == 60


def test_modifiers_add_up():
    bout = duel(dragon("silkwing")).play(ASH, "silk_wrap", **BLOCKED).play(REEF, "wing_buffet", **BLOCKED)
    assert sum(dealt(bout, ASH)) == 50
    assert "50 damage (60 - 10)" in bout.told


def test_damage_does_not_go_below_0():
    bout = duel(house_rules={"moves.punch.damage": 5}).play(ASH, "wing_buffet", **HIT)
    assert dealt(bout, REEF, "punch") == (0, 0)


def test_a_hit_for_no_damage_still_has_its_effect():
    bout = duel(reef=dragon("silkwing")).play(ASH, "wing_buffet", **BLOCKED)
    assert dealt(bout, REEF, "silk_wrap") == (0, 0)
    assert sum(dealt(idle(bout), REEF)) == 70


def test_penetration_does_not_go_below_0():
    assert dealt(duel(dragon("mudwing")).play(ASH, "mud_sling", **HIT), REEF, "firebreath") == (60, 0)


def test_penetration_does_not_go_above_100():
    bout = duel(house_rules={"moves.wing_buffet.on_opponent.penetration": 90}).play(ASH, "wing_buffet", **HIT)
    assert dealt(bout, REEF) == (0, 40)


@pytest.mark.parametrize(("move", "rolls"), [("rest", {}), ("repair", {"repair": 1}), ("punch", MISS)])
def test_an_effect_ends_whatever_the_dragon_does_with_its_turn(move, rolls):
    bout = duel().play(ASH, "wing_buffet", **BLOCKED).play(REEF, move, **rolls)
    assert sum(dealt(idle(bout), REEF)) == 60


def test_neurotoxic_venom_gives_the_same_dragon_a_new_turn():
    bout = duel(dragon("hivewing"), dragon(armor=0)).play(ASH, "neurotoxic_venom", hit=1)
    assert (bout.waiting, bout.state.turn) == ([ASH], 2)
    assert idle(bout).waiting == [REEF]


def test_an_effect_ends_with_a_lost_turn():
    bout = duel(dragon("silkwing", armor=0), dragon("hivewing")).play(ASH, "silk_wrap", **BLOCKED)
    assert sum(dealt(idle(bout.play(REEF, "neurotoxic_venom", hit=1)), ASH)) == 60


def test_poison_takes_5_health_and_8_stamina_at_the_start_of_five_turns():
    bout = poisoned()
    seen = [(bout.values(REEF)["health"], bout.values(REEF)["stamina"])]
    for _ in range(5):
        idle(bout, 2)
        seen.append((bout.values(REEF)["health"], bout.values(REEF)["stamina"]))
    assert seen == [(23, 92), (18, 84), (13, 76), (8, 68), (3, 60), (3, 60)]
    assert (bout.values(REEF)["armor"], bout.values(REEF)["shield"]) == (82, 100)


def test_a_block_stops_poison_even_with_an_empty_shield():
    bout = duel(dragon("nightwing"), dragon(shield=0)).play(ASH, "carrion_bite", **BLOCKED)
    assert losses(bout, REEF) == {"health": 72, "armor": 18, "shield": 100}


def test_poison_can_kill_and_takes_its_stamina_even_then():
    bout = poisoned(health=75)
    assert (bout.result, bout.values(REEF)["health"], bout.values(REEF)["stamina"]) == ((ASH, "knockout"), 0, 92)


def test_poison_does_not_take_stamina_below_0():
    assert poisoned(stamina=3).values(REEF)["stamina"] == 0


def test_poison_does_not_act_after_a_knockout():
    assert poisoned(health=72).values(REEF)["stamina"] == 100


def test_poison_acts_on_a_lost_turn():
    bout = duel(dragon("nightwing"), house_rules={"moves.carrion_bite.on_opponent.loses_turn": True})
    bout.play(ASH, "carrion_bite", **HIT)
    assert (bout.waiting, bout.values(REEF)["health"]) == ([ASH], 23)


def test_two_lost_turns_in_a_row_both_pass():
    both = {"moves.punch.on_opponent.loses_turn": True, "moves.punch.on_self.loses_turn": True}
    assert duel(house_rules=both).play(ASH, "punch", **HIT).waiting == [REEF]


def test_the_largest_effects_that_house_rules_allow_can_be_stored_together():
    bout = duel(house_rules={"moves.punch.on_opponent.damage": -1000, "moves.punch.on_self.damage": -1000})
    bout.play(ASH, "punch", **HIT).play(REEF, "punch", **HIT)
    assert dealt(bout, ASH) == (0, 0)


def test_everyone_can_see_what_is_in_effect():
    bout = duel(dragon("nightwing"), dragon("seawing")).play(ASH, "carrion_bite", **HIT)
    bout.play(REEF, "tail_smash", **HIT)
    assert plain_text(bout.game.situation(bout.state)) == (
        "Move 3.\nIn effect: Ash (damage -20, no firebreath), Reef (damage +10, poison for 4 more turns)."
    )
