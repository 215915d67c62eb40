import pytest

from tests.engine.games.zoids.league.pilots import lose, ranks, team_up
from tests.support.club import Club


@pytest.fixture
def club():
    club = Club()
    team_up(club, "Blitz Team", "alice", "bob")
    team_up(club, "Tigers", "carol")
    club.say("dave", "help")
    return club


def test_three_tables_rank_wins_losses_and_teams(club):
    for loser, winner in [("alice", "carol"), ("bob", "carol"), ("dave", "carol"), ("alice", "dave")]:
        lose(club, loser, winner)
        club.wait("2h")
    assert ranks(club, "winning") == ["1 carol 3", "2 dave 1"]
    assert "has won 1 and lost 1" in club.say("alice", "sheet @dave")
    assert ranks(club, "losing")[0] == "1 alice 2"
    assert ranks(club, "team") == ["1 Tigers 3 0", "2 Blitz Team 0 3"]
    assert ranks(club, "") == [*ranks(club, "winning"), *ranks(club, "losing"), *ranks(club, "team")]


def test_a_stray_mention_stops_a_change_and_not_a_question(club):
    assert "0 won, 0 lost" in club.say("dave", "zoids team Tigers @bob")
    assert "fits it to one Zoid" in club.say("alice", "zoids shop @bob")
    assert "nothing has changed" in club.refused("dave", "zoids found Sharks @bob")
    assert "nothing has changed" in club.refused("maude", "mod disband Tigers @bob")


def test_a_long_table_is_paged(club):
    for number in range(9):
        team_up(club, f"Team {number}", f"pilot{number}")
    assert "\n11 " in club.press("alice", club.say("alice", "zoids ranks teams"), "Next page")


def test_a_battle_between_teammates_counts_for_them_and_not_for_their_team(club):
    lose(club, "bob", "alice")
    assert ranks(club, "winning") == ["1 alice 1"]
    assert "0 won, 0 lost" in club.say("alice", "zoids team")


def test_leaving_and_founding_anew_do_not_shed_a_loss(club):
    club.start("alice", "carol", "zoids")
    assert "no pilot left" in club.say("carol", "zoids leave").public
    club.say("carol", "yield")
    assert ranks(club, "team") == ["1 Blitz Team 1 0"]
    club.say("carol", "zoids found TIGERS")
    assert "0 won, 1 lost" in club.say("dave", "zoids team @carol")


def test_an_invitation_is_taken_up_by_its_button_and_only_by_its_guest(club):
    invitation = club.say("alice", "zoids invite @dave")
    assert invitation.pings == {"dave"}
    assert "has not invited you" in club.press("erin", invitation, "Join")
    assert "dave joins Blitz Team" in club.press("dave", invitation, "Join").public


def test_a_captain_can_drop_a_pilot_or_an_invitation(club):
    club.say("alice", "zoids invite @dave")
    for pilot in ("bob", "dave"):
        club.say("alice", f"zoids drop @{pilot}")
        assert "has not invited you" in club.refused(pilot, "zoids join blitz team")


def test_the_longest_serving_pilot_follows_a_captain_who_leaves(club):
    assert "bob is its captain" in club.say("alice", "zoids leave").public
    club.say("bob", "zoids invite @dave")


def test_a_full_team_takes_nobody_more(club):
    club.say("alice", "zoids invite @dave")
    club.say("maude", "mod rule zoids team_size=2")
    assert "is full" in club.refused("dave", "zoids join blitz team")


@pytest.mark.parametrize(
    ("pilot", "command", "cause"),
    [
        ("dave", "found blitz-team", "already a team"),
        ("dave", "found", "Name the team"),
        ("dave", "found " + "x" * 41, "at most 40"),
        ("dave", "join Lions", "no such team"),
        ("dave", "leave", "in no team"),
        ("bob", "found Lions", "one team"),
        ("bob", "invite @dave", "Only the captain"),
        ("bob", "drop @alice", "Only the captain"),
        ("alice", "invite @bob", "already in"),
        ("alice", "drop @carol", "not in Blitz Team"),
    ],
)
def test_what_teams_refuse(club, pilot, command, cause):
    assert cause in club.refused(pilot, f"zoids {command}")


def test_a_mod_disbands_a_team_even_during_its_battle_without_repeating_its_name(club):
    club.start("alice", "carol", "zoids")
    assert "Blitz" not in club.say("maude", "mod disband blitz team")
    club.say("alice", "yield")
    assert ranks(club, "team") == ["1 Tigers 1 0"]
    assert "in no team" in club.say("alice", "sheet")


def test_an_erased_captain_leaves_the_team_to_the_next_pilot(club):
    club.say("maude", "mod erase @alice confirm=yes")
    assert "captain first: bob." in club.say("bob", "zoids team")
    club.say("bob", "zoids invite @dave")


def test_nobody_is_invited_by_a_captain_whom_they_have_blocked(club):
    club.say("dave", "block @alice", private=True)
    assert "cannot be invited" in club.refused("alice", "zoids invite @dave")


def test_a_captain_who_comes_back_after_an_erasure_is_still_blocked(club):
    club.say("dave", "block @carol", private=True)
    club.say("maude", "mod erase @carol confirm=yes")
    club.say("carol", "zoids found Lions")
    assert "cannot be invited" in club.refused("carol", "zoids invite @dave")


def test_a_team_that_is_founded_anew_has_none_of_an_erased_captains_invitations(club):
    club.say("carol", "zoids invite @dave")
    club.say("maude", "mod erase @carol confirm=yes")
    club.say("erin", "zoids found Tigers")
    assert "has not invited you" in club.refused("dave", "zoids join Tigers")


def test_a_team_leaves_the_ranks_with_its_last_pilot_though_another_was_erased(club):
    club.say("maude", "mod erase @alice confirm=yes")
    club.say("bob", "zoids leave")
    assert ranks(club, "team") == ["1 Tigers 0 0"]
