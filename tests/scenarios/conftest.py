import pytest

from adapters.chat import PLATFORMS
from tests.support.deployment import OnOneMachine


@pytest.fixture(params=PLATFORMS)
def venue(request):
    with OnOneMachine(request.param) as deployed:
        yield deployed[request.param]


@pytest.fixture(params=["slack", "telegram", "discord", "bridge"])
def tappable(request):
    with OnOneMachine(request.param) as deployed:
        yield deployed[request.param]
