import pytest

from tests.ratings.ladder import Meddled
from tests.support.club import Club


@pytest.fixture
def club():
    return Club(Meddled())
