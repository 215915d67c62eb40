"""One batch of simulated duels between two fighters, and what came of them."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct, field

from engine.balance.portable import Portable
from engine.bouts.bout import MOST_STEPS
from engine.rules.dice import SeededDice
from engine.rules.game import AnyGame
from engine.rules.parts import Move, Result, State

Style = Literal["bot", "random"]


class Tally(Struct, frozen=True):
    """Wins and losses are those of the first fighter."""

    wins: int = 0
    losses: int = 0
    draws: int = 0
    unfinished: int = 0
    """Those that reached the most steps that a duel can have."""
    first_mover_wins: int = 0
    first_mover_losses: int = 0
    lengths: Counter[int] = field(default_factory=Counter)
    """How many duels took each number of moves."""

    @property
    def duels(self) -> int:
        return self.wins + self.losses + self.draws + self.unfinished

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(getattr(self, name) + getattr(other, name) for name in self.__struct_fields__))


class Batch(Struct, frozen=True):
    """The first fighter is the challenger in the duels with an even number."""

    pairing: Portable
    styles: tuple[Style, Style]
    seed: str
    numbers: range

    def play(self) -> Tally:
        """A duel's dice follow from the seed and its number alone, however the duels are shared out."""
        game = self.pairing.rebuilt()
        seatings = [(game, self.styles), (type(game)(game.fighters[::-1], game.options, game.rules), self.styles[::-1])]
        tally = Tally()
        for number in self.numbers:
            seat = number % len(seatings)
            tally += _duel(*seatings[seat], seed_of(self.seed, number), seat)
        return tally


def seed_of(seed: str, number: int) -> str:
    return hashlib.sha256(f"{seed}:{number}".encode()).hexdigest()


def play_out(game: AnyGame, styles: Sequence[Style], seed: str) -> tuple[Result | None, int, tuple[int, ...]]:
    """One duel's result, its number of moves, and the seats that opened it."""
    game.bot_seed = seed
    state, _ = game.open(SeededDice(seed, 0), [{} for _ in game.seats])
    openers, steps = game.waiting(state), 0
    while not state.result and steps < MOST_STEPS:
        steps += 1
        mover, dice = game.waiting(state)[0], SeededDice(seed, steps)
        move = game.bot_move(state, mover) if styles[mover] == "bot" else _any_move(game, state, mover, dice)
        state, _ = game.play(state, mover, move, dice)
    return state.result, steps, openers


def _duel(game: AnyGame, styles: Sequence[Style], seed: str, seat: int) -> Tally:
    result, steps, openers = play_out(game, styles, seed)
    if result is None:
        return Tally(unfinished=1)
    winner, lengths = result.winner, Counter([steps])
    if winner is None:
        return Tally(draws=1, lengths=lengths)
    return Tally(
        wins=int(winner == seat),
        losses=int(winner != seat),
        first_mover_wins=int(openers == (winner,)),
        first_mover_losses=int(list(openers) == game.opponents(winner)),
        lengths=lengths,
    )


def _any_move(game: AnyGame, state: State, seat: int, dice: SeededDice) -> Move:
    """Each of the turn's legal moves is as likely as any other. It never yields."""
    moves: list[Move] = game.turn_moves(state, seat)
    return moves[dice.roll("random move", len(moves)) - 1]
