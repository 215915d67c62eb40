import pytest

from engine.text.words import DAY


@pytest.fixture
def won(club):
    club.mod('grant @bob warlords item="Red Hare" item="imperial seal" item=Spear item=Spear')
    return club.beat("alice", "bob", "sparring wager=1")


def test_the_winner_takes_the_items_that_they_name(club, won):
    assert "alice takes Spear and Red Hare from bob." in club.say("alice", "warlords take spear, and red-hare")
    assert "Purse: 99 gold, imperial seal and Spear." in club.sheet("bob")
    assert "Purse: 101 gold, Spear and Red Hare." in club.sheet("alice")


def test_the_imperial_seal_is_never_taken(club, won):
    assert "never taken" in club.refused("alice", "warlords take the Imperial Seal")
    club.say("alice", "warlords take all")
    assert "Purse: 99 gold and imperial seal." in club.sheet("bob")


def test_each_item_has_a_button_that_works_once_and_only_for_the_winner(club, won):
    assert club.press("bob", won, "Take Red Hare").refused
    assert "alice takes Red Hare" in club.press("alice", won, "Take Red Hare")
    assert "not on offer any more" in club.press("alice", won, "Take Red Hare")
    assert "bob keeps the rest" in club.press("alice", won, "Leave the rest")
    assert club.press("alice", won, "Take all").refused


def test_items_are_taken_only_from_the_player_who_is_mentioned(club, won):
    club.refused("alice", "warlords take spear @carol")
    assert "alice takes Spear from bob." in club.say("alice", "warlords take spear @bob")


def test_one_unknown_item_refuses_the_whole_command(club, won):
    assert "Did you mean Red Hare?" in club.refused("alice", "warlords take spear red har")


def test_the_choice_of_items_lapses_after_24_hours(club, won):
    club.wait(DAY - 1)
    club.say("alice", "warlords take spear")
    assert "bob keeps the rest" in club.wait(1)
    club.refused("alice", "warlords take red hare")


def test_only_items_that_the_loser_had_and_still_has_can_be_taken(club, won):
    club.mod('take @bob warlords item="Red Hare"')
    club.mod("grant @bob warlords item=Bow")
    assert "bob no longer has Red Hare." in club.say("alice", "warlords take all")
    assert "Purse: 101 gold, Spear and Spear." in club.sheet("alice")


def test_a_full_purse_takes_no_more(club, won):
    for count in (10, 10, 9):
        club.mod("grant @alice warlords" + " item=Arrow" * count)
    assert "room for 1 more" in club.refused("alice", "warlords take all")
    club.say("alice", "warlords take spear")


def test_the_imperial_seal_is_still_never_taken_once_its_name_is_redacted(club):
    club.mod('grant @bob warlords item="Imperial Seal"')
    club.mod('redact "seal" confirm=yes')
    assert "you may take" not in club.beat("alice", "bob", "quest")
