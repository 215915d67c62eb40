from itertools import combinations

import pytest

from engine.games.warlords import GAME
from engine.games.warlords.cards import SKILLS
from engine.games.warlords.fighters import Officer
from engine.rules.house_rules import rule_values, with_house_rules
from engine.text.plain import plain_text
from engine.text.refusals import Illegal, Refusal
from tests.engine.games.warlords.duels import bp, duel, pairing, random_states, rounds

RULES = GAME.rules_type()


@pytest.mark.parametrize(
    ("half", "drunk", "points"), [(False, False, 87), (True, False, 43), (False, True, 65), (True, True, 32)]
)
def test_bp_is_war_halved_by_agreement_and_then_cut_by_drink(half, drunk, points):
    bout = duel({"war": 87, "drunk": drunk}, options={"half_bp": half})
    (gauge,) = bout.game.gauges(bout.state, 0)
    assert (gauge.value, gauge.maximum) == (points, points)


@pytest.mark.parametrize(
    ("ash", "reef", "bonus"),
    [
        ({"weapon": 4}, {}, 4),
        ({"drunk": True}, {}, 1),
        ({"war": 109}, {}, 0),
        ({"war": 120}, {}, 2),
        ({"war": 190}, {}, 3),
        ({"war": 50}, {}, 0),
        ({"war": 120, "weapon": 1}, {"weapon": 8}, 3),
        ({"war": 120, "drunk": True}, {"weapon": 1}, 1),
    ],
)
def test_the_bonus_is_weapon_drink_and_a_war_lead_that_only_the_outarmed_lose(ash, reef, bonus):
    assert bp(rounds(("strike guard guard", "slash guard guard"), ash=ash, reef=reef))[1] == 95 - bonus


@pytest.mark.parametrize("start", [0, 51])
def test_a_start_that_has_lost_or_exceeds_the_maximum_is_refused(start):
    with pytest.raises(Illegal, match="from 1 to 50"):
        duel({"start": {"bp": start}}, options={"half_bp": True})


def test_an_officer_without_a_single_bp_cannot_duel():
    with pytest.raises(Illegal, match="Ash would start with 0 BP"):
        duel({"war": 1}, options={"half_bp": True})


def test_a_name_alone_makes_an_officer():
    officer = GAME.create("Ma Chao", {}, RULES)
    assert plain_text(GAME.describe(officer, RULES)) == "WAR 80, 80 BP, no weapon bonus.\nNo skills."


def test_skills_can_be_repeated_or_listed():
    typed = {"war": ["90"], "skill": ["Parry", "maul"], "skills": ["shout, maul"], "horse": ["yes"], "weapon": ["+3"]}
    officer = GAME.create("Ma Chao", typed, RULES)
    assert officer == Officer(name="Ma Chao", war=90, weapon=3, skills=("maul", "shout", "parry"), horse=True)
    assert plain_text(GAME.describe(officer, RULES)).startswith("WAR 90, 90 BP, weapon +3, a named horse.\nskill")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"skill": ["mual"]}, "Did you mean maul"),
        ({"bp": ["5"]}, "Choose from: war, weapon, skill, horse, drunk"),
        ({"war": ["0"]}, "war: 0 is out of range"),
        ({"war": ["1"], "drunk": ["yes"]}, "0 BP"),
    ],
)
def test_a_bad_officer_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        GAME.create("Ma Chao", typed, RULES)


@pytest.mark.slow
@pytest.mark.parametrize("pair", list(combinations(GAME.ready_made, 2)), ids=lambda pair: pair[0].name + pair[1].name)
def test_ready_made_officers_are_evenly_matched(pair):
    winners = [random_states(pairing(*pair), seed)[-1].result.winner for seed in range(120)]
    assert 0.38 < winners.count(0) / (winners.count(0) + winners.count(1)) < 0.62


def accepted_extremes(path):
    for value in (0, 1, 3, 9, 10, 12, 100, 1000):
        try:
            yield with_house_rules(GAME.rules_type, {path: value})
        except Refusal:
            continue


@pytest.mark.parametrize("path", rule_values(RULES))
def test_a_house_rule_is_playable_and_teachable_at_both_ends_of_its_range(path):
    least, *_, most = accepted_extremes(path)
    for rules in (least, most):
        game = pairing(*(Officer(name=name, war=20, skills=tuple(SKILLS)) for name in "AB"), rules)
        assert all(0 <= side.bp <= 20 for state in random_states(game, path) for side in state.sides)
        assert all(len(plain_text(page)) <= 1500 for page in GAME.lessons(rules).values())
