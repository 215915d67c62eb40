"""Mark Glickman's Glicko-2, with the step numbers and symbols of his “Example of the Glicko-2 system”."""

import math
from collections.abc import Sequence
from typing import NamedTuple

TAU = 0.5
"""How fast volatility can change."""

_CENTRE = 1500.0
_SCALE = 173.7178
_TOLERANCE = 0.000001


class Strength(NamedTuple):
    """What is known of a player. The defaults are a newcomer's."""

    rating: float = _CENTRE
    deviation: float = 350.0
    volatility: float = 0.06


NEWCOMER = Strength()


def after_rest(player: Strength, periods: float) -> Strength:
    """Step 6 for rating periods without a game. Nobody becomes less known than a newcomer."""
    deviation = math.hypot(player.deviation, _SCALE * player.volatility * math.sqrt(periods))
    return player._replace(deviation=min(deviation, NEWCOMER.deviation))


def after_period(player: Strength, games: Sequence[tuple[Strength, float]]) -> Strength:
    """Steps 2 to 8, for one or more games. Each is an opponent and a score: 1, 0.5 or 0."""
    mu, phi = _scaled(player)
    information = surprise = 0.0
    for opponent, score in games:
        their_mu, their_phi = _scaled(opponent)
        weight = 1 / math.sqrt(1 + 3 * (their_phi / math.pi) ** 2)
        expected = 1 / (1 + math.exp(-weight * (mu - their_mu)))
        information += weight**2 * expected * (1 - expected)
        surprise += weight * (score - expected)
    volatility = _new_volatility(player.volatility, phi, variance=1 / information, delta=surprise / information)
    new_phi = 1 / math.sqrt(1 / (phi**2 + volatility**2) + information)
    return Strength(_CENTRE + _SCALE * (mu + new_phi**2 * surprise), _SCALE * new_phi, volatility)


def _scaled(player: Strength) -> tuple[float, float]:
    return (player.rating - _CENTRE) / _SCALE, player.deviation / _SCALE


def _new_volatility(volatility: float, phi: float, variance: float, delta: float) -> float:
    """Step 5: the root of `f`, by the Illinois method."""
    start, spread = math.log(volatility**2), phi**2 + variance

    def f(x: float) -> float:
        grown = spread + math.exp(x)
        return math.exp(x) * (delta**2 - grown) / (2 * grown**2) - (x - start) / TAU**2

    a = start
    if delta**2 > spread:
        b = math.log(delta**2 - spread)
    else:
        b = start - TAU
        while f(b) < 0:
            b -= TAU
    f_a, f_b = f(a), f(b)
    while abs(b - a) > _TOLERANCE:
        c = a + (a - b) * f_a / (f_b - f_a)
        f_c = f(c)
        a, f_a = (b, f_b) if f_c * f_b <= 0 else (a, f_a / 2)
        b, f_b = c, f_c
    return math.exp(a / 2)
