import pytest

from tests.support.club import Club
from tests.support.game_files import SCARS


@pytest.fixture
def club():
    club = Club()
    club.install("scars", SCARS)
    return club
