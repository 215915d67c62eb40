import pytest

from engine.text.words import DAY, HOUR
from tests.engine.league.tournaments.club import TournamentClub
from tests.support.club import Club
from tests.support.game_files import TAPS, with_moves


@pytest.fixture
def club():
    return Club()


def wolves(club):
    """Alice is to move, with a day's clock."""
    return club.start("alice", "bob", "wolves friendly clock=1d")


def ends_after(club, duel, seconds):
    club.wait(seconds - 1)
    assert not club.duel(duel).ending
    club.wait(1)
    assert club.duel(duel).ending


def test_a_holiday_holds_the_time_that_was_left_and_tells_the_opponent(club):
    duel = wolves(club)
    club.wait("20h")
    heard = club.say("alice", "away 7d")
    assert heard.pings == {"bob"}
    assert "23 days" in heard
    ends_after(club, duel, 7 * DAY + 4 * HOUR)


def test_a_turn_that_comes_during_a_holiday_is_held_but_the_opponents_is_not(club):
    duel = wolves(club)
    club.say("bob", "away for 3 days")
    assert club.duel(duel).deadline == club.now + DAY
    assert "holiday" in club.move(duel)
    ends_after(club, duel, 4 * DAY)


def test_coming_back_early_restarts_the_clock_and_returns_the_rest(club):
    duel = wolves(club)
    club.say("alice", "away 30d")
    club.wait("2d")
    assert "28 days" in club.say("alice", "back")
    ends_after(club, duel, DAY)
    club.refused("alice", "away 29d")
    club.say("alice", "away 28d")


def test_going_away_again_and_again_costs_an_hour_each_time_and_notifies_once(club):
    wolves(club)
    pings = [club.say("alice", text).pings for text in ("away 1d", "back") * 3]
    assert pings == [{"bob"}, *[set()] * 5]
    club.refused("alice", "away 718h")
    club.say("alice", "away 717h")


def test_whoever_has_blocked_the_player_is_not_notified(club):
    wolves(club)
    club.say("bob", "block @alice", private=True)
    assert not club.say("alice", "away 1d").pings


def test_the_allowance_is_the_leagues_and_comes_back_each_year(club):
    club.say("maude", "mod set holiday_days=2")
    club.say("alice", "away 2d")
    club.wait("3d")
    club.refused("alice", "away 1h")
    club.wait("365d")
    club.say("alice", "away 2d")
    club.say("maude", "mod set holiday_days=0")
    club.refused("bob", "away 1d")


@pytest.mark.parametrize("text", ["away 5m", "away 31d", "away soon", "away 7", "away 7d @bob", "mod away @alice 7d"])
def test_a_holiday_that_cannot_be_had_changes_nothing(club, text):
    wolves(club)
    club.refused("alice", text)


def test_a_clock_that_has_run_out_is_not_rescued(club, monkeypatch):
    duel = wolves(club)
    club.wait(DAY - 1)
    club.sandbox.now += 5
    assert "not held" in club.say("alice", "away 7d")
    club.wait(1)
    assert club.duel(duel).ending.reason == "timeout"


def test_a_holiday_ends_by_itself_but_a_plain_away_outlasts_it(club):
    club.say("alice", "away 1d")
    club.say("bob", "away")
    club.say("bob", "away 1d")
    club.wait("1d")
    club.refused("alice", "back")
    club.say("bob", "back")


def test_a_warlords_duel_is_never_held(club):
    duel = club.start("alice", "bob", "warlords friendly")
    deadline = club.duel(duel).deadline
    assert f"{duel}: not held" in club.say("alice", "away 7d").text.replace("*", "")
    assert club.duel(duel).deadline == deadline
    club.wait(deadline - club.now)
    assert club.duel(duel).deadline == club.now + club.duel(duel).clock


def test_a_challenge_waits_for_whoever_is_on_holiday(club):
    earlier = club.say("alice", "challenge @bob clock=1d").duel
    club.say("bob", "away 3d")
    later = club.say("carol", "challenge @bob clock=1d").duel
    ends_after(club, earlier, 4 * DAY)
    assert club.duel(later).ending.at == club.now


def test_a_pause_and_a_holiday_count_no_time_twice(club):
    duel = wolves(club)
    club.say("alice", "away 5d")
    club.say("maude", f"mod pause {duel}")
    club.wait("1d")
    club.say("maude", f"mod resume {duel}")
    ends_after(club, duel, 5 * DAY)


