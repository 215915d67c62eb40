import pytest

from tests.pages.gallery import Gallery


@pytest.fixture
def gallery():
    return Gallery()
