import pytest

from tests.engine.league.tournaments.club import TournamentClub


@pytest.fixture
def club():
    return TournamentClub()
