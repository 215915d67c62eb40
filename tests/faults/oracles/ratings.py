"""Every rating, worked out again from the results alone by the methods that docs/ratings.md names."""

import math
from collections import defaultdict
from functools import cache
from itertools import permutations
from statistics import fmean
from typing import NamedTuple

from engine.text.words import DAY

_SCALE, _TAU, _BETA = 173.7178, 0.5, 122.8


class Skill(NamedTuple):
    rating: float = 1500
    deviation: float = 350
    volatility: float = 0.06
    at: int = 0

    def aged(self, until):
        growth = (_SCALE * self.volatility) ** 2 * max(until - self.at, 0) / DAY
        return self._replace(deviation=min(math.sqrt(self.deviation**2 + growth), 350), at=until)


class Ratings:
    """Those of one game in one league."""

    def __init__(self):
        self.skills = defaultdict(Skill)
        """By season and player."""
        self._paid_at = defaultdict(list)

    def enter(self, season, at, players, sides, places, *, is_limited):
        if len({sides.count(side) for side in sides}) > 1:
            return
        before = [self.skills[season, player].aged(at) for player in players]
        after = _plackett_luce(before, sides, places) if len(players) > 2 else _glicko(before, places)
        gaining = {player for player, old, new in zip(players, before, after, strict=True) if new.rating > old.rating}
        pairs = permutations(zip(players, places, strict=True), 2)
        wins = [(one, other) for (one, high), (other, low) in pairs if is_limited and high < low and one in gaining]
        spent = {win[0] for win in wins if sum(time > at - DAY for time in self._paid_at[win]) >= 3}
        if spent and spent == gaining:
            return
        for win in (win for win in wins if win[0] not in spent):
            self._paid_at[win].append(at)
        self.skills |= {(season, one): new for one, new in zip(players, after, strict=True) if one not in spent}


def _glicko(skills, places):
    score = (1 + places[1] - places[0]) / 2
    return [_glicko_period(*skills, score), _glicko_period(*reversed(skills), 1 - score)]


def _glicko_period(own, other, score):
    g = (1 + 3 * (other.deviation / _SCALE / math.pi) ** 2) ** -0.5
    expected = 1 / (1 + math.exp(g * (other.rating - own.rating) / _SCALE))
    v, phi = 1 / (g * g * expected * (1 - expected)), own.deviation / _SCALE
    delta, a = v * g * (score - expected), 2 * math.log(own.volatility)
    low, high = a - 2, a + 2
    for _ in range(40):
        x = (low + high) / 2
        total = phi**2 + v + math.exp(x)
        is_too_low = math.exp(x) * (delta**2 - total) / (2 * total**2) > (x - a) / _TAU**2
        low, high = (x, high) if is_too_low else (low, x)
    variance = 1 / (1 / (phi**2 + math.exp(x)) + 1 / v)
    rating = own.rating + _SCALE * variance * delta / v
    return Skill(rating, _SCALE * math.sqrt(variance), min(math.exp(x / 2), 0.1), own.at)


def _plackett_luce(skills, sides, places):
    place, mean, variance = dict(zip(sides, places, strict=True)), defaultdict(float), defaultdict(float)
    for side, skill in zip(sides, skills, strict=True):
        mean[side] += skill.rating
        variance[side] += skill.deviation**2
    c = math.sqrt(sum(variance.values()) + len(place) * _BETA**2)

    @cache
    def update(side, left):
        """Omega and delta from here on, when the next place goes to any of the best who are left."""
        p = 1 / sum(math.exp((mean[other] - mean[side]) / c) for other in left)
        best = [other for other in left if place[other] == min(map(place.get, left))]
        later = [(1, 0) if other == side else update(side, left - {other}) for other in best]
        return fmean(omega for omega, _ in later) - p, fmean(delta for _, delta in later) + p * (1 - p)

    after = []
    for side, skill in zip(sides, skills, strict=True):
        omega, delta = update(side, frozenset(place))
        share = skill.deviation**2 / c
        kept = max(1 - share * delta * math.sqrt(variance[side]) / c**2, 0.0001)
        after.append(skill._replace(rating=skill.rating + share * omega, deviation=skill.deviation * math.sqrt(kept)))
    return after
