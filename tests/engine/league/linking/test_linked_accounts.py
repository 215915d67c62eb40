import pytest

from tests.engine.league.linking.clubs import NORTH, Clubs, code_in


@pytest.fixture
def club():
    club = Clubs()
    club.say("alice", "create dragons Ash")
    return club


def test_two_accounts_keep_one_set_of_fighters_and_one_record(club):
    assert "now plays as alice" in club.link("alice", "alice2").to("alice2")
    assert "Ash" in club.say("alice2", "fighters")
    for account in ("alice", "alice2"):
        club.start(account, "bob")
        club.say("bob", "yield")
    (row,) = (row.split() for row in club.say("bob", "standings").text.splitlines() if "alice" in row)
    assert row[1] == "alice"
    assert "2-0-0-0" in row


def test_the_first_account_is_told(club):
    assert "account alice2 now plays as you" in club.link("alice", "alice2").to("alice")


def test_an_account_that_has_only_asked_things_can_be_linked_and_is_then_listed_once(club):
    club.say("alice2", "help")
    assert not club.link("alice", "alice2").refused
    assert club.say("alice", "players").text.count(" — ") == 1


def test_a_player_cannot_duel_their_other_account_for_a_result(club):
    club.link("alice", "alice2")
    assert "To duel yourself" in club.refused("alice", "challenge @alice2")


def test_a_code_is_no_use_to_the_account_that_asked_for_it(club):
    assert "yours already" in club.link("alice", "alice")


def test_a_code_is_no_use_in_a_league_that_is_not_linked(club):
    assert "from another league" in club.link("alice", "alice2", **NORTH)
    club.join()
    assert "now plays as alice" in club.link("alice", "alice2", **NORTH)


def test_an_account_with_a_fighter_is_refused_even_if_it_has_retired(club):
    club.say("alice2", "create dragons Soot")
    assert "never merged" in club.link("alice", "alice2")
    club.say("alice2", "retire Soot confirm=yes")
    assert "never merged" in club.link("alice", "alice2")


def test_an_account_cannot_give_its_opening_gold_away_and_then_be_linked(club):
    club.say("alice2", "give @alice warlords gold=100")
    assert "never merged" in club.link("alice", "alice2")


def test_a_player_has_at_most_six_accounts(club):
    assert [club.link("alice", f"alice{number}").refused for number in range(6)] == [False] * 5 + [True]


def test_accounts_that_are_linked_already_move_together(club):
    club.link("alice2", "alice3")
    stale = code_in(club.say("alice2", "link"))
    club.link("alice", "alice3")
    assert "Ash" in club.say("alice2", "fighters")
    assert "has since been linked" in club.refused("mallory", f"link {stale}", private=True)


def test_an_appointed_mod_stays_one(club):
    club.say("maude", "mod appoint @alice2 mod")
    club.link("alice", "alice2")
    assert "mod queue" in club.say("alice2", "mod help")
    assert "he was rude" in club.say("bob", "report he was rude", private=True).to("alice")


# Open duels


def test_the_new_account_plays_on_in_a_running_duel(club):
    duel = club.start("alice", "bob")
    club.link("alice", "alice2")
    assert [person.id for person in club.duel(duel).seats[0].people] == ["alice", "alice2"]
    assert "Dice seed:" in club.say("alice2", "yield")


def test_a_challenge_to_the_new_account_is_accepted_with_the_players_own_fighter(club):
    club.say("bob", "challenge @alice2")
    club.link("alice", "alice2")
    assert "already open" in club.refused("bob", "challenge @alice")
    assert "Ash" in club.say("alice2", "accept")


def test_a_challenge_between_the_two_accounts_must_be_declined_first(club):
    duel = club.say("alice", "challenge @alice2").duel
    assert f"decline {duel}" in club.link("alice", "alice2")
    club.say("alice2", "decline")
    assert not club.link("alice", "alice2").refused


def test_a_rematch_of_a_challenge_to_the_new_account_reaches_the_player(club):
    duel = club.say("bob", "challenge @alice2").duel
    club.say("alice2", "decline")
    club.link("alice", "alice2")
    assert club.say("bob", f"rematch {duel}").pings == {"alice"}


def test_a_secret_hand_goes_once_to_the_account_that_accepted(club):
    club.link("alice", "alice2")
    club.say("bob", "challenge @alice warlords")
    heard = club.say("alice2", "accept")
    assert sorted(shown.to for shown in heard.shown if "eyes only" in str(shown.message)) == ["alice2", "bob"]


