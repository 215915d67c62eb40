import pytest

from tests.engine.league.tournaments.club import Cup


@pytest.fixture
def cup():
    return Cup()
