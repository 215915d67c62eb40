import pytest

from tests.handlers.pages.spectator import Gallery


@pytest.fixture
def gallery():
    return Gallery()
