"""The bot plays each move out for a few turns with dice of its own, and takes the one that ends up best.

It knows nothing of a game but its endings: a side does well when it is nearer than the others to a win, and further
from a loss.
"""

import zlib
from collections.abc import Sequence

from engine.game_files.evaluating.scope import Lineup, Scope
from engine.game_files.evaluating.state import FileState
from engine.game_files.evaluating.targets import own_frame, standing
from engine.game_files.playing.play import Play
from engine.game_files.reading.formulas import Equality, Logic, Node, Ordering
from engine.game_files.reading.rulebook import Pick
from engine.rules.dice import Dice
from engine.rules.game import GameFault

TRIALS = 13
"""A prime, so that every stride visits each share of a die's faces once."""
MOST_PICKS_TRIED = 24
TURNS_AHEAD = 4
"""Of all the fighters together. Each trial ends as a turn of the bot's own begins."""
EFFORT = 40_000
"""The terms that one choice can work through, counting `SEAT_EFFORT` for each seat in each turn."""
SEAT_EFFORT = 20
RESERVES = 0.02
"""What all the bars that moves cost are worth, beside 1 for a win."""


class _SpreadDice(Dice):
    """Over all the trials each die shows its faces evenly, and within one trial every pick meets the same luck."""

    def __init__(self, seed: int, trial: int) -> None:
        super().__init__()
        self._seed, self._trial, self.turn = seed, trial, 0

    def roll(self, name: str, sides: int) -> int:
        shown = self.rolled.setdefault(f"{self.turn}{name}", [])
        noise = _scrambled(zlib.crc32(f"{self.turn}{name}{len(shown)}".encode(), self._seed))
        share = (self._trial * (1 + noise % (TRIALS - 1)) + (noise >> 8)) % TRIALS + (noise >> 16) / 2**16
        shown.append(int(share * sides / TRIALS) + 1)
        return shown[-1]


def best_pick(
    lineup: Lineup, seen: FileState, seat: int, picks: Sequence[Pick], bot_seed: str, most_effort: float
) -> tuple[Pick, int]:
    """With the effort that it took. If it is allowed none, it picks at random."""
    seed = zlib.crc32(f"{bot_seed}:{seen.turn}:{seat}".encode())
    tried = sorted(picks, key=lambda pick: _scrambled(zlib.crc32(repr(pick).encode(), seed)))[:MOST_PICKS_TRIED]
    totals, effort = [0.0] * len(tried), 0
    for trial in range(TRIALS if len(tried) > 1 else 0):
        scores = []
        for pick in tried:
            if effort > min(EFFORT, most_effort):
                break
            score, spent = _tried(Play(lineup, seen, _SpreadDice(seed, trial)), seat, pick)
            scores.append(score)
            effort += spent
        if len(scores) == len(tried) or not trial:
            totals = [total + score for total, score in zip(totals, scores, strict=False)]
    return tried[totals.index(max(totals))] if totals else tried[0], effort


def _any_pick(play: Play, seat: int) -> Pick:
    """A legal pick by the dice. Those after one that is barred come up more often, which saves listing them all."""
    dice, turn_picks = play.scope.dice, play.book.turn_picks
    assert dice
    start = dice.roll(" move", len(turn_picks)) - 1
    for pick in (*turn_picks[start:], *turn_picks[:start]):
        if legal := list(play.legal(seat, [pick])):
            return legal[dice.roll(" aim", len(legal)) - 1] if len(legal) > 1 else legal[0]
    raise GameFault(0, "There is no legal move.")


def _tried(play: Play, seat: int, pick: Pick) -> tuple[float, int]:
    """How well it went, and the effort that it took."""
    dice, effort, turn_effort = play.scope.dice, 0, SEAT_EFFORT * len(play.sides)
    assert isinstance(dice, _SpreadDice)
    own = play.sides[seat]
    last_turn = own.turns + max(TURNS_AHEAD // len(standing(play.scope)), 1)
    try:
        play.take(seat, pick)
        while not (play.result or own.out) and own.turns < last_turn and effort < EFFORT // 10:
            dice.turn, effort, mover = dice.turn + 1, effort + play.scope.terms + turn_effort, play.awaited()[0]
            play.take(mover, _any_pick(play, mover))
        score = _score(play, seat)
    except GameFault:
        score = 0
    return score, effort + play.scope.terms + turn_effort


def _score(play: Play, seat: int) -> float:
    """From 0 for a loss to 1 for a win."""
    scope, teams = play.scope, play.scope.lineup.teams
    if play.result:
        return 0.5 if play.result.winner is None else float(teams[play.result.winner] == teams[seat])
    shares = []
    for rule in play.book.endings:
        if rule.outcome != "draw":
            gaps = {True: 0, False: 0}
            for other in standing(scope):
                scope.value(rule.test, own_frame(scope, other))
                gaps[teams[other] == teams[seat]] += 1 + _gap(rule.test.tree, scope)
            shares.append(gaps[rule.outcome == "lose"] / (gaps[True] + gaps[False]))
    reserves = [
        (1 if teams[other] == teams[seat] else -1) * amount / (abs(amount) + price)
        for key, price in _prices(play).items()
        for other in standing(scope)
        if isinstance(amount := scope.base(other, key), int)
    ]
    return sum(shares) / max(len(shares), 1) + RESERVES * sum(reserves) / max(len(reserves), 1)


def _gap(test: Node, scope: Scope) -> int:
    """How far a test is from holding. What cannot be worked out yet counts as one step away."""
    try:
        match test:
            case Logic(sign="and"):
                return _gap(test.left, scope) + _gap(test.right, scope)
            case Logic():
                return min(_gap(test.left, scope), _gap(test.right, scope))
            case _ if test.value(scope):
                return 0
            case Ordering() | Equality():
                return abs(test.left.number(scope) - test.right.number(scope)) + (test.sign in ("<", ">", "!="))
    except GameFault:
        pass
    return 1


def _prices(play: Play) -> dict[str, int]:
    """For each bar that moves cost, a few moves' worth of it."""
    costs = (cost for rule in play.book.moves.values() for cost in rule.cost.items())
    return {key: 3 * int(price.text) + 1 if price.text.isdecimal() else 10 for key, price in costs}


def _scrambled(number: int) -> int:
    return (number * 2654435761 >> 7) % 2**32
