import re

import pytest

from engine.games.wolves import GAME
from engine.games.wolves.rules import WolvesRules
from engine.rules.dice import ScriptedDice
from engine.rules.house_rules import rule_values
from engine.rules.parts import Move
from engine.text.messages import Table
from engine.text.plain import plain_text
from tests.engine.games.wolves.duels import fight, wolf
from tests.support.paths import ROOT

RULES = WolvesRules()
MANUAL = (ROOT / "docs/games/wolves.md").read_text(encoding="utf-8").replace("`", "")


def rolled_out(bout, rolls):
    state, steps, dice = bout.state, [], ScriptedDice({"attack": rolls})
    for _ in rolls:
        state, events = bout.game.play(state, state.to_move, Move("attack"), dice)
        steps.append(events)
    return plain_text(bout.game.narrate_run(steps))


def giants():
    return fight(*({**wolf(hp=1_000_000, strength=30, defense=30), "name": letter * 40} for letter in "AB"))


def test_a_run_lists_each_wolfs_dice_with_their_damage():
    bout = fight(wolf(strength=10, agility=10, defense=20), wolf(hp=10, agility=10))
    assert rolled_out(bout, [19, 7, 3, 11, 18]).splitlines() == [
        "Fur flies for 5 turns, Ash first. Each wolf's dice in order, with a hit's damage in brackets:",
        "Ash (+2 strength, against agility 10): 19(11) 3 18(10). In all, 2 hits for 21 damage.",
        "Reef (+0 strength, against agility 10 and -2 defense): 7 11(0). In all, 1 hit for 0 damage.",
        "Reef clings to life: HP stops at -9.",
    ]


def test_a_run_can_be_one_turn_by_the_challenged_wolf():
    told = rolled_out(fight().play(0, "attack", attack=1), [5])
    assert "1 turn, Reef first" in told
    assert "Ash" not in told


def test_a_run_of_130_heavy_hits_between_the_longest_names_shows_every_die():
    told = rolled_out(giants(), [30] * 130)
    assert told.count("30(30)") == 130
    assert len(told) < 1400


@pytest.mark.parametrize("turns", [200, 351, 5000])
def test_a_longer_run_sums_up_its_middle_and_loses_no_turn(turns):
    told = rolled_out(giants(), [11, 12] + [30] * (turns - 4) + [13, 14])
    shown = re.findall(r"(\d+)\(\d+\)", told)
    assert len(told) < 1400
    assert {"11", "12", "13", "14"} <= set(shown)
    assert len(shown) + sum(int(count.replace(",", "")) for count in re.findall(r"([\d,]+) more turn", told)) == turns


def test_each_lesson_fits_one_post():
    assert max(len(plain_text(page)) for page in GAME.lessons(RULES).values()) <= 1500


def test_the_manual_has_the_engines_tables_and_defaults():
    rows = [
        row for page in GAME.lessons(RULES).values() for each in page if isinstance(each, Table) for row in each.rows
    ]
    assert len(rows) == 10
    rows += [(path, str(value)) for path, value in rule_values(RULES).items() if "." not in path]
    assert [row for row in rows if f"| {' | '.join(row)} |" not in MANUAL] == []
