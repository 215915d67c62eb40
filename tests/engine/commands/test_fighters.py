import pytest


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Ash of the North tribe=icewing", "Ash of the North"),
        ('"Ash Wing" tribe=icewing', "Ash Wing"),
        ("Ash “the Red” - III Tribe = Ice Wing", "Ash “the Red” - III"),
        ("(.*) tribe=icewing", "(.*)"),
        ("@bob tribe=icewing", "@bob"),
        ("d4rk wolves tribe=icewing", "d4rk wolves"),
        ("Ash\u202e\u0000 tribe=icewing", "Ash"),
    ],
)
def test_the_name_runs_to_the_first_option(club, typed, name):
    heard = club.say("alice", f"create dragons {typed}")
    assert heard.text.startswith(f"{name} is now your Dragons fighter")
    assert "IceWing" in club.say("alice", "sheet")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("create", "Name a game and a fighter"),
        ("create dragons", "Name a game and a fighter"),
        ("create Ash", "Name a game and a fighter"),
        (f"create dragons {'x' * 41}", "at most 40"),
        ("create dragons Ash tribe=skywig", "Did you mean skywing?"),
        ("create dragons Ash leader=yes", "no option “leader”"),
        ("create dragons Ash health=500", "no option “health”"),
    ],
)
def test_a_bad_fighter_is_told_its_cause(club, typed, cause):
    assert cause in club.refused("alice", typed)


def test_a_player_cannot_have_two_fighters_of_one_name_or_more_than_the_cap(club):
    for number in range(5):
        club.say("alice", f"create dragons Ash {number}")
    assert "already has" in club.refused("alice", "create dragons ASH-0")
    assert "allows 5" in club.refused("alice", "create dragons Reef")


def test_the_newest_fighter_is_in_use_until_another_is_chosen(club):
    club.say("alice", "create dragons Ash")
    club.say("alice", "create dragons Reef")
    assert "as Reef" in club.say("alice", "challenge @bob")
    club.say("alice", "use ash")
    assert "as Ash" in club.say("alice", "challenge @carol")


def test_a_name_that_two_games_share_needs_its_game(club):
    club.say("alice", "create dragons Ash")
    club.say("alice", "create wolves Ash")
    assert "Name the game too" in club.refused("alice", "use Ash")
    assert "Wolves" in club.say("alice", "use wolves Ash")


def test_anyone_can_see_a_players_sheet(club):
    club.say("alice", "create dragons Ash tribe=seawing")
    assert "SeaWing" in club.say("bob", "sheet @alice")
    assert "has not played" in club.refused("bob", "sheet @carol")


def test_retiring_asks_first_and_the_reply_says_how_to_confirm(club):
    club.say("alice", "create dragons Ash")
    asked = club.say("alice", "retire")
    assert "Ash" in club.say("alice", "fighters")
    assert "has retired" in club.press("alice", asked, "Yes, retire")
    assert "has no fighter" in club.refused("alice", "fighters")


def test_a_fighter_cannot_retire_out_of_a_duel(club):
    club.say("alice", "create dragons Ash")
    duel = club.start("alice", "bob")
    assert f"during duel {duel}" in club.refused("alice", "retire Ash confirm=yes")


def test_a_mute_shows_on_the_sheet_of_a_player_who_has_no_fighter_left(club):
    club.say("alice", "help")
    club.say("maude", "mod mute @alice 7d")
    assert "is muted until" in club.say("bob", "sheet @alice")


def test_a_near_miss_at_the_game_gets_a_suggestion(club):
    assert "Did you mean dragons?" in club.refused("alice", "create dragon Ember")
