import pytest

from tests.support.club import Club


@pytest.fixture
def club():
    return Club()


def test_a_new_wolfs_player_is_told_of_points_left_unused(club):
    assert "leaves 5 of its 30 points unused" in club.say("bob", "create wolves A strength=10 agility=10 defense=5")
    assert "unused" not in club.say("bob", "create wolves B strength=10 agility=10")


@pytest.mark.parametrize("name", ["Wolf 7", "Major Tom", "Large Strength"])
def test_a_wolfs_name_can_hold_a_number_or_a_commands_own_word(club, name):
    club.say("carol", f"create wolves {name} rank=pup")
    assert "at 5 of 10" in club.say("maude", f"mod injure @carol {name} scrape")
    assert "at 10 of 10" in club.say("maude", f"wolves heal @carol {name}")
    club.say("maude", f"mod ceremony @carol {name}")
    assert "now has agility 4" in club.say("carol", f"wolves trade {name} agility")


@pytest.mark.parametrize("typed", ["3", "3hp", "3 HP", "Reef for 3 hp.", "+3"])
def test_herbs_are_measured_as_people_type_it(club, typed):
    club.say("bob", "create wolves Reef")
    club.say("maude", "mod injure @bob scrape")
    assert "for 3 HP" in club.say("maude", f"wolves heal @bob {typed}")


def test_a_ceremony_takes_a_bare_size(club):
    club.say("carol", "create wolves Fern rank=apprentice")
    assert "large adult" in club.say("maude", "mod ceremony @carol large")


@pytest.mark.parametrize(
    ("typed", "advice"), [("defence", "Did you mean defense?"), ("strength agility", "agility=2 defense=1")]
)
def test_a_mistyped_trade_is_shown_the_way(club, typed, advice):
    club.say("alice", "create wolves Ash")
    assert advice in club.refused("alice", f"wolves trade {typed}")
