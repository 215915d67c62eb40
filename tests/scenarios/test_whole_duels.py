"""A community's first day, through the real Lambda handlers and through a real `duelbot serve`."""

import hashlib
import re

import pytest

from engine.text.words import DAY
from tests.support.deployment import News, OnLambda, Served, eventually

PLATFORMS = ["slack", "telegram", "discourse"]


def play_to_a_knockout(venue):
    """A house rule makes one punch enough, so that this is short whatever the dice show."""
    assert "300" in venue.say("maude", "mod rule dragons moves.punch.damage=300").to("public")
    challenge = venue.say("alice", "challenge @bobby dragons")
    assert challenge.pings == {"bobby"}
    opening = news = venue.say("bobby", "accept")
    while "Dice seed:" not in news:
        user, words, _ = venue.next_move(challenge.duel, prefer=["punch", "rest"])
        assert news.pings == {user}
        news = venue.say(user, words)
        assert len(news.public) == 1
    seed = re.search(r"Dice seed: +([0-9a-f]{64})", news.text)[1]
    assert hashlib.sha256(bytes.fromhex(seed)).hexdigest() in opening
    assert venue.deployed.duel(challenge.duel).ending.reason == "knockout"
    return user


def standings(venue):
    """Each player's wins, losses, draws and forfeits, as a mod reads them."""
    text = venue.say("maude", "standings").text
    return {
        name: re.search(rf"{name}\D+(?:\d{{3,4}}\S*\s+)?(\d+)\W+(\d+)\W+(\d+)\W+(\d+)", text).groups()
        for name in ("alice", "bobby")
    }


def other(user):
    return {"alice": "bobby", "bobby": "alice"}[user]


@pytest.mark.parametrize("platform", PLATFORMS)
def test_a_duel_is_played_to_a_knockout_on_lambda(platform):
    with OnLambda(platform) as deployed:
        winner = play_to_a_knockout(deployed[platform])
        assert standings(deployed[platform]) == {winner: tuple("1000"), other(winner): tuple("0100")}
        assert not deployed.items("letter")


@pytest.mark.parametrize("platform", PLATFORMS)
def test_the_schedules_that_were_created_remind_and_then_forfeit(platform):
    with OnLambda(platform) as deployed:
        venue = deployed[platform]
        idle = venue.next_move(venue.start())[0]

        reminder = venue.wait(3 * DAY - 1)
        assert "Reminder: 1 day left" in reminder
        assert reminder.pings == {idle}
        assert "ran out of time" not in reminder

        assert "ran out of time" in venue.wait(1)
        assert standings(venue) == {other(idle): tuple("1000"), idle: tuple("0101")}
        assert deployed.aws.schedules() == []


@pytest.mark.slow
def test_serve_plays_on_every_platform_and_its_timer_survives_a_restart(tmp_path):
    with Served(*PLATFORMS, folder=tmp_path) as deployed:
        venues = [deployed[platform] for platform in PLATFORMS]
        duels = []
        for venue in venues:
            winner = play_to_a_knockout(venue)
            assert standings(venue) == {winner: tuple("1000"), other(winner): tuple("0100")}
        for venue in venues:
            duels.append(venue.start("clock=10s"))

        deployed.stop()
        deployed.launch()

        for venue, duel in zip(venues, duels, strict=True):
            eventually(lambda venue=venue: "ran out of time" in News(venue.stand_in.seen))
            assert deployed.duel(duel).ending.reason == "timeout"
