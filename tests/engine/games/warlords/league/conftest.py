import pytest

from tests.engine.games.warlords.league.club import WarlordsClub


@pytest.fixture
def club():
    return WarlordsClub()


@pytest.fixture
def field(club):
    """Red Cliffs is open, with alice for Wu against bob and carol for Wei."""
    club.open_battle()
    return club
