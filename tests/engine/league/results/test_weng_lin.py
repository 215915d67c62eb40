from itertools import pairwise, permutations
from statistics import fmean

import pytest

from engine.league.results.glicko import NEWCOMER, Strength
from engine.league.results.weng_lin import after_fight

TEAMS = [
    [Strength(1700, 80), Strength(1400, 350)],
    [Strength(1500, 200), Strength(1550, 60)],
    [Strength(1300, 120), Strength(1900, 300)],
]


def ratings_after(teams, places):
    return [player.rating for team in after_fight(teams, places) for player in team]


def test_it_gives_the_figures_of_openskill_6_2():
    rated = after_fight(TEAMS, [2, 1, 3])
    expected = [1702.51, 79.77, 1447.96, 329.79, 1549.71, 199.05, 1554.47, 59.97, 1276.46, 119.26, 1752.91, 288.21]
    assert [value for team in rated for player in team for value in player[:2]] == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize(
    ("places", "orders"),
    [([1, 3, 1], [[1, 3, 2], [2, 3, 1]]), ([2, 1, 2], [[2, 1, 3], [3, 1, 2]]), ([1, 1, 1], [*permutations([1, 2, 3])])],
)
def test_a_tie_is_rated_as_the_average_of_the_orders_that_would_break_it(places, orders):
    averages = map(fmean, zip(*(ratings_after(TEAMS, order) for order in orders), strict=True))
    assert ratings_after(TEAMS, places) == pytest.approx([*averages])


@pytest.mark.parametrize("places", [[1, 1, 3, 4], [1, 1, 3, 4, 5, 6, 7, 8], [1, 2, 2, 2, 5, 6, 6, 8]])
def test_among_equals_a_better_place_always_earns_more(places):
    earned = dict(zip(places, ratings_after([[NEWCOMER]] * len(places), places), strict=True))
    assert all(better > worse + 1 for better, worse in pairwise(earned.values()))


def test_eight_newcomers_are_rated_in_the_order_of_their_places_and_share_no_new_points():
    ratings = ratings_after([[NEWCOMER]] * 8, range(1, 9))
    assert ratings == sorted(set(ratings), reverse=True)
    assert sum(ratings) == pytest.approx(8 * NEWCOMER.rating)
