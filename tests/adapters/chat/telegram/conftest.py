import pytest

from tests.adapters.chat.telegram.vocabulary import NOW, connected
from tests.support.telegram import TelegramStandIn


@pytest.fixture
def telegram():
    with TelegramStandIn(clock=lambda: NOW) as stand_in:
        yield stand_in
    assert stand_in.rejected == []


@pytest.fixture
def bot(telegram):
    return connected(telegram)
