"""Weng and Lin's ratings for teams and placings: the Plackett-Luce model, Algorithm 4 of “A Bayesian Approximation
Method for Online Ranking” (2011). It works on Glicko's ratings and deviations, so one table serves both.
"""

import math
from collections.abc import Sequence

from engine.league.results.glicko import Strength

BETA = 122.8
"""How much a performance varies. With it, two well-known players have the same chances as under Glicko."""
_KAPPA = 0.0001


def after_fight(teams: Sequence[Sequence[Strength]], places: Sequence[int]) -> list[list[Strength]]:
    variances = [sum(player.deviation**2 for player in team) for team in teams]
    c = math.sqrt(sum(variance + BETA**2 for variance in variances))
    worths = [math.exp(sum(player.rating for player in team) / c) for team in teams]
    rated = []
    for i, team in enumerate(teams):
        surprise = information = 0.0
        for q in (q for q, place in enumerate(places) if place <= places[i]):
            chance = worths[i] / sum(worth for worth, place in zip(worths, places, strict=True) if place >= places[q])
            surprise += ((q == i) - chance) / places.count(places[q])
            information += chance * (1 - chance) / places.count(places[q])
        information *= math.sqrt(variances[i]) / c
        rated.append([_updated(player, surprise / c, information / c**2) for player in team])
    return rated


def _updated(player: Strength, surprise: float, information: float) -> Strength:
    variance = player.deviation**2
    deviation = player.deviation * math.sqrt(max(1 - variance * information, _KAPPA))
    return player._replace(rating=player.rating + variance * surprise, deviation=deviation)
