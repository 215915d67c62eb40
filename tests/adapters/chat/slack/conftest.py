import pytest

from tests.adapters.chat.slack.workspace import Workspace


@pytest.fixture
def slack():
    """A workspace in which the test fails if the bot breaks one of Slack's rules."""
    with Workspace() as workspace:
        yield workspace
    assert workspace.rejected == []
