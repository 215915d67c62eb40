"""How a league uses Glicko-2: each duel is a rating period, and so is each day between two duels."""

from engine.league.results.glicko import Strength, after_period, after_rest
from engine.league.results.history import Rivalry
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


def claim_pay(rivalry: Rivalry, winner: str, at: int) -> bool:
    """Count a win against the day's limit, and say whether there was room for it."""
    today = [earlier for earlier in rivalry.paid_at.get(winner, []) if earlier > at - DAY]
    if has_room := len(today) < PAID_WINS_A_DAY:
        rivalry.paid_at[winner] = [*today, at]
    return has_room
