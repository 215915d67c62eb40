import pytest

from tests.support.adapters import Bot
from tests.support.deployment import OnOneMachine
from tests.support.matrix import MatrixStandIn


@pytest.fixture
def bot():
    bot = Bot(MatrixStandIn)
    with bot.stand_in:
        yield bot
    assert bot.stand_in.rejected == []


@pytest.fixture
def room():
    with OnOneMachine("matrix") as deployed:
        yield deployed["matrix"]
