import pytest

from adapters.chat import PLATFORMS
from tests.support.deployment import OnOneMachine


@pytest.mark.parametrize("platform", PLATFORMS)
def test_it_is_played_in_the_open_and_in_private(platform):
    with OnOneMachine(platform) as deployed:
        venue = deployed[platform]
        assert "I play" in venue.say("alice", "solo dragons").to("public")
        assert len(venue.say("alice", "rest").public) == 1
        venue.say("alice", "yield")

        for words, told in (("solo wolves", "I play"), ("odds", "odds for"), ("auto", "nothing lasts")):
            news = venue.say("alice", words, private=True)
            assert told in news.to("alice")
            assert not news.public
