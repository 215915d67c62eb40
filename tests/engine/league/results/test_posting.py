from datetime import UTC, datetime

import pytest

from engine.league.results.bulletins import DUELS_A_STEP
from engine.league.results.schedules import Schedule
from tests.engine.league.results.tables import beat, close_season, rows


def times(heard):
    return [datetime.fromtimestamp(one.at, UTC).strftime("%m-%d %H:%M") for one in heard.shown]


def go_to(club, *moment):
    club.wait(int(datetime(*moment, tzinfo=UTC).timestamp()) - club.now)


def test_a_mod_posts_the_table_to_the_channel(club):
    club.refused("maude", "mod post standings")
    beat(club, "alice", "bob", "wolves")
    club.refused("alice", "mod post standings wolves")
    heard = club.say("maude", "mod post standings wolves", private=True)
    assert [row[1] for row in rows(heard)] == ["alice", "bob"]
    assert "alice" in heard.public
    assert "posted" in club.say("maude", "mod log")


def test_a_player_shares_only_their_own_stats_and_not_while_muted(club):
    beat(club, "alice", "bob")
    assert "1-0-0-0" in club.say("alice", "stats share dragons").public
    club.refused("alice", "stats @bob share")
    club.refused("alice", "stats share", private=True)
    club.say("maude", "mod mute @alice 1h")
    club.refused("alice", "stats share")


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("weekly", "01-17 18:00"),
        ("weekly sunday 18:00 Europe/London", "01-17 18:00"),
        ("america/new_york 6pm Mon weekly", "01-18 23:00"),
        ("every Tuesday at 6:30 p.m., New York time", "01-19 23:30"),
        ("daily 12am Asia/Kolkata", "01-15 18:30"),
        ("noon daily UTC", "01-15 12:00"),
        ("daily 9am UTC-5", "01-15 14:00"),
        ("fridays 08.00", "01-22 08:00"),
    ],
)
def test_a_schedule_is_read_as_people_type_it(club, typed, first):
    assert first in club.say("maude", f"mod schedule standings {typed}")
    assert first in club.say("maude", "mod schedule")
    beat(club, "alice", "bob")
    assert times(club.wait("20d")) == [first]


@pytest.mark.parametrize(
    "typed",
    ["off", "monthly", "daily sunday", "25:00", "13pm", "6pm 7pm", "Europe/Londn", "UTC Asia/Tokyo"],
)
def test_a_schedule_that_is_unclear_is_refused(club, typed):
    club.say("maude", "mod set")
    club.refused("maude", f"mod schedule standings {typed}")


@pytest.mark.parametrize(
    ("start", "at", "expected"),
    [
        ((2027, 3, 27), "18:00", ["03-27 18:00", "03-28 17:00", "03-29 17:00"]),
        ((2027, 3, 27), "1:30", ["03-27 01:30", "03-28 01:30", "03-29 00:30"]),
        ((2027, 10, 30), "1:30", ["10-30 00:30", "10-31 00:30", "11-01 01:30"]),
    ],
)
def test_a_post_keeps_its_local_time_and_comes_once_when_the_clocks_change(club, start, at, expected):
    go_to(club, *start)
    club.say("maude", f"mod schedule standings daily {at} Europe/London")
    posts = []
    for _ in expected:
        beat(club, "alice", "bob")
        posts += times(club.wait("1d"))
    assert posts == expected


def test_a_post_tells_who_rose_and_fell_and_each_result_once(club):
    first = beat(club, "alice", "bob").duel
    club.say("maude", "mod schedule standings weekly")
    assert first in club.wait("7d")
    later = [beat(club, "bob", "alice").duel for _ in range(2)]
    post = club.wait("7d")
    assert "Rose: bob from 2 to 1" in post
    assert "Fell: alice from 1 to 2" in post
    assert all(duel in post for duel in later)
    assert first not in post
    assert not post.pings


def test_nothing_is_posted_while_nothing_happens_though_players_go_idle(club):
    beat(club, "alice", "bob")
    club.wait("20d")
    beat(club, "carol", "dave")
    club.wait("20d")
    club.say("maude", "mod schedule standings weekly")
    assert not club.wait("120d").shown


def test_a_reversal_is_news(club):
    duel = beat(club, "alice", "bob").duel
    club.say("maude", "mod schedule standings daily")
    club.wait("2d")
    club.say("maude", f"mod reverse {duel} @bob oops")
    club.say("maude", f"mod reverse {duel} confirm=yes")
    assert "Rose: bob" in club.wait("1d")


def test_an_outage_and_repeated_alarms_bring_one_post(club):
    club.say("maude", "mod schedule standings daily")
    beat(club, "alice", "bob")
    club.sandbox.now += 5 * 86_400
    key = Schedule.key_of(league=club.league)
    club.store.before_writing("schedule", lambda: club.sandbox.referee.ring(key))
    for _ in range(3):
        club.sandbox.referee.ring(key)
    assert len(club.wait("3d").shown) == 1


def test_a_clock_that_was_ahead_does_not_put_the_posts_off(club):
    club.say("maude", "mod schedule standings daily")
    true_time = club.now
    club.wait("30d")
    club.sandbox.referee.beat(10)
    club.sandbox.now = true_time
    club.sandbox.referee.beat(10)
    club.sandbox.incidents.clear()
    club.wait("1m")
    duel = beat(club, "alice", "bob").duel
    assert duel in club.wait("1d")


def test_each_game_with_news_has_a_post_unless_one_game_is_named(club):
    for schedule, posts in (("daily", 2), ("wolves", 1), ("off", 0)):
        club.say("maude", f"mod schedule standings {schedule}")
        for game in ("dragons", "wolves"):
            beat(club, "alice", "bob", game)
        assert len(club.wait("1d").shown) == posts


def test_a_new_season_has_no_movers(club):
    beat(club, "alice", "bob")
    club.say("maude", "mod schedule standings daily")
    close_season(club)
    beat(club, "bob", "alice")
    post = club.wait("1d")
    assert "2 results" in post
    assert "Rose" not in post


def test_a_busy_week_is_counted_whole_and_told_briefly(club):
    club.say("maude", "mod schedule standings weekly")
    for number in range(DUELS_A_STEP + 3):
        beat(club, f"winner{number}", f"loser{number}")
    post = club.wait("7d")
    assert f"{DUELS_A_STEP + 3} results" in post
    assert len(post.text) < 1500
