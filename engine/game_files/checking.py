"""Trying a file before a league takes it."""

from itertools import count
from statistics import median_low

from msgspec import Struct

from engine.game_files.game import FileGame, game_from
from engine.rules.dice import SeededDice
from engine.rules.game import COMMON_VERBS, GameFault

MOST_MOVES_TRIED = 400


class Checked(Struct, frozen=True):
    faults: list[GameFault]
    duels: int = 0
    median_length: int = 0
    draws: int = 0
    first_mover_wins: int = 0
    never_legal: list[str] = []


def check(name: str, text: str) -> Checked:
    """It stops at the first fault that reading or random play meets."""
    try:
        kind = game_from(name, text)
        if taken := [verb for verb in kind.verbs if verb in COMMON_VERBS]:
            raise GameFault(0, "Every game has “{verb}” already. Rename that move.", verb=taken[0])
        return _tried(kind(kind.ready_made, kind.options_type(), kind.rules_type()))
    except GameFault as fault:
        return Checked([fault])


def _tried(game: FileGame) -> Checked:
    lengths: list[int] = []
    unseen, draws, wins, left = set(game.book.moves) - set(game.free_verbs), 0, 0, MOST_MOVES_TRIED
    for duel in count():
        seed, length = f"{duel:08x}", 0
        state, _ = game.open(SeededDice(seed, 0), [{} for _ in game.seats])
        openers = game.waiting(state)
        while not state.result and length < left:
            length += 1
            seat, dice = game.waiting(state)[0], SeededDice(seed, length)
            moves = game.turn_moves(state, seat)
            unseen -= {move.move for move in moves}
            state, _ = game.play(state, seat, moves[SeededDice(seed, -length).roll("move", len(moves)) - 1], dice)
        if not state.result or not length:
            break
        left -= length
        lengths.append(length)
        draws += state.result.winner is None
        wins += state.result.winner == openers[0]
    return Checked([], len(lengths), median_low(lengths or [0]), draws, wins, sorted(unseen))
