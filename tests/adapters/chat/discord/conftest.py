import pytest

from tests.support.adapters import Bot
from tests.support.discord import DiscordStandIn


@pytest.fixture
def bot():
    bot = Bot(DiscordStandIn)
    with bot.stand_in:
        yield bot
    assert bot.stand_in.rejected == []


@pytest.fixture
def discord(bot):
    return bot.stand_in
