import random

import pytest

from engine.league.results.glicko import NEWCOMER, Strength, after_period, after_rest
from engine.league.results.ratings import MOST_VOLATILITY, after_duel


def test_glickmans_example():
    games = [(Strength(1400, 30), 1), (Strength(1550, 100), 0), (Strength(1700, 300), 0)]
    rating, deviation, volatility = after_period(Strength(1500, 200, 0.06), games)
    assert rating == pytest.approx(1464.05, abs=0.02)
    assert round(deviation, 2) == 151.52
    assert volatility == pytest.approx(0.059996, abs=0.000001)


def test_rest_widens_the_deviation_but_never_beyond_a_newcomers():
    assert after_rest(Strength(1700, 200), 1) == pytest.approx((1700, 200.27, 0.06), abs=0.005)
    assert after_rest(Strength(1700, 200), 10_000) == (1700, NEWCOMER.deviation, 0.06)


def test_a_great_upset_raises_volatility_up_to_its_cap():
    favourite, outsider = Strength(2400, 50), Strength(1200, 50)
    assert after_duel(favourite, outsider, 0).volatility > favourite.volatility
    assert after_duel(favourite._replace(volatility=MOST_VOLATILITY), outsider, 0).volatility == MOST_VOLATILITY


def test_a_win_always_pays_more_than_a_draw_and_a_loss_always_costs():
    dice = random.Random(0)
    for _ in range(500):
        player, opponent = (
            Strength(dice.uniform(0, 3500), dice.uniform(20, 350), dice.uniform(0.02, 0.1)) for _ in "ab"
        )
        lost, drew, won = (after_duel(player, opponent, score).rating for score in (0, 0.5, 1))
        assert lost < drew < won
        assert lost < player.rating < won
