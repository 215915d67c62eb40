"""The Dragons and Wolves files in `examples/built_in`, against the games that they copy."""

import random

import pytest

from engine.bouts.bout import values_in
from engine.game_files import game_from
from engine.games.dragons.fighters import TRIBES
from engine.rules.dice import SeededDice
from engine.rules.parts import Move
from engine.rules.registry import game_named
from tests.support.paths import ROOT

FILES = ROOT / "examples" / "built_in"
RANKS = {"pup": 10, "apprentice": 20, "small_adult": 30, "medium_adult": 35, "large_adult": 40}


def dragon(chance):
    tribe, leader = chance.choice(TRIBES), chance.random() < 0.3
    return {"tribe": tribe, "leader": leader}, {"tribe": tribe, "rank": "leader" if leader else "member"}


def wolf(chance):
    rank = chance.choice(list(RANKS))
    stats = {"strength": chance.randrange(32), "agility": chance.randrange(20), "defense": chance.randrange(32)}
    return {"hp": RANKS[rank], **stats}, {"rank": rank, **stats}


def pairing(kind, sheets):
    fighters = [kind.sheet_type(name=name, **sheet) for name, sheet in zip("AB", sheets, strict=True)]
    return kind(fighters, kind.options_type(), kind.rules_type())


def stepped(game, state, seat, verb, dice):
    """All that a step shows."""
    state, _ = game.play(state, seat, game.move_type(verb), dice) if state else game.open(dice, [{}, {}])
    legal = [sorted(move.move for move in game.legal_moves(state, seat)) for seat in game.seats if not state.result]
    return state, (dice.rolled, dice.sides, values_in(game, state), game.waiting(state), legal, state.result)


def played_alike(name, make, number, text):
    chance, seed = random.Random(number), f"{number:08x}"
    kinds = game_named(name), game_from(name, text)
    games = list(map(pairing, kinds, zip(make(chance), make(chance), strict=True)))
    states, seat, move = [None, None], None, Move("")
    for step in range(900):
        played = [stepped(*both, seat, move.move, SeededDice(seed, step)) for both in zip(games, states, strict=True)]
        states, (built_in, from_file) = zip(*played, strict=True)
        assert from_file == built_in, f"duel {number}, step {step}"
        if states[0].result:
            return states[0].result.reason
        seat, move = chance.choice([(seat, move) for seat in (0, 1) for move in games[0].legal_moves(states[0], seat)])
    return None


@pytest.mark.parametrize("duels", [40, pytest.param(1000, marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    ("name", "make", "reasons"),
    [("dragons", dragon, {"knockout", "checkpoint"}), ("wolves", wolf, {"died", "fainted"})],
)
def test_the_file_matches_the_built_in_game_move_for_move(name, make, reasons, duels):
    text = (FILES / f"{name}.toml").read_text()
    assert {played_alike(name, make, number, text) for number in range(duels)} == reasons