def test_in_a_shared_turn_the_other_player_keeps_a_whole_clock_when_a_holiday_ends_early(club):
    club.install("many", with_moves(["jab"]))
    duel = club.start("alice", "bob", "many clock=1d")
    club.wait("23h")
    club.say("alice", "away 7d")
    club.wait("2d")
    assert "bob" in club.say("alice", "back").pings
    ends_after(club, duel, DAY)


def test_a_group_fight_is_held_for_each_in_turn(club):
    club.install("taps", f"max_fighters = 3\n{TAPS}")
    duel = club.start_group("alice", ["bob", "carol"], "taps clock=1d")
    (first,) = club.awaited(duel)
    assert club.say(first, "away 2d").pings == {"alice", "bob", "carol"} - {first}
    club.wait(3 * DAY - 1)
    assert club.awaited(duel) == [first]
    club.wait(1)
    assert club.awaited(duel) != [first]


def throne(club):
    for name in ("alice", "bob"):
        club.say(name, f"create dragons {name}wing tribe=seawing")
    club.say("maude", "mod crown @bob")
    club.wait("8d")


def test_a_leader_on_holiday_still_forfeits_a_throne_that_is_waited_for(club):
    throne(club)
    club.say("bob", "away 30d")
    duel = club.say("alice", "challenge @bob throne").duel
    ends_after(club, duel, 14 * DAY)
    assert club.duel(duel).winners == [0]


def test_a_running_throne_duel_is_held_for_fourteen_days_in_all(club):
    throne(club)
    duel = club.say("alice", "challenge @bob throne").duel
    (name,) = club.awaited(duel)
    club.say(name, "away 10d")
    club.wait("10d")
    assert "held only until" in club.say(name, "away 20d")
    ends_after(club, duel, 4 * DAY + club.duel(duel).clock)


def test_a_running_tournament_duel_is_held_for_a_week():
    club = TournamentClub()
    club.begin(2, "wolves")
    (duel,) = club.open_duels()
    club.say(club.awaited(duel)[0], "away 30d")
    ends_after(club, duel, 7 * DAY + club.duel(duel).clock)


def test_a_mod_can_start_and_end_a_players_holiday_and_it_is_logged(club):
    duel = wolves(club)
    assert "maude" in club.say("maude", 'mod away @alice 7d "In hospital"').public
    club.wait("3d")
    club.say("maude", "mod back @alice")
    assert "In hospital" in club.say("maude", "mod log")
    ends_after(club, duel, DAY)


@pytest.mark.slow
def test_a_player_with_the_most_duels_can_go_away(club):
    duels = [club.say(f"p{number}", "challenge @alice").duel for number in range(40)]
    assert len(club.say("alice", "away 7d").pings) == 40
    club.wait("7d")
    assert not any(club.duel(duel).ending for duel in duels)


@pytest.mark.parametrize(("time", "is_at_risk"), [("", True), ("20d", True), ("3d", False)])
def test_a_leader_is_warned_for_the_throne_only_if_the_absence_can_cost_it(club, time, is_at_risk):
    throne(club)
    assert "throne" not in club.say("carol", f"away {time}")
    assert ("forfeits" in club.say("bob", f"away {time}")) == is_at_risk
    assert ("forfeits" in club.say("alice", "challenge @bob throne")) == is_at_risk


def test_a_leader_who_lengthens_a_holiday_is_told_when_a_waiting_challenge_takes_the_throne(club):
    throne(club)
    club.say("bob", "away 3d")
    club.say("alice", "challenge @bob throne")
    assert "forfeits the throne unless" in club.say("bob", "away 20d").public


def test_a_tournament_says_when_an_entrants_holiday_ends_and_then_starts_the_duel(club):
    club.say("maude", "tournament create dragons knockout start=2d")
    for name, time, is_warned in (("alice", "1d", False), ("bob", "3d", True)):
        club.say(name, f"away {time}")
        assert ("You are away" in club.say(name, "tournament join")) == is_warned
    drawn = club.wait("2d")
    assert "bob is away, until 2027-01-18 08:00 UTC" in drawn
    club.wait("1d")
    assert club.duel(drawn.duel).is_running
