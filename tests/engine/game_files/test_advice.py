"""The bot and `odds`, which know nothing of a game but its file."""

import time

import pytest

from engine.balance.duels import Batch
from engine.balance.portable import Portable
from engine.text.messages import Table
from tests.engine.game_files.duels import Duel, move

LIGHT, HEAVY = move("foe.hp -= 1", "tap"), move("if d6 > 2: foe.hp -= d8", "swing")
GAMES = {
    "a bar that falls": [LIGHT, HEAVY],
    "a bar that rises": [
        "bars.wounds = { start = 0 }",
        'end.down.lose = "me.wounds >= 9"',
        move("foe.wounds += d4", "cut"),
        move("me.wounds += 1", "trip"),
    ],
    "points to win": ["bars.score = { start = 0 }", 'end.won.win = "me.score >= 12"', move("me.score += d4")],
    "harm that comes later": [LIGHT, 'effects.burnt = { turns = 2, each_turn = "me.hp -= 3" }', move("give foe burnt")],
    "a question": [
        'moves.wait.needs = "0"',
        move("ask foe way: duck, stand\nif way = stand: foe.hp -= d8\nelse: foe.hp -= 1"),
    ],
    "secret picks": ['turns = "together"', LIGHT, HEAVY],
}


def odds(duel):
    seat = duel.waiting[0]
    blocks = duel.game.outlook(duel.game.seen_by(duel.state, seat), seat, duel.game.turn_moves(duel.state, seat))
    return {row[0]: row[1:] for block in blocks if isinstance(block, Table) for row in block.rows}


@pytest.mark.parametrize("rows", GAMES.values(), ids=GAMES)
def test_the_bot_beats_random_play(rows):
    tally = Batch(Portable.of(Duel(*rows).game), ("bot", "random"), "", range(16)).play()
    assert tally.wins >= 13


def test_the_bot_varies_a_secret_pick_with_its_seed():
    rows = [move(f"if foe.move = {prey}: foe.hp -= 5", name) for name, prey in ("ab", "bc", "ca")]
    duel, picks = Duel('turns = "together"', *rows), set()
    for seed in range(12):
        duel.game.bot_seed = str(seed)
        picks.add(duel.game.bot_move(duel.state, 1).move)
    assert picks == {"a", "b", "c"}


def test_odds_are_exact_where_the_dice_are_few():
    assert odds(Duel(HEAVY, start=[{}, {"hp": 8}]))["Swing"] == ("-3.0", "8.3%")


def test_odds_are_marked_as_estimates_where_they_are_many():
    change, _ = odds(Duel("bars.hp = 100", move("foe.hp -= 10d6")))["Go"]
    assert change.startswith("~")
    assert float(change[1:]) == pytest.approx(-35, abs=1)


def test_odds_give_away_no_pick():
    both = [odds(Duel('turns = "together"', LIGHT, HEAVY).play(pick, by=1)) for pick in ("tap", "swing")]
    assert both[0] == both[1]


def test_odds_leave_out_what_the_next_turn_brings():
    assert odds(Duel(LIGHT, 'on.turn_start = "me.hp -= 5"'))["Tap"] == ("-1.0", "0%")


def test_odds_are_quick_where_eight_pick_among_hundreds_of_moves():
    parts = [f"moves.go.with.{part} = {list(range(20))}" for part in "ab"]
    duel = Duel('turns = "together"', "max_fighters = 8", move("foe.hp -= 1"), *parts, fighters=[{}] * 8)
    began = time.process_time()
    assert len(odds(duel)) == 20
    assert time.process_time() - began < 2
