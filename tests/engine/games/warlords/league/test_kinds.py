import pytest

from tests.support.club import Club


def test_newcomers_play_a_friendly_at_once_and_nothing_comes_of_it():
    club = Club()
    duel = club.start("alice", "bob", "warlords")
    club.say("bob", "yield")
    assert "Release" not in club.say("alice", "spare").buttons
    assert club.duel(duel).kind == "friendly"
    sheet = club.say("bob", "sheet")
    assert "Purse: 100 gold." in sheet
    assert "tally" not in sheet
    assert club.duel(club.start("bob", "alice", "warlords")).phase == "running"


@pytest.mark.parametrize("kind", ["sparring", "quest", "feud", "battle"])
def test_every_duel_but_a_friendly_waits_for_consent_and_then_for_a_mod(field, kind):
    field.mod("set approvals=on")
    duel = field.say("alice", f"challenge @bob warlords {kind}").duel
    field.refused("maude", f"mod approve {duel}")
    assert f"mod approve {duel}" in field.say("bob", "accept")
    assert field.duel(duel).phase == "awaiting approval"
    assert "The duel begins" in field.mod(f"approve {duel}")


@pytest.mark.parametrize(
    ("terms", "stated"),
    [
        ("sparring wager=20", ["the wager of 20 gold", "locked out for 2 days"]),
        ("quest", ["all the loser's gold", "but the Imperial Seal"]),
        ("feud", ["capture or execute", "locked out for 5 days"]),
        ("battle", ["loses 10% of its troops", "Declining costs 5%", "capture or execute"]),
    ],
)
def test_the_stakes_are_stated_before_anyone_accepts(field, terms, stated):
    heard = field.say("alice", f"challenge @bob warlords {terms}")
    assert [words for words in stated if words not in heard.public] == []


def test_a_duel_cannot_be_paused(club):
    assert "paus" in club.refused("maude", f"mod pause {club.begin('alice', 'bob', 'friendly')}")


@pytest.mark.parametrize(
    ("numbers", "waits"), [("war=100 weapon=10", False), ("war=101", True), ("war=80 weapon=11", True)]
)
def test_an_officer_beyond_the_budget_waits_for_a_mod(club, numbers, waits):
    assert ("once a mod approves" in club.say("dave", f"create warlords Lu Bu {numbers}")) == waits


def test_a_running_duel_keeps_the_stakes_that_it_started_with(club):
    duel = club.begin("alice", "bob", "feud")
    club.mod("rule warlords lock_out_days.feud=30")
    club.spare(duel, "alice", "bob")
    club.say("alice", "warlords fate release")
    assert club.is_locked_out_for("bob", 5 * 86_400)


def tournament_duel(club, *names):
    club.say("maude", "tournament create warlords")
    for name in names:
        club.say(name, "tournament join t1")
    duel = club.say("maude", "tournament start t1").duel
    for name in names:
        club.say(name, f"ready {duel}")
    return duel


def test_a_tournament_duel_is_at_full_bp_and_its_loss_costs_nothing(club):
    earlier = club.begin("alice", "bob", "sparring wager=1")
    club.wound_both(earlier)
    club.spare(earlier, "alice", "bob")
    duel = tournament_duel(club, "alice", "carol")
    assert club.bp(duel) == [80, 80]
    club.wound_both(duel)
    club.spare(duel, "carol", "alice")
    assert "1 win, 0 losses" in club.sheet("alice")
    assert "1 win, 0 losses" in club.sheet("carol")
    assert "starts any duel" not in club.sheet("carol")
    assert (club.gold("alice", "carol"), club.obstacle("alice")) == ([101, 100], None)
