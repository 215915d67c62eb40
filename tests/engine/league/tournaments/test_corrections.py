"""Reversing a tournament's result."""

import pytest

from tests.engine.commands.mod.steps import reverse
from tests.support.stakes import gold


def pairs(club):
    return sorted(sorted(seat.name for seat in club.duel(duel).seats) for duel in club.open_duels())


def lost(club, name):
    duel = club.duel_of(name)
    club.lose(name)
    return duel


def test_a_semi_final_is_reversed_before_the_final_is_drawn(club):
    club.begin(4)
    reverse(club, lost(club, "p4"), "@p4")
    club.lose("p3")
    assert pairs(club) == [["p2", "p4"]]


def test_a_final_in_which_nobody_has_moved_is_drawn_again(club):
    club.begin(4)
    semi = lost(club, "p4")
    club.lose("p3")
    final = club.duel_of("p1")
    reverse(club, semi, "@p4")
    assert club.duel(final).ending.reason == "void"
    assert pairs(club) == [["p2", "p4"]]
    assert "p4 wins" in club.lose("p2")


@pytest.mark.parametrize("terms", ["", "swiss"])
def test_it_is_refused_once_a_match_that_rests_on_it_has_begun(club, terms):
    club.begin(4, terms)
    first = lost(club, "p4")
    club.lose(club.duel(club.open_duels()[0]).seats[0].name)
    later = club.open_duels()[0]
    club.move(later)
    assert later in club.refused("maude", f'mod reverse {first} @p4 "why"')


@pytest.mark.parametrize("verdict", ["@p8", "void"])
def test_the_other_half_of_a_knockout_plays_on(club, verdict):
    club.begin(8)
    quarter = lost(club, "p8")
    club.lose("p7", "p6", "p5")
    other = club.duel_of("p2")
    club.move(other)
    reverse(club, quarter, verdict)
    if verdict == "void":
        assert pairs(club) == [["p1", "p8"], ["p2", "p3"]]
        club.show("p4")
        club.lose("p3", "p1")
        assert pairs(club) == [["p4", "p8"]]
    else:
        assert (pairs(club), club.duel_of("p2")) == ([["p2", "p3"], ["p4", "p8"]], other)
        club.lose("p3")
    club.lose("p4", "p2")
    assert club.tournament.winner == 8


def test_a_swiss_round_is_paired_as_it_would_have_been(club):
    right = type(club)()
    for league in (club, right):
        league.begin(7, "swiss")
    first, *rest = (sorted(seat.name for seat in club.duel(duel).seats) for duel in club.open_duels())
    duel = lost(club, first[1])
    right.lose(first[0])
    for league in (club, right):
        league.lose(*(pair[1] for pair in rest))
    assert pairs(club) != pairs(right)
    reverse(club, duel, f"@{first[1]}")
    assert pairs(club) == pairs(right)


def test_no_round_robin_match_rests_on_another_and_a_void_one_is_played_again(club):
    club.begin(3, "round robin")
    (first,) = club.open_duels()
    pair = pairs(club)[0]
    while club.open_duels():
        club.lose(pairs(club)[0][1])
    reverse(club, first, "void")
    assert (club.tournament.phase, pairs(club)) == ("running", [pair])
    club.lose(pair[0])
    assert club.tournament.phase == "finished"


def test_a_reversed_final_has_a_new_champion(club):
    club.begin(2)
    heard = reverse(club, lost(club, "p2"), "@p2")
    assert "p2" in heard.pings
    assert "won by p2" in club.say("zed", "tournament list")


@pytest.mark.parametrize(("spent", "purses"), [(0, [100, 150]), (120, [30, 100])])
def test_the_prize_of_a_reversed_final_moves_or_is_listed(club, spent, purses):
    club.begin(2, "warlords prize=50 clock=1d")
    (final,) = club.open_duels()
    club.say("maude", f"mod end {final} @p1")
    if spent:
        club.say("maude", f"mod take @p1 warlords gold={spent}")
    assert ("mod grant" in reverse(club, final, "@p2")) == bool(spent)
    assert [gold(club, name, "warlords") for name in ("p1", "p2")] == purses


def test_a_series_goes_on_or_ends_by_its_new_score(club):
    club.begin(2, "best_of=3")
    first = lost(club, "p2")
    club.lose("p2")
    reverse(club, first, "@p2")
    (third,) = club.open_duels()
    reverse(club, first, "@p1")
    assert (club.tournament.winner, club.duel(third).ending.reason) == (1, "void")


def test_someone_who_has_left_is_not_brought_back(club):
    club.begin(4, "swiss")
    duel = club.duel_of("p1")
    club.say("p1", "tournament leave confirm=yes")
    reverse(club, duel, "void")
    assert all("p1" not in pair for pair in pairs(club))
