import random
from collections import Counter
from itertools import combinations

import pytest

from engine.games.dragons import GAME
from engine.games.dragons.rules import DragonsRules
from engine.games.dragons.state import DragonsOptions
from engine.rules.dice import SeededDice
from engine.rules.house_rules import rule_values, with_house_rules
from engine.rules.parts import Move
from engine.text.messages import Table, UserText
from engine.text.plain import plain_text
from engine.text.refusals import Illegal, Unreadable
from tests.engine.games.dragons.duels import ASH, HIT, dragon, duel
from tests.support.paths import ROOT

RULES = DragonsRules()
MANUAL = (ROOT / "docs/games/dragons.md").read_text(encoding="utf-8").replace("`", "")


def winner_of_random_play(dragons, chance):
    game = GAME(dragons, DragonsOptions(tiebreak=True), RULES)
    dice = SeededDice(chance.randbytes(32).hex(), 0)
    state, _ = game.open(dice, [{}, {}])
    while not state.result:
        state, _ = game.play(state, state.to_move, chance.choice(game.legal_moves(state, state.to_move)), dice)
    return state.result.winner


@pytest.mark.parametrize("pair", [*combinations(GAME.ready_made, 2)], ids=lambda pair: f"{pair[0].name}-{pair[1].name}")
def test_ready_made_dragons_are_evenly_matched(pair):
    chance = random.Random(1)
    wins = Counter(winner_of_random_play(pair, chance) for _ in range(150))
    assert min(wins[0], wins[1]) >= 60


@pytest.mark.parametrize(("typed", "tribe"), [({}, "skywing"), ({"tribe": ["Sea Wing"]}, "seawing")])
def test_create_takes_a_tribe(typed, tribe):
    made = GAME.create("Ember", typed, RULES)
    assert (made.name, made.tribe, made.leader) == ("Ember", tribe, False)


def test_create_suggests_a_misspelt_tribe():
    with pytest.raises(Unreadable, match=r"no tribe “seewing”. Did you mean seawing"):
        GAME.create("Ember", {"tribe": ["seewing"]}, RULES)


def test_nobody_can_create_a_leader():
    with pytest.raises(Unreadable, match="no option “leader”"):
        GAME.create("Ember", {"leader": ["yes"]}, RULES)


def test_a_sheet_shows_only_the_tribes_own_moves():
    sheet = GAME.describe(GAME.create("Ember", {"tribe": ["icewing"]}, RULES), RULES)
    assert [row[0] for block in sheet if isinstance(block, Table) for row in block.rows] == ["ambush", "frostbreath"]


def test_a_button_shows_its_cost():
    bout = duel()
    labels = [bout.game.label(bout.state, ASH, Move(verb)) for verb in ("tail_club", "firebreath", "rest", "yield")]
    assert labels == ["Tail club (20 stamina)", "Firebreath (free, once)", "Rest", "Yield"]


def test_a_renamed_move_is_told_and_refused_by_its_new_name_as_user_text():
    bout = duel(dragon(stamina=10), house_rules={"names.punch": "*jab* {x}"})
    assert "with *jab* {x} for" in bout.play(ASH, "punch", **HIT).told
    with pytest.raises(Illegal) as refusal:
        bout.play(1, "rest").play(ASH, "punch")
    assert UserText("*jab* {x}") in refusal.value.line.spans


def test_lessons_follow_house_rules():
    pages = GAME.lessons(with_house_rules(DragonsRules, {"moves.bite.damage": 77, "checkpoint.every": 30}))
    assert "77" in plain_text(pages["moves"])
    assert "every 30 moves" in plain_text(pages["overview"])


def test_each_lesson_fits_one_post():
    assert max(len(plain_text(page)) for page in GAME.lessons(RULES).values()) <= 1500


def test_the_manual_has_the_engines_tables():
    tables = [block for page in GAME.lessons(RULES).values() for block in page if isinstance(block, Table)]
    assert len(tables) == 3
    assert [row for table in tables for row in table.rows if f"| {' | '.join(row)} |" not in MANUAL] == []


def test_the_manual_has_the_engines_effects():
    effects = [text for text in plain_text(GAME.lessons(RULES)["effects"]).splitlines() if text.startswith("• ")]
    rows = ["| {} | {} |".format(*text.strip("•. ").split(" – ")) for text in effects]
    assert len(rows) == 8
    assert [row for row in rows if row not in MANUAL] == []


def test_the_manual_has_the_default_of_every_rule_outside_the_attacks():
    attacks = tuple(f"moves.{verb}." for verb in RULES.moves.attacks())
    rows = [f"| {path} | {value} |" for path, value in rule_values(RULES).items() if not path.startswith(attacks)]
    assert [row for row in rows if row not in MANUAL] == []
