"""What a tournament's results add up to. An entrant is known here by their seed, and seed 1 is the highest."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

Pair = tuple[int, ...]
"""Two seeds with the higher first, or one seed that has a bye."""


class MatchResult(NamedTuple):
    pair: Pair
    winner: int | None


Rounds = Sequence[Sequence[MatchResult]]


@dataclass
class Score:
    seed: int
    byes: int = 0
    against: dict[int, float] = field(default_factory=dict)
    """The points taken from each opponent."""

    @property
    def points(self) -> float:
        return self.byes + sum(self.against.values())

    @property
    def record_text(self) -> str:
        """Matches won, lost and drawn, in the order of the standings."""
        taken = list(self.against.values())
        return "-".join(str(taken.count(points)) for points in (1, 0, 0.5))


Scores = dict[int, Score]


def add_up(size: int, rounds: Rounds) -> Scores:
    scores = {seed: Score(seed) for seed in range(1, size + 1)}
    for pair, winner in (result for results in rounds for result in results):
        if len(pair) == 1:
            scores[pair[0]].byes += 1
            continue
        for seed, opponent in (pair, pair[::-1]):
            scores[seed].against[opponent] = 0.5 if winner is None else float(winner == seed)
    return scores


def buchholz(score: Score, scores: Scores) -> float:
    """The opponents' points."""
    return sum(scores[opponent].points for opponent in score.against)


def sonneborn_berger(score: Score, scores: Scores) -> float:
    """The points of the opponents who were beaten, and half of those who were held to a draw."""
    return sum(taken * scores[opponent].points for opponent, taken in score.against.items())


def head_to_head(score: Score, scores: Scores) -> float:
    """The points taken from those who are level."""
    return sum(taken for opponent, taken in score.against.items() if scores[opponent].points == score.points)
