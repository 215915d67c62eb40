import pytest

from engine.league.results.glicko import NEWCOMER, Strength
from engine.league.results.weng_lin import after_fight

TEAMS = [[(1700, 80), (1400, 350)], [(1500, 200), (1550, 60)], [(1300, 120), (1900, 300)]]


@pytest.mark.parametrize(
    ("places", "expected"),
    [
        (
            [2, 1, 3],
            [1702.51, 79.77, 1447.96, 329.79, 1549.71, 199.05, 1554.47, 59.97, 1276.46, 119.26, 1752.91, 288.21],
        ),
        (
            [1, 3, 1],
            [1702.01, 79.89, 1438.48, 340.69, 1479.24, 199.05, 1548.13, 59.97, 1302.95, 119.64, 1918.44, 294.3],
        ),
    ],
)
def test_it_gives_the_figures_of_openskill_6_2(places, expected):
    rated = after_fight([[Strength(*player) for player in team] for team in TEAMS], places)
    assert [value for team in rated for player in team for value in player[:2]] == pytest.approx(expected, abs=0.01)


def test_eight_newcomers_are_rated_in_the_order_of_their_places_and_share_no_new_points():
    ratings = [team[0].rating for team in after_fight([[NEWCOMER]] * 8, range(1, 9))]
    assert ratings == sorted(set(ratings), reverse=True)
    assert sum(ratings) == pytest.approx(8 * NEWCOMER.rating)
