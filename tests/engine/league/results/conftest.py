import pytest

from tests.engine.league.results.tables import Meddled
from tests.support.club import Club


@pytest.fixture
def club():
    return Club(Meddled())
