"""How a league uses Glicko-2: each duel is a rating period, and so is each day between two duels."""

from collections.abc import Iterable

from engine.league.results.glicko import Strength, after_period, after_rest
from engine.text.words import DAY

UNCERTAIN_ABOVE = 150
"""The deviation above which a rating is marked."""
PAID_WINS_A_DAY = 3
MOST_VOLATILITY = 0.1
"""Losing and winning in streaks on purpose raises volatility, and with it the size of every later gain."""


def aged(strength: Strength, seconds: int) -> Strength:
    return after_rest(strength, max(seconds, 0) / DAY)


def after_duel(player: Strength, opponent: Strength, score: float) -> Strength:
    rated = after_period(player, [(opponent, score)])
    return rated._replace(volatility=min(rated.volatility, MOST_VOLATILITY))


def is_uncertain(strength: Strength) -> bool:
    return strength.deviation > UNCERTAIN_ABOVE


def rating_text(strength: Strength) -> str:
    return f"{round(strength.rating)}{'?' * is_uncertain(strength)}"


def within_a_day(times: Iterable[int], at: int) -> list[int]:
    return sorted(time for time in times if time > at - DAY)
