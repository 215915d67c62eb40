"""Waiting for entrants, and forfeiting those who do not come."""

from unittest.mock import patch

from msgspec.structs import replace

from engine.ports.chat import TryLater, Undeliverable
from engine.referee import Referee
from engine.rules.registry import game_named
from engine.text.refusals import Illegal
from engine.text.words import DAY, HOUR


def start_without(cup, *away, terms=""):
    cup.open(2, terms)
    for name in away:
        cup.say(name, "away")
    return cup.say("maude", "tournament start")


def start_in_an_outage(cup, fault):
    cup.open(2, "clock=5m")
    with patch.object(cup.sandbox.room, "send", side_effect=fault):
        cup.sandbox.say("maude", "/duel tournament start")
    cup.sandbox.incidents.clear()


def test_a_duel_waits_for_a_busy_fighter_and_then_starts_by_itself(cup):
    cup.open(2)
    other = cup.start("p1", "zed")
    assert f"is still in duel {other}" in cup.say("maude", "tournament start")
    assert "The duel begins" in cup.lose("zed")


def test_a_duel_starts_the_moment_that_a_mute_ends(cup):
    cup.open(2)
    cup.say("maude", "mod mute @p1 5h")
    cup.say("maude", "tournament start")
    assert "The duel begins" not in cup.wait(5 * HOUR - 1)
    assert "The duel begins" in cup.wait(1)


def test_seven_days_away_forfeits_the_whole_match_and_moves_no_rating(cup):
    assert "@p1 forfeits the match if still unavailable at 2027-01-22 08:00" in start_without(cup, "p1", terms="bo3")
    assert not cup.wait(7 * DAY - 1).text
    assert "@p2 wins tournament t1" in cup.wait(1)
    assert cup.say("zed", "standings").text.count("1500") == 2


def test_if_both_are_unavailable_the_higher_seed_wins(cup):
    start_without(cup, "p1", "p2")
    heard = cup.wait("7d")
    assert "Both stayed unavailable for 7 days" in heard
    assert "@p1 wins tournament t1" in heard


def test_each_entrant_has_seven_days_of_their_own(cup):
    start_without(cup, "p1")
    cup.wait("6d")
    assert "@p2 forfeits the match if still unavailable at 2027-01-28" in cup.say("p2", "away")
    assert "@p2 wins tournament t1" in cup.wait("1d")


def test_taking_turns_to_be_away_cannot_hold_a_match_up(cup):
    start_without(cup, "p2")
    for leaving, returning in [("p1", "p2"), ("p2", "p1")]:
        cup.wait("5d")
        cup.say(leaving, "away")
        cup.say(returning, "back")
    assert "@p1 wins tournament t1" in cup.wait("2d")


def test_a_short_clock_starts_when_both_are_ready(cup):
    assert "Whoever does not forfeits" in cup.begin(2, "clock=5m")
    cup.say("p1", "ready")
    assert "The duel begins" in cup.say("p2", "ready")


def test_not_being_ready_within_a_day_forfeits(cup):
    cup.begin(2, "clock=5m")
    cup.say("p2", "ready")
    assert not cup.wait(DAY - 1).text
    assert "@p2 wins tournament t1" in cup.wait(1)


def test_if_neither_is_ready_the_higher_seed_wins(cup):
    cup.begin(2, "clock=5m")
    assert "@p1 wins tournament t1" in cup.wait("1d")


def test_if_both_are_ready_but_never_together_the_higher_seed_wins(cup):
    cup.begin(2, "clock=5m")
    cup.say("p1", "ready")
    cup.wait("1h")
    cup.say("p2", "ready")
    heard = cup.wait("23h")
    assert "never together" in heard
    assert "@p1 wins tournament t1" in heard


def test_ducking_out_of_ready_is_counted_as_being_unavailable(cup):
    cup.begin(2, "clock=5m")
    for _ in range(7):
        cup.say("p1", "away")
        heard = cup.wait("1d")
        cup.say("p1", "back")
    assert "@p2 wins tournament t1" in heard


def test_time_that_the_call_to_ready_spent_undelivered_is_added(cup):
    start_in_an_outage(cup, TryLater("down", seconds=10 * HOUR - 1))
    cup.wait("10h")
    assert "forfeited" not in cup.wait(DAY - 1)
    assert "forfeited" in cup.wait(1)


def test_entrants_who_were_never_called_get_another_day(cup):
    start_in_an_outage(cup, Undeliverable("gone"))
    assert "you have another day" in cup.wait("1d")
    assert "forfeited" in cup.wait("1d")


def test_nobody_forfeits_on_the_referees_return_from_an_outage(cup):
    start_without(cup, "p1")
    duel, live = cup.duel_of("p1"), Referee(replace(cup.sandbox.world, is_simulated=False))
    live.beat(60)
    cup.sandbox.now += 8 * DAY
    live.beat(60)
    live.sweep()
    assert cup.duel(duel).phase == "queued"
    assert "The duel begins" in cup.say("p1", "back")


def test_an_entrant_whose_fighter_has_retired_goes_on_with_another(cup):
    cup.say("p1", "create dragons Ember tribe=skywing")
    cup.begin(3)
    cup.say("p1", "retire Ember confirm=yes")
    cup.say("p1", "create dragons Cinder tribe=skywing")
    assert "Cinder" in cup.lose("p3")


def test_a_wolf_that_dies_while_its_duel_is_queued_is_replaced(cup):
    cup.say("maude", "mod rule wolves strength_perks.third.worth=100")
    cup.say("zed", "create wolves Ash strength=30 agility=0")
    cup.say("p1", "create wolves Reef strength=0 agility=0 defense=0")
    cup.open(2, "wolves")
    fight = cup.start("zed", "p1", "wolves fight")
    cup.say("maude", "tournament start")
    cup.say("p1", f"allow_death {fight}")
    heard = cup.say("zed", "attack")
    assert "Reef is dead" in heard
    assert "Wolves tournament · p1 vs p2" in heard.text.partition("The duel begins")[2]


def test_fighters_whom_the_game_will_not_pair_do_not_stop_the_tournament(cup):
    cup.open(2, "angels")
    with patch.object(game_named("angels"), "check_pairing", side_effect=Illegal("They cannot meet.")):
        assert "They cannot meet" in cup.say("maude", "tournament start")
        assert "@p1 wins tournament t1" in cup.wait("7d")


def test_when_both_finalists_are_out_the_best_of_the_rest_wins(cup):
    cup.begin(4)
    cup.lose("p4", "p3")
    assert "@p3 wins tournament" in cup.at_once([("p1", "tournament leave"), ("p2", "tournament leave")])
