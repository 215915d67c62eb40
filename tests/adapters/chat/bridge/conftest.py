import pytest

from tests.support.adapters import Bot
from tests.support.bridge import BridgeStandIn


@pytest.fixture
def bot():
    bot = Bot(BridgeStandIn)
    with bot.stand_in:
        yield bot
    assert bot.stand_in.rejected == []


@pytest.fixture
def forum(bot):
    return bot.stand_in
