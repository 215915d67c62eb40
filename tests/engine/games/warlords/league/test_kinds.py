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


def test_a_duel_cannot_be_paused(camp):
    assert "paus" in camp.refused("maude", f"mod pause {camp.begin('alice', 'bob', 'friendly')}")


@pytest.mark.parametrize(
    ("numbers", "waits"), [("war=100 weapon=10", False), ("war=101", True), ("war=80 weapon=11", True)]
)
def test_an_officer_beyond_the_budget_waits_for_a_mod(camp, numbers, waits):
    assert ("once a mod approves" in camp.say("dave", f"create warlords Lu Bu {numbers}")) == waits


def test_a_running_duel_keeps_the_stakes_that_it_started_with(camp):
    duel = camp.begin("alice", "bob", "feud")
    camp.mod("rule warlords lock_out_days.feud=30")
    camp.spare(duel, "alice", "bob")
    camp.say("alice", "warlords fate release")
    assert camp.is_locked_out_for("bob", 5 * 86_400)


def tournament_duel(camp, *names):
    camp.say("maude", "tournament create warlords")
    for name in names:
        camp.say(name, "tournament join t1")
    duel = camp.say("maude", "tournament start t1").duel
    for name in names:
        camp.say(name, f"ready {duel}")
    return duel


def test_a_tournament_duel_is_at_full_bp_and_its_loss_costs_nothing(camp):
    earlier = camp.begin("alice", "bob", "sparring wager=1")
    camp.wound_both(earlier)
    camp.spare(earlier, "alice", "bob")
    duel = tournament_duel(camp, "alice", "carol")
    assert camp.bp(duel) == [80, 80]
    camp.wound_both(duel)
    camp.spare(duel, "carol", "alice")
    assert "1 win, 0 losses" in camp.sheet("alice")
    assert "1 win, 0 losses" in camp.sheet("carol")
    assert "starts any duel" not in camp.sheet("carol")
    assert (camp.gold("alice", "carol"), camp.obstacle("alice")) == ([101, 100], None)
