"""The 19 rows of an exchange. Each case is played from both seats, with 50 BP, a bonus of 1 and a carry of 6."""

from typing import NamedTuple

import pytest

from engine.games.warlords.cards import OPEN
from engine.games.warlords.exchange import Exchange
from engine.games.warlords.fighters import Officer
from engine.games.warlords.rules import WarlordsRules
from engine.games.warlords.state import Side, WarlordsState
from engine.rules.dice import ScriptedDice


class After(NamedTuple):
    lost: tuple = (0, 0)
    carry: int = 6
    stun: tuple = (0, 0)
    result: tuple | None = None


NOTHING = After()
CLEARED = After(carry=0)
ESCAPED = After(result=(1, "fled"))


def hits(damage, stun=0):
    return After(lost=(0, damage), carry=0, stun=(0, stun))


def is_hit(damage):
    return After(lost=(damage, 0), carry=0)


def meet(one, other, exchange=1, flee=(), horse=False, other_war=100):
    officers = [Officer(name="One", war=100, weapon=1, horse=horse), Officer(name="Other", war=other_war, weapon=1)]
    seen = set()
    for seats in ((0, 1), (1, 0)):
        state = WarlordsState(sides=(Side(50), Side(50)), carry=6)
        acts, seated = [(one, other)[seat] for seat in seats], [officers[seat] for seat in seats]
        dice = ScriptedDice({"flee": flee})
        clash = Exchange(exchange, acts, state, seated, (100, 100), WarlordsRules(), dice)
        clash.resolve()
        assert dice.rolled == ({"flee": flee} if flee else {})
        sides, result = [clash.state.sides[seat] for seat in seats], clash.state.result
        ending = result and (None if result.winner is None else seats[result.winner], result.reason)
        lost, stun = tuple(50 - side.bp for side in sides), tuple(side.stun for side in sides)
        seen.add(After(lost, clash.state.carry, stun, ending))
    (after,) = seen
    return after


def test_row_1_two_flees_draw_the_duel_without_a_roll():
    assert meet("flee", "flee") == After(result=(None, "fled"))


@pytest.mark.parametrize(
    ("other", "horse", "chance"),
    [("strike", False, 10), ("strike", True, 50), ("guard", False, 50), ("guard", True, 75)],
)
def test_row_2_flee_escapes_unhurt_and_loses_at_or_under_its_chance(other, horse, chance):
    assert meet("flee", other, flee=[chance], horse=horse) == ESCAPED
    assert meet("flee", other, flee=[chance + 1], horse=horse).result is None


@pytest.mark.parametrize(
    ("other", "after"),
    [
        ("guard", CLEARED),
        ("evade", CLEARED),
        ("strike", is_hit(12)),
        ("maul", After(lost=(17, 0), carry=0, stun=(2, 0))),
        ("parry", NOTHING),
        ("pinned", NOTHING),
        ("recover", After(lost=(0, -10))),
    ],
)
def test_row_2_a_failed_flee_clears_the_carry_against_a_defence_and_is_otherwise_open(other, after):
    assert meet("flee", other, flee=[100]) == after


def test_row_3_recover_heals_while_no_blow_lands_and_the_carry_stays():
    assert meet("recover", "strike", 3) == meet("recover", "scare", 3) == After(lost=(-10, 0))
    assert meet("recover", "recover", 3) == After(lost=(-10, -10))


def test_row_4_maul_hits_parry():
    assert meet("maul", "parry") == hits(17, stun=2)


def test_row_5_counter_returns_crush_without_a_stun():
    assert meet("crush", "counter", 2) == is_hit(16)


@pytest.mark.parametrize(
    "pair", ["maul maul", "maul counter", "crush parry", "scare shout", "shout parry", "parry counter", "parry parry"]
)
def test_row_6_two_skills_draw_and_clear_the_carry(pair):
    assert meet(*pair.split()) == CLEARED


def test_row_7_sweep_and_swing_hit_evade_with_their_base_doubled():
    assert [meet("sweep", "evade"), meet("swing", "evade")] == [hits(13), hits(9)]


def test_row_8_scare_and_shout_draw_with_evade_and_clear_the_carry():
    assert meet("scare", "evade") == meet("shout", "evade") == CLEARED


@pytest.mark.parametrize("blow", ["strike", "stab", "slash", "slice", "pound", "rush", "crush", "maul"])
def test_row_9_evade_stuns_any_other_attacker_for_1_or_after_maul_for_2(blow):
    assert meet(blow, "evade") == After(carry=0, stun=(2 if blow == "maul" else 1, 0))


@pytest.mark.parametrize("stance", ["parry", "counter"])
def test_row_10_evade_stuns_a_stance_in_exchange_1_only(stance):
    assert meet(stance, "evade", 1) == After(carry=0, stun=(2, 0))
    assert meet(stance, "evade", 2) == meet(stance, "evade", 3) == NOTHING


def test_row_11_guard_stops_swing_and_the_carry_stays():
    assert meet("swing", "guard") == NOTHING


def test_row_11_guard_halves_the_whole_of_any_other_blow_which_still_stuns():
    assert [meet(blow, "guard") for blow in ("slash", "maul", "crush")] == [hits(5), hits(8, stun=2), hits(6, stun=1)]


def test_row_12_a_stance_returns_a_blow():
    assert [meet("strike", "parry"), meet("strike", "counter")] == [is_hit(12), is_hit(14)]


def test_row_12_a_returned_maneuver_has_its_players_base_and_the_stances_bonus():
    assert meet("rush", "counter", 2, other_war=200) == is_hit(15 + 4 + 6)


def test_row_13_a_maneuver_draws_with_a_skill_blow_and_the_skills_base_is_carried():
    assert [meet("pound", "maul"), meet("rush", "shout", 2)] == [After(carry=16), After(carry=10)]


def test_row_14_a_maneuver_or_skill_blow_hits_an_attack_card():
    assert [meet(blow, "strike") for blow in ("pound", "rush", "scare", "shout")] == list(map(hits, (12, 17, 15, 11)))
    assert meet("crush", "strike", 2) == hits(13, stun=1)


def test_row_15_like_blows_draw_and_the_higher_base_is_carried():
    assert [meet("stab", "strike"), meet("slice", "slash"), meet("swing", "swing")] == [
        After(carry=carry) for carry in (11, 10, 7)
    ]
    assert [meet("pound", "pound", other_war=139), meet("rush", "rush", 2, other_war=139)] == [
        After(carry=carry) for carry in (12, 19)
    ]


def test_row_16_st_hits_sl_and_sw_and_sl_hits_sw():
    assert [meet("stab", "slash"), meet("strike", "swing"), meet("slice", "sweep")] == [hits(10), hits(12), hits(9)]


@pytest.mark.parametrize("opening", sorted(OPEN))
def test_row_17_a_blow_hits_an_open_officer(opening):
    assert meet("swing", opening) == hits(8)


@pytest.mark.parametrize("pair", ["guard guard", "guard evade", "evade evade"])
def test_row_18_two_defences_clear_the_carry(pair):
    assert meet(*pair.split()) == CLEARED


@pytest.mark.parametrize("pair", ["parry guard", "counter stunned", "guard absent", "evade resting", "guard pinned"])
def test_row_19_anything_else_does_nothing(pair):
    assert meet(*pair.split()) == NOTHING
