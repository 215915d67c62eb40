import pytest

from engine.bouts.verification import verify
from engine.rules.registry import GAMES
from engine.text.words import HOUR
from tests.engine.league.tournaments.club import TournamentClub
from tests.support.club import Club
from tests.support.game_files import SCARS, TAPS, with_moves


@pytest.fixture
def club():
    return Club()


@pytest.mark.parametrize("game", GAMES)
def test_an_agreed_draw_counts_as_a_draw_and_its_record_verifies(club, game):
    duel = club.start("alice", "bob", f"{game} friendly")
    offered = club.say("alice", "offer draw")
    assert offered.pings == {"bob"}
    assert club.press("alice", offered, "Accept the draw").refused
    assert club.press("carol", offered, "Accept the draw").refused
    assert club.press("bob", offered, "Accept the draw").pings == {"alice", "bob"}
    assert (club.duel(duel).winners, club.duel(duel).has_result) == ([], True)
    assert club.say("bob", f"standings {game}").text.count("0-0-1-0") == 2 * club.duel(duel).rated
    assert verify(club.say("bob", f"log {duel}").files[0].text).record.ruling.reason == "agreed"


def test_an_offer_lapses_with_the_next_move_and_can_be_made_once_a_turn_and_three_times_in_all(club):
    duel = club.start("alice", "bob")
    for _ in range(3):
        club.say("alice", "offer draw")
        club.say("bob", "decline draw")
        club.refused("alice", "offer draw")
        club.move(duel)
    club.refused("alice", "offer draw")
    club.say("bob", f"offer {duel} draw")
    club.move(duel)
    club.refused("alice", "offer accept")


def test_a_group_needs_everyone_who_still_stands_and_places_the_rest_below(club):
    club.install("taps", f"max_fighters = 4\n{TAPS}")
    duel = club.start_group("alice", ["bob", "carol", "dave"], "taps")
    club.say("dave", "yield")
    club.refused("dave", "offer draw")
    assert club.say("alice", "offer draw").pings == {"bob", "carol"}
    club.say("bob", "accept the draw")
    assert not club.duel(duel).ending
    club.say("carol", "offer draw")
    assert club.duel(duel).places == [1, 1, 1, 4]
    verify(club.say("bob", f"log {duel}").files[0].text)


@pytest.mark.parametrize("kind", ["dragons death", "dragons mute", "warlords feud", "scars wager"])
def test_a_draw_is_no_way_out_of_the_stakes(club, kind):
    club.install("scars", SCARS)
    club.say("maude", "mod set approvals=off")
    for name in ("alice", "bob"):
        club.say(name, f"create {kind.split()[0]} {name}y {'war=80' if 'feud' in kind else ''}")
    duel = club.say("alice", f"challenge @bob {kind}").duel
    club.send("bob", "accept")
    assert club.duel(duel).is_running
    assert "stakes" in club.refused("alice", "offer draw")


@pytest.mark.parametrize(("form", "can_stand"), [("knockout", False), ("swiss", True)])
def test_a_tournament_takes_a_draw_unless_it_needs_a_winner(form, can_stand):
    club = TournamentClub()
    club.begin(2, f"wolves {form}")
    assert club.send("p1", "offer draw").refused != can_stand
    assert ("half a point" in club.send("p2", "offer accept")) == can_stand


def test_a_story_is_not_taken_for_an_agreement(club):
    duel = club.start("alice", "bob")
    club.say("alice", "offer draw")
    club.refused("bob", "offer accept nothing from her")
    assert club.duel(duel).is_running


def test_a_files_moves_keep_their_names_and_its_players_can_still_agree(club):
    club.install("many", with_moves(["offer", "draw"], turns="alternate"))
    duel = club.start("alice", "bob", "many")
    club.say("alice", "offer @bob")
    club.say("bob", "draw")
    assert club.duel(duel).steps == 2
    club.press("bob", club.say("alice", "many offer draw"), "Accept the draw")
    assert club.duel(duel).ending.reason == "agreed"


def test_time_is_given_only_to_an_opponent_and_within_bounds(club):
    duel = club.start("alice", "bob", "wolves")
    deadline = club.duel(duel).deadline
    club.refused("alice", "offer time 1h")
    club.refused("bob", "offer time 8d")
    club.refused("bob", "offer time 0s")
    for _ in range(5):
        assert club.say("bob", f"offer time 2h {duel}").pings == {"alice"}
    club.refused("bob", "offer time 2h")
    club.wait(deadline + 10 * HOUR - 1 - club.now)
    assert club.duel(duel).is_running
    club.wait(1)
    assert club.duel(duel).winners == [1]


def test_nothing_is_offered_to_the_bot(club):
    club.say("alice", "solo")
    club.refused("alice", "offer draw")


@pytest.mark.parametrize("answer", ["accept", "decline"])
def test_a_bare_answer_to_a_draw_is_shown_the_command_that_gives_it(club, answer):
    duel = club.start("alice", "bob")
    club.say("alice", "offer draw")
    assert f"/duel offer {answer} {duel}" in club.refused("bob", answer)


@pytest.mark.parametrize("typed", ["give @bob more time", "give time 2d"])
def test_giving_time_is_shown_the_command_that_does_it(club, typed):
    club.start("alice", "bob")
    assert "/duel offer time" in club.refused("alice", typed)


def test_an_agreed_draw_moves_no_rating_until_it_is_reversed_to_a_win(club):
    club.say("bob", f"yield {club.start('alice', 'bob')}")
    duel = club.start("alice", "bob")
    club.say("alice", "offer draw")
    club.say("bob", "offer accept")
    assert "1662?   1-0-1-0" in club.say("bob", "standings")
    club.say("maude", f'mod reverse {duel} @alice "a slip"')
    club.say("maude", f"mod reverse {duel} confirm=yes")
    assert "1720?   2-0-0-0" in club.say("bob", "standings")
