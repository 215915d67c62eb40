"""Weng and Lin's ratings for teams and placings: the Plackett-Luce model, Algorithm 4 of “A Bayesian Approximation
Method for Online Ranking” (2011). It works on Glicko's ratings and deviations, so one table serves both.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations

from engine.league.results.glicko import Strength

BETA = 122.8
"""How much a performance varies. With it, two well-known players have the same chances as under Glicko."""
_KAPPA = 0.0001


def after_fight(teams: Sequence[Sequence[Strength]], places: Sequence[int]) -> list[list[Strength]]:
    variances = [sum(player.deviation**2 for player in team) for team in teams]
    c = math.sqrt(sum(variance + BETA**2 for variance in variances))
    worths = [math.exp(sum(player.rating for player in team) / c) for team in teams]
    surprises, information = [0.0] * len(teams), [0.0] * len(teams)
    for best, rest, weight in _contests(places):
        total = sum(worths[i] for i in (*best, *rest))
        for i in (*best, *rest):
            chance = worths[i] / total
            surprises[i] += weight * ((i in best) / len(best) - chance)
            information[i] += weight * chance * (1 - chance)
    return [
        [_updated(player, surprises[i] / c, information[i] * math.sqrt(variances[i]) / c**3) for player in team]
        for i, team in enumerate(teams)
    ]


def _contests(places: Sequence[int]) -> Iterator[tuple[Sequence[int], Sequence[int], float]]:
    """Each place is won from all who are left: the best of those, the rest, and the share of orders that leave them.

    A tie counts as the average of every order that would break it. The paper divides a tie's whole update among the
    tied, by which a team can gain more than two that came ahead of it.
    """
    for place in sorted(set(places)):
        tied = [i for i, theirs in enumerate(places) if theirs == place]
        rest = [i for i, theirs in enumerate(places) if theirs > place]
        for left in range(1, len(tied) + 1):
            for best in combinations(tied, left):
                yield best, rest, 1 / math.comb(len(tied), left)


def _updated(player: Strength, surprise: float, information: float) -> Strength:
    variance = player.deviation**2
    deviation = player.deviation * math.sqrt(max(1 - variance * information, _KAPPA))
    return player._replace(rating=player.rating + variance * surprise, deviation=deviation)
