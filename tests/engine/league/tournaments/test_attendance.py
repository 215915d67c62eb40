"""Waiting for entrants, and forfeiting those who do not come."""

from unittest.mock import patch

from msgspec.structs import replace

from engine.ports.chat import TryLater, Undeliverable
from engine.referee import Referee
from engine.rules.registry import game_named
from engine.text.refusals import Illegal
from engine.text.words import DAY, HOUR


def start_without(club, *away, terms=""):
    club.open(2, terms)
    for name in away:
        club.say(name, "away")
    return club.say("maude", "tournament start")


def start_in_an_outage(club, fault):
    club.open(2, "clock=5m")
    with patch.object(club.sandbox.room, "send", side_effect=fault):
        club.sandbox.say("maude", "/duel tournament start")
    club.sandbox.incidents.clear()


def test_a_duel_waits_for_a_busy_fighter_and_then_starts_by_itself(club):
    club.open(2)
    other = club.start("p1", "zed")
    assert f"is still in duel {other}" in club.say("maude", "tournament start")
    assert "The duel begins" in club.lose("zed")


def test_a_duel_starts_the_moment_that_a_mute_ends(club):
    club.open(2)
    club.say("maude", "mod mute @p1 5h")
    club.say("maude", "tournament start")
    assert "The duel begins" not in club.wait(5 * HOUR - 1)
    assert "The duel begins" in club.wait(1)


def test_seven_days_away_forfeits_the_whole_match_and_moves_no_rating(club):
    assert "@p1 forfeits the match if still unavailable at 2027-01-22 08:00" in start_without(club, "p1", terms="bo3")
    assert not club.wait(7 * DAY - 1).text
    assert "@p2 wins tournament t1" in club.wait(1)
    assert club.say("zed", "standings").text.count("1500") == 2


def test_if_both_are_unavailable_the_higher_seed_wins(club):
    start_without(club, "p1", "p2")
    heard = club.wait("7d")
    assert "Both stayed unavailable for 7 days" in heard
    assert "@p1 wins tournament t1" in heard


def test_each_entrant_has_seven_days_of_their_own(club):
    start_without(club, "p1")
    club.wait("6d")
    assert "@p2 forfeits the match if still unavailable at 2027-01-28" in club.say("p2", "away")
    assert "@p2 wins tournament t1" in club.wait("1d")


def test_taking_turns_to_be_away_cannot_hold_a_match_up(club):
    start_without(club, "p2")
    for leaving, returning in [("p1", "p2"), ("p2", "p1")]:
        club.wait("5d")
        club.say(leaving, "away")
        club.say(returning, "back")
    assert "@p1 wins tournament t1" in club.wait("2d")


def test_a_short_clock_starts_when_both_are_ready(club):
    assert "Whoever does not forfeits" in club.begin(2, "clock=5m")
    club.say("p1", "ready")
    assert "The duel begins" in club.say("p2", "ready")


def test_not_being_ready_within_a_day_forfeits(club):
    club.begin(2, "clock=5m")
    club.say("p2", "ready")
    assert not club.wait(DAY - 1).text
    assert "@p2 wins tournament t1" in club.wait(1)


def test_if_neither_is_ready_the_higher_seed_wins(club):
    club.begin(2, "clock=5m")
    assert "@p1 wins tournament t1" in club.wait("1d")


def test_if_both_are_ready_but_never_together_the_higher_seed_wins(club):
    club.begin(2, "clock=5m")
    club.say("p1", "ready")
    club.wait("1h")
    club.say("p2", "ready")
    heard = club.wait("23h")
    assert "never together" in heard
    assert "@p1 wins tournament t1" in heard


def test_ducking_out_of_ready_is_counted_as_being_unavailable(club):
    club.begin(2, "clock=5m")
    for _ in range(7):
        club.say("p1", "away")
        heard = club.wait("1d")
        club.say("p1", "back")
    assert "@p2 wins tournament t1" in heard


def test_time_that_the_call_to_ready_spent_undelivered_is_added(club):
    start_in_an_outage(club, TryLater("down", seconds=10 * HOUR - 1))
    club.wait("10h")
    assert "forfeited" not in club.wait(DAY - 1)
    assert "forfeited" in club.wait(1)


def test_entrants_who_were_never_called_get_another_day(club):
    start_in_an_outage(club, Undeliverable("gone"))
    assert "you have another day" in club.wait("1d")
    assert "forfeited" in club.wait("1d")


def test_nobody_forfeits_on_the_referees_return_from_an_outage(club):
    start_without(club, "p1")
    duel, live = club.duel_of("p1"), Referee(replace(club.sandbox.world, is_simulated=False))
    live.beat(60)
    club.sandbox.now += 8 * DAY
    live.beat(60)
    live.sweep()
    assert club.duel(duel).phase == "queued"
    assert "The duel begins" in club.say("p1", "back")


def test_an_entrant_whose_fighter_has_retired_goes_on_with_another(club):
    club.say("p1", "create dragons Ember tribe=skywing")
    club.begin(3)
    club.say("p1", "retire Ember confirm=yes")
    club.say("p1", "create dragons Cinder tribe=skywing")
    assert "Cinder" in club.lose("p3")


def test_a_wolf_that_dies_while_its_duel_is_queued_is_replaced(club):
    club.say("maude", "mod rule wolves strength_perks.third.worth=100")
    club.say("zed", "create wolves Ash strength=30 agility=0")
    club.say("p1", "create wolves Reef strength=0 agility=0 defense=0")
    club.open(2, "wolves")
    fight = club.start("zed", "p1", "wolves fight")
    club.say("maude", "tournament start")
    club.say("p1", f"allow_death {fight}")
    heard = club.say("zed", "attack")
    assert "Reef is dead" in heard
    assert "Wolves tournament · p1 vs p2" in heard.text.partition("The duel begins")[2]


def test_fighters_whom_the_game_will_not_pair_do_not_stop_the_tournament(club):
    club.open(2, "angels")
    with patch.object(game_named("angels"), "check_pairing", side_effect=Illegal("They cannot meet.")):
        assert "They cannot meet" in club.say("maude", "tournament start")
        assert "@p1 wins tournament t1" in club.wait("7d")


def test_when_both_finalists_are_out_the_best_of_the_rest_wins(club):
    club.begin(4)
    club.lose("p4", "p3")
    assert "@p3 wins tournament" in club.at_once([("p1", "tournament leave"), ("p2", "tournament leave")])
