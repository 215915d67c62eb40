import pytest

from tests.adapters.chat.discourse.vocabulary import NOW, connect
from tests.support.discourse import DiscourseStandIn


@pytest.fixture
def forum():
    with DiscourseStandIn(lambda: NOW) as stand_in:
        yield stand_in


@pytest.fixture
def bot(forum):
    return connect(forum)
