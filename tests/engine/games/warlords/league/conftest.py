import pytest

from tests.engine.games.warlords.league.club import Camp


@pytest.fixture
def camp():
    return Camp()


@pytest.fixture
def field(camp):
    """Red Cliffs is open, with alice for Wu against bob and carol for Wei."""
    camp.open_battle()
    return camp
