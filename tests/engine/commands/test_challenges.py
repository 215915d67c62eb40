import pytest

from engine.text.words import DAY, MINUTE


def test_a_challenge_notifies_only_the_challenged_and_says_how_to_answer(club):
    heard = club.say("alice", "challenge @bob")
    assert heard.pings == {"bob"}
    assert f"/duel accept {heard.duel}" in heard
    assert list(heard.buttons) == ["Accept", "Decline", "Cancel"]


def test_players_without_fighters_are_lent_different_ready_made_ones(club):
    seats = club.duel(club.start("alice", "bob")).seats
    assert seats[0].sheet["name"] != seats[1].sheet["name"]
    assert "ready-made" in club.say("bob", "fighters")


@pytest.mark.parametrize(("name", "verb", "word"), [("bob", "decline", "declined"), ("alice", "cancel", "cancelled")])
def test_a_challenge_can_be_called_off_and_then_not_accepted(club, name, verb, word):
    duel = club.say("alice", "challenge @bob").duel
    assert word in club.say(name, verb).public
    assert "is over" in club.refused("bob", f"accept {duel}")
    assert "Nobody has finished" in club.say("bob", "standings")


@pytest.mark.parametrize(
    ("name", "verb"), [("alice", "accept"), ("alice", "decline"), ("bob", "cancel"), ("carol", "accept")]
)
def test_only_the_right_player_can_answer(club, name, verb):
    duel = club.say("alice", "challenge @bob").duel
    assert "only" in club.refused(name, f"{verb} {duel}").text.lower()


@pytest.mark.parametrize(("options", "patience"), [("", 3 * DAY), ("clock=2h", DAY)])
def test_an_unanswered_challenge_lapses_after_a_day_or_one_moves_clock(club, options, patience):
    club.say("alice", f"challenge @bob {options}")
    assert not club.wait(patience - 1).text
    assert "lapsed" in club.wait(1)
    assert "No challenge is waiting" in club.refused("bob", "accept")


def test_a_short_clock_starts_at_once_if_both_have_just_acted(club):
    club.say("alice", "challenge @bob clock=10m")
    club.wait(5 * MINUTE)
    assert "begins" in club.say("bob", "accept")


def test_a_short_clock_otherwise_asks_both_to_be_ready(club):
    club.say("alice", "challenge @bob clock=10m")
    club.wait(5 * MINUTE + 1)
    assert club.say("bob", "accept").pings == {"alice", "bob"}
    club.wait(5 * MINUTE + 1)
    assert "begins" not in club.say("alice", "ready")
    assert "begins" in club.say("bob", "ready")


def test_a_duel_that_nobody_is_ready_for_lapses_without_penalty(club):
    club.say("alice", "challenge @bob clock=10m")
    club.wait("1h")
    club.say("bob", "accept")
    assert not club.wait(DAY - 1).text
    assert "at no cost" in club.wait(1)
    assert "Nobody has finished" in club.say("bob", "standings")


def test_a_player_can_have_ten_open_challenges(club):
    for number in range(10):
        club.say("alice", f"challenge @p{number}")
    assert "10 open challenges" in club.refused("alice", "challenge @bob")


def test_the_same_challenge_is_not_issued_twice(club):
    duel = club.say("alice", "challenge @bob").duel
    assert f"already open, as {duel}" in club.refused("alice", "challenge @bob")


def test_with_several_challenges_the_bot_asks_which_unless_the_place_or_a_mention_says(club):
    first = club.say("alice", "challenge @bob").duel
    second = club.say("carol", "challenge @bob").duel
    third = club.say("dave", "challenge @bob", channel="annex").duel
    asked = club.refused("bob", "decline")
    assert first in asked
    assert second in asked
    assert third in club.say("bob", "decline", channel="annex")
    assert second in club.say("bob", "decline @carol")


def test_a_fighter_is_in_one_duel_at_a_time(club):
    waiting = club.say("carol", "challenge @bob").duel
    running = club.start("alice", "bob")
    assert f"still in duel {running}" in club.refused("bob", f"accept {waiting}")
    club.say("bob", "create dragons Spare")
    assert "Spare" in club.say("bob", f"accept {waiting}")


def test_two_of_a_players_fighters_duel_unrated(club):
    club.say("alice", "create dragons Ash")
    club.say("alice", "create dragons Reef tribe=seawing")
    duel = club.say("alice", "challenge as=ash vs=reef").duel
    assert "Dice seed:" in club.play_out(duel)
    assert "Nobody has finished" in club.say("alice", "standings")


def test_an_unrated_duel_stays_out_of_the_standings(club):
    club.start("alice", "bob", "rated=no")
    club.say("bob", "yield")
    assert "Nobody has finished" in club.say("alice", "standings")


def test_fighters_with_one_name_are_told_apart(club):
    for name in ("alice", "bob"):
        club.say(name, "create dragons Ash")
    club.say("alice", "challenge @bob")
    assert "Ash II" in club.say("bob", "accept")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("challenge", "Mention them"),
        ("challenge @bob @carol", "just one"),
        ("challenge @alice", "two of your fighters"),
        ("challenge @bob chess", "did not understand “chess”"),
        ("challenge @bob clok=1h", "Did you mean clock?"),
        ("challenge @bob clock=soon", "not a length of time"),
        ("challenge @bob clock=31d", "from 10 seconds to 30 days"),
        ("challenge @bob rated=maybe", "yes or no"),
        ("challenge @bob as=Nobody", "no fighter named"),
        (f'challenge @bob terms="{"x" * 4000}"', "at most 4,000"),
    ],
)
def test_a_bad_challenge_is_told_its_cause(club, typed, cause):
    assert cause in club.refused("alice", typed)


def test_a_challenge_must_be_made_where_others_can_see_it(club):
    club.say("alice", "help")
    assert "not in private" in club.refused("alice", "challenge @bob", private=True)


@pytest.mark.parametrize("clock", ["2 hours", "2 HRS", "120 min"])
def test_a_clock_can_have_a_space_before_its_unit(club, clock):
    assert "2 hours a move" in club.say("alice", f"challenge @bob clock={clock} dragons")


def test_a_name_without_its_at_sign_is_asked_for_as_a_mention(club):
    assert "Mention them, with an @" in club.refused("alice", "challenge bob")


@pytest.mark.parametrize("answer", ["accept", "decline"])
def test_role_play_in_a_challenge_and_its_answer_is_posted(club, answer):
    assert "alice: “Face me!”" in club.say("alice", 'challenge @bob "Face me!"').public
    assert "bob: “We shall see.”" in club.say("bob", f'{answer} "We shall see."').public
