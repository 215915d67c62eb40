import pytest

from tests.tournaments.cups import Cup


@pytest.fixture
def cup():
    return Cup()
