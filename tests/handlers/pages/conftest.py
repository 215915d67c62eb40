import pytest

from tests.handlers.pages.spectator import PagesClub


@pytest.fixture
def club():
    return PagesClub()
