import pytest

from engine.text.words import DAY


@pytest.fixture
def won(camp):
    camp.mod('grant @bob warlords item="Red Hare" item="imperial seal" item=Spear item=Spear')
    return camp.beat("alice", "bob", "sparring wager=1")


def test_the_winner_takes_the_items_that_they_name(camp, won):
    assert "alice takes Spear and Red Hare from bob." in camp.say("alice", "warlords take spear, and red-hare")
    assert "Purse: 99 gold, imperial seal and Spear." in camp.sheet("bob")
    assert "Purse: 101 gold, Spear and Red Hare." in camp.sheet("alice")


def test_the_imperial_seal_is_never_taken(camp, won):
    assert "never taken" in camp.refused("alice", "warlords take the Imperial Seal")
    camp.say("alice", "warlords take all")
    assert "Purse: 99 gold and imperial seal." in camp.sheet("bob")


def test_each_item_has_a_button_that_works_once_and_only_for_the_winner(camp, won):
    assert camp.press("bob", won, "Take Red Hare").refused
    assert "alice takes Red Hare" in camp.press("alice", won, "Take Red Hare")
    assert "not on offer any more" in camp.press("alice", won, "Take Red Hare")
    assert "bob keeps the rest" in camp.press("alice", won, "Leave the rest")
    assert camp.press("alice", won, "Take all").refused


def test_items_are_taken_only_from_the_player_who_is_mentioned(camp, won):
    camp.refused("alice", "warlords take spear @carol")
    assert "alice takes Spear from bob." in camp.say("alice", "warlords take spear @bob")


def test_one_unknown_item_refuses_the_whole_command(camp, won):
    assert "Did you mean Red Hare?" in camp.refused("alice", "warlords take spear red har")


def test_the_choice_of_items_lapses_after_24_hours(camp, won):
    camp.wait(DAY - 1)
    camp.say("alice", "warlords take spear")
    assert "bob keeps the rest" in camp.wait(1)
    camp.refused("alice", "warlords take red hare")


def test_only_items_that_the_loser_had_and_still_has_can_be_taken(camp, won):
    camp.mod('take @bob warlords item="Red Hare"')
    camp.mod("grant @bob warlords item=Bow")
    assert "bob no longer has Red Hare." in camp.say("alice", "warlords take all")
    assert "Purse: 101 gold, Spear and Spear." in camp.sheet("alice")


def test_a_full_purse_takes_no_more(camp, won):
    for count in (10, 10, 9):
        camp.mod("grant @alice warlords" + " item=Arrow" * count)
    assert "room for 1 more" in camp.refused("alice", "warlords take all")
    camp.say("alice", "warlords take spear")


def test_the_imperial_seal_is_still_never_taken_once_its_name_is_redacted(camp):
    camp.mod('grant @bob warlords item="Imperial Seal"')
    camp.mod('redact "seal" confirm=yes')
    assert "you may take" not in camp.beat("alice", "bob", "quest")
