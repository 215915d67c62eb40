"""A start time, a prize, and leaving with nothing left to play."""

import pytest

from tests.engine.league.tournaments.club import TournamentClub


@pytest.fixture
def club():
    return TournamentClub()


def purse(club, name):
    return club.say(name, "sheet").text.rpartition("Purse: ")[2]


def finish_final(club):
    return club.say("maude", f"mod end {club.duel_of('p1')} @p1")


@pytest.mark.parametrize("start", ["10h", '"Friday 1pm New York"', "2027-01-15 19:00 UTC+1"])
def test_a_tournament_starts_by_itself_on_time(club, start):
    club.open(2, f"start={start} swiss")
    assert not club.wait(10 * 3600 - 1).shown
    assert "has started" in club.wait(1).public
    assert club.open_duels()


@pytest.mark.parametrize(
    ("size", "games", "why"), [(1, "dragons,wolves", "2 entrants"), (2, "dragons", "does not play")]
)
def test_one_that_cannot_start_says_why_once_and_stays_open(club, size, games, why):
    club.open(size, "wolves start=1h")
    club.say("maude", f"mod set games={games}")
    assert why in club.wait("1h").public
    club.say("maude", "mod set games=all")
    club.say("p3", "tournament join")
    assert not club.wait("9d").shown
    club.say("maude", "tournament start at=in 2 hours")
    club.wait("2h")
    assert club.open_duels()


@pytest.mark.parametrize("command", ["start at=off", "start at=2h", "start", "cancel"])
def test_a_start_time_that_a_mod_has_overtaken_does_nothing(club, command):
    club.open(2, "start=1h")
    club.say("maude", f"tournament {command}")
    assert not club.wait("1h").shown


@pytest.mark.parametrize(
    "terms",
    [
        "start=soon",
        "start=Friday 18:00",
        "start=2020-01-01 18:00 UTC",
        "start=400d",
        "start=0s",
        "dragons prize=500",
        "zoids prize=0",
        "zoids prize=-5",
        "zoids prize=5 prize=6",
        "zoids prize=1.5k",
        "zoids prize=",
    ],
)
def test_a_start_or_a_prize_that_cannot_be_is_refused(club, terms):
    club.refused("maude", f"tournament create {terms}")


def test_the_winner_alone_is_paid_the_prize_once(club):
    club.begin(2, "warlords clock=1d prize=1,500 gold prize=Red Hare")
    assert "1,500 gold and Red Hare" in finish_final(club).public
    club.wait("30d")
    assert [purse(club, "p1"), purse(club, "p2")] == ["1,600 gold and Red Hare.", "100 gold."]


def test_a_cancelled_tournament_pays_nothing(club):
    club.begin(2, "warlords clock=1d prize=500")
    club.say("maude", "tournament cancel")
    assert [purse(club, "p1"), purse(club, "p2")] == ["100 gold."] * 2


def test_a_prize_in_a_game_without_purses_is_named_with_the_winner(club):
    club.begin(2, 'dragons prize="A crown"')
    assert "A crown" in finish_final(club).public


def test_a_swiss_entrant_who_leaves_with_nothing_left_to_play_keeps_her_place(club):
    club.begin(4, "swiss")
    club.lose("p3", "p4", "p2")
    club.say("p1", "tournament leave")
    assert "p1 wins tournament" in club.lose("p4").public


def test_a_round_robin_entrant_with_only_a_bye_to_come_keeps_her_place(club):
    club.begin(5, "round robin")
    while club.tournament.round < 5:
        pairs = [sorted(seat.name for seat in club.duel(duel).seats) for duel in club.open_duels()]
        if club.tournament.round == 4 and (last := [pair for pair in pairs if "p3" in pair]):
            club.lose("p3")
            club.say("p3", "tournament leave")
            pairs.remove(*last)
        club.lose(*(pair[1] for pair in pairs))
    assert "(out)" not in club.show("p3")
