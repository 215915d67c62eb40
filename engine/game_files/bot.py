"""The bot tries each move with dice of its own, and takes the one that does best on average."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from engine.game_files.state import FileState
from engine.rules.dice import SeededDice
from engine.rules.game import AnyGame, GameFault
from engine.rules.parts import Move

TRIALS, WIN, OTHER_BARS = 40, 1000.0, 0.2


def best_move(game: AnyGame, seen: FileState, seat: int, moves: Sequence[Move]) -> Move:
    trials = range(max(TRIALS // len(moves), 1))
    return max(moves[:TRIALS], key=lambda move: sum(_tried(game, seen, seat, move, trial) for trial in trials))


def _tried(game: AnyGame, seen: Any, seat: int, move: Move, trial: int) -> float:
    dice = SeededDice(f"{seen.turn:08x}", trial)
    with suppress(GameFault):
        state, _ = game.play(seen, seat, move, dice)
        if not state.result and (state.turn == seen.turn or state.asking):
            other = game.waiting(state)[0]
            replies = game.turn_moves(state, other)
            state, _ = game.play(state, other, replies[dice.roll("reply", len(replies)) - 1], dice)
        if state.result:
            return 0 if state.result.winner is None else WIN if state.result.winner == seat else -WIN
        return _standing(game, state, seat) - sum(_standing(game, state, other) for other in game.opponents(seat))
    return -WIN


def _standing(game: AnyGame, state: FileState, seat: int) -> float:
    first, *others = game.gauges(state, seat)
    return first.value + OTHER_BARS * sum(gauge.value for gauge in others)
