"""Draws, voids, withdrawals and results that arrive together."""

import pytest

from tests.engine.league.linking.clubs import NORTH, OLD, Clubs


def draw(club, name):
    """In Warlords, a duel in which neither picks is drawn."""
    duel = club.duel_of(name)
    while not club.duel(duel).ending:
        heard = club.wait(club.duel(duel).deadline - club.now)
    assert club.duel(duel).ending.winner is None, heard
    return heard


def test_a_drawn_knockout_duel_is_replayed_once_and_then_the_higher_seed_advances(club):
    club.begin(2, "warlords clock=1h")
    assert "replayed once" in draw(club, "p1")
    assert "@p1 wins tournament t1" in draw(club, "p1")
    assert len(club.bracket.rounds[0][0].duels) == 2


def test_a_draw_elsewhere_is_half_a_point_each(club):
    club.begin(2, "round robin")
    assert "Points: p1 0.5, p2 0.5" in club.say("maude", f"mod end {club.duel_of('p1')} draw")


@pytest.mark.parametrize(("terms", "then"), [("knockout", "goes to the higher seed"), ("swiss", "counts as a draw")])
def test_a_void_duel_is_replayed_once(club, terms, then):
    club.begin(2, terms)
    assert "duel 2" in club.say("maude", f"mod void {club.duel_of('p1')}")
    heard = club.say("maude", f"mod void {club.duel_of('p1')}")
    assert then in heard
    assert "@p1 wins tournament t1" in heard


def test_best_of_three_goes_to_two_wins_and_changes_seats(club):
    club.begin(2, "wolves best_of=3")
    assert club.awaited(club.duel_of("p1")) == ["p1"]
    assert "p1 1–0 p2" in club.lose("p2")
    assert club.awaited(club.duel_of("p1")) == ["p2"]
    assert "p1 1–1 p2" in club.lose("p1")
    assert "@p2 wins tournament t1" in club.lose("p1")


def test_a_tournament_duel_ignores_blocks_and_cannot_be_called_off(club):
    club.open(2)
    club.say("p1", "block @p2")
    club.say("p2", "away")
    assert "Cancel" not in club.say("maude", "tournament start").buttons
    duel = club.duel_of("p1")
    club.say("p2", "block @p1")
    for name in ("p1", "p2"):
        for command in ("decline", "cancel", f"decline {duel}", f"cancel {duel}"):
            assert "cannot be declined or cancelled" in club.refused(name, command)
    assert "The duel begins" in club.say("p2", "back")


def test_nobody_can_challenge_to_a_tournament_duel(club):
    assert "did not understand" in club.refused("p1", "challenge @p2 dragons tournament")


def test_withdrawing_from_a_running_duel_loses_it_and_the_match(club):
    club.begin(4, "bo3")
    heard = club.say("p1", "tournament leave")
    assert "p1 has withdrawn, so p4 goes through to the final" in heard
    assert "p1 1500 → 13" in heard
    assert "has withdrawn already" in club.refused("p1", "tournament leave")


def test_a_finalist_who_leaves_gives_the_other_the_tournament(club):
    club.begin(4)
    club.lose("p4")
    assert "knocked out" in club.refused("p4", "tournament leave")
    club.say("p1", "tournament leave")
    heard = club.lose("p2")
    assert "@p3 wins tournament t1" in heard
    assert "nobody was left to play" in heard


def test_a_disqualified_leader_cannot_win_on_points(club):
    club.begin(4, "round robin")
    club.lose("p3", "p4", "p4", "p3", "p4")
    assert "@p2 wins tournament t1" in club.say("maude", "tournament disqualify @p1")
    assert "\n4  p1 (out)" in club.show()


def test_when_all_leave_at_once_one_is_kept_to_win(club):
    club.begin(4)
    assert "wins tournament t1" in club.at_once((f"p{number}", "tournament leave") for number in range(1, 5))


def test_swiss_ends_early_rather_than_repeat_a_pairing(club):
    club.begin(4, "swiss rounds=3")
    club.say("p2", "tournament leave")
    club.say("p4", "tournament leave")
    assert "It ended after 1 round, since another would need a repeat pairing" in club.lose("p3")


def test_results_at_the_same_instant_do_not_contend_and_draw_one_next_round(club):
    club.begin(16)
    club.at_once((f"p{number}", "yield") for number in range(9, 16))
    assert (club.store.conflicts, club.tournament.round) == (0, 1)
    club.lose("p16")
    heard = club.at_once((f"p{number}", "yield") for number in range(5, 9))
    assert heard.text.count("the draw for") == 1
    assert len(club.open_duels()) == 2


def test_an_erased_entrant_forfeits_at_once_and_their_name_is_gone(club):
    club.open(3, "round robin")
    club.say("zebedee", "tournament join")
    club.say("maude", "tournament start")
    assert "has left the league, so p2 wins the match" in club.say("maude", "mod erase @zebedee confirm=yes")
    assert "zebedee" not in str(club.records())
    club.wait("30d")
    assert club.tournament.winner in (1, 2, 3)


def test_erasing_the_higher_seed_during_a_replay_does_not_send_them_through(club):
    club.begin(2)
    club.say("maude", f"mod void {club.say('maude', 'mod duels').duel}")
    heard = club.say("maude", "mod erase @p1 confirm=yes")
    assert "p2 wins tournament t1" in heard
    assert "replayed" not in heard


def test_a_banned_entrant_is_out_at_the_next_draw(club):
    club.begin(4)
    club.lose("p4")
    club.say("maude", "mod ban @p1")
    heard = club.lose("p3")
    assert "@p2 wins tournament t1!\nOut, as banned or gone from the league: p1." in heard


def test_a_tournament_whose_entrants_are_all_banned_still_ends(club):
    club.begin(2)
    club.say("maude", "mod ban @p1")
    club.say("maude", "mod ban @p2")
    assert "nobody left to win" in club.wait("4d")


def test_joining_another_league_cancels_a_tournament():
    clubs = Clubs()
    for name, command in [("maude", "create warlords"), ("p1", "join"), ("p2", "join"), ("maude", "start")]:
        clubs.say(name, f"tournament {command}", **NORTH)
    heard = clubs.join()
    assert "Tournament t1 is cancelled" in heard
    assert "is void" in heard
    assert "replayed" not in heard
    assert not clubs.wait("30d").text
    assert "It was cancelled" in clubs.say("p1", f"tournament show league={OLD}", **NORTH)
    assert not [key for _, key in clubs.store.due(clubs.now + 10**8) if OLD in key.partition]
