"""Standings reach the whole channel, even where a command's answer is private."""

import pytest

from tests.support.deployment import OnLambda, OnOneMachine


def public(news):
    return "\n".join(seen.text for seen in news.public)


def test_a_mod_posts_and_schedules_the_table(venue):
    venue.say("bobby", f"yield {venue.start()}")
    assert "1-0-0-0" in public(venue.say("maude", "mod post standings"))
    assert "18:30 America/New_York" in public(venue.say("maude", "mod schedule standings 6:30pm America/New_York"))


@pytest.mark.parametrize("platform", ["discord", "slack"])
def test_a_player_shares_their_stats_with_a_button(platform):
    with OnOneMachine(platform) as deployed:
        venue = deployed[platform]
        venue.say("bobby", f"yield {venue.start()}")
        own = venue.say("alice", "stats")
        assert not own.public
        assert "1-0-0-0" in public(venue.press("alice", own[-1], "Share"))


@pytest.mark.slow
def test_the_scheduled_table_is_posted_once_on_aws():
    with OnLambda("discord") as deployed:
        venue = deployed["discord"]
        venue.say("bobby", f"yield {venue.start()}")
        venue.say("maude", "mod schedule standings daily 9am Europe/London")
        assert public(venue.wait("2h")).count("1-0-0-0") == 1
