"""Swiss pairing: like scores meet, nobody meets twice, and nobody has two byes.

The search backs out of dead ends, so it finds a pairing whenever there is one. It is quick because only a small
set can be a dead end: if nobody has met more than 9 others, any 20 or more can be paired (Dirac's theorem).
"""

from collections.abc import Collection
from functools import cache

from engine.brackets.scores import Pair, Rounds, add_up

MOST_ROUNDS = 10


def pair(size: int, played: Rounds, out: Collection[int]) -> list[Pair]:
    """Nothing, if those who are left cannot be paired."""
    scores = add_up(size, played)
    points = {seed: score.points for seed, score in scores.items()}
    field = tuple(sorted((seed for seed in scores if seed not in out), key=lambda seed: (-points[seed], seed)))

    @cache
    def pair_off(waiting: tuple[int, ...]) -> list[Pair] | None:
        if not waiting:
            return []
        first, others = waiting[0], waiting[1:]
        level = sum(points[seed] == points[first] for seed in waiting)
        for opponent in _by_preference(others, level):
            if opponent not in scores[first].against and (rest := pair_off(_without(others, opponent))) is not None:
                return [tuple(sorted((first, opponent))), *rest]
        return None

    if len(field) % 2 == 0:
        return pair_off(field) or []
    for resting in reversed(field):
        if not scores[resting].byes and (pairs := pair_off(_without(field, resting))):
            return [*pairs, (resting,)]
    return []


def _by_preference(others: tuple[int, ...], level: int) -> tuple[int, ...]:
    """Among the `level` entrants on one score, the upper half meets the lower. Then come the scores below."""
    upper = max(level // 2 - 1, 0)
    return (*others[upper : level - 1], *reversed(others[:upper]), *others[level - 1 :])


def _without(seeds: tuple[int, ...], one: int) -> tuple[int, ...]:
    return tuple(seed for seed in seeds if seed != one)