# Penalties


@pytest.mark.parametrize(("penalty", "word"), [("ban {} cheating", "banned"), ("mute {} 2d", "muted")])
def test_a_penalised_account_cannot_be_linked(club, penalty, word):
    club.say("maude", f"mod {penalty.format('@alice2')}")
    heard = club.link("alice", "alice2")
    assert heard.refused
    assert word in heard


@pytest.mark.parametrize(("penalty", "word"), [("ban {} cheating", "banned"), ("mute {} 2d", "muted")])
def test_a_players_penalty_covers_the_account_that_they_add(club, penalty, word):
    club.say("maude", f"mod {penalty.format('@alice')}")
    club.link("alice", "alice2")
    assert word in club.refused("alice2", "challenge @bob")


@pytest.mark.parametrize("blocked", ["alice", "alice2"])
def test_a_block_on_either_account_holds_for_both_until_it_is_lifted(club, blocked):
    club.say("bob", "help")
    club.say(blocked, "help")
    club.say("bob", f"block @{blocked}", private=True)
    club.link("alice", "alice2")
    club.refused("alice", "challenge @bob")
    club.refused("alice2", "challenge @bob")
    club.say("bob", "unblock @alice2", private=True)
    assert club.say("alice", "challenge @bob").pings == {"bob"}


def test_the_new_accounts_own_blocks_come_with_it(club):
    club.say("bob", "help")
    club.say("alice2", "block @bob", private=True)
    club.link("alice", "alice2")
    club.refused("bob", "challenge @alice")


# Naming players


@pytest.mark.parametrize("spelling", ["room:alice", "Room:@alice", "room: alice", "room:alice,"])
def test_a_spelling_works_wherever_a_mention_does(club, spelling):
    assert "Ash" in club.say("bob", f"sheet {spelling}")
    assert club.say("bob", spelling).pings == {"alice"}
    assert "alice" in club.say("maude", f"mod appoint {spelling} mod")


def test_a_spelling_of_nobody_points_to_the_list(club):
    assert "no player “room:zed”" in club.refused("bob", "challenge room:zed")
    assert "/duel players" in club.refused("bob", "sheet player:zed")


def test_players_are_listed_a_page_at_a_time_with_a_button_for_each_rival(club):
    for number in range(11):
        club.say(f"bob{number:02}", "help")
    first = club.say("alice", "players")
    assert list(first.buttons) == [*(f"Challenge bob{number:02}" for number in range(9)), "Next page"]
    assert max(len(command.encode()) for command in first.buttons.values()) <= 64
    assert club.press("alice", club.press("alice", first, "Next page"), "Challenge bob10").pings == {"bob10"}
    assert "Nobody is listed on page 3" in club.say("alice", "players 3")


def test_what_an_account_did_before_it_was_linked_is_shown_under_its_player(club):
    club.say("maude", "mod appoint @alt mod")
    club.say("alt", "mod ban @carol")
    club.say("alt", "report carol is rude")
    club.say("bob", "block @alt")
    club.link("spare", "alt")
    club.link("alice", "spare")
    assert "alice banned carol" in club.say("maude", "mod log")
    assert "alice reports" in club.say("maude", "mod reports")
    assert "You have blocked alice." in club.say("bob", "block")


def test_an_account_leaves_a_tournament_before_it_is_linked(club):
    club.say("maude", "tournament create wolves")
    club.say("alice2", "tournament join")
    assert "tournament leave t1" in club.link("alice", "alice2")
    club.say("alice2", "tournament leave t1")
    assert not club.link("alice", "alice2").refused


@pytest.mark.parametrize(("on_holiday", "is_held"), [("alice", True), ("alice2", False)])
def test_a_challenge_that_comes_with_an_account_is_held_only_for_the_players_own_holiday(club, on_holiday, is_held):
    duel = club.say("bob", "challenge @alice2").duel
    club.say(on_holiday, "away 20d")
    club.link("alice", "alice2")
    club.wait("10d")
    assert (club.duel(duel).ending is None) == is_held


@pytest.mark.parametrize("fresh_start", ["link", "erasure"])
def test_a_disqualification_stays_with_its_account(club, fresh_start):
    club.say("maude", "tournament create")
    club.say("alice2", "tournament join")
    club.say("maude", "tournament disqualify @alice2")
    if fresh_start == "link":
        club.link("alice", "alice2")
    else:
        club.say("maude", "mod erase @alice2 confirm=yes")
    assert "disqualified" in club.send("alice2", "tournament join")
