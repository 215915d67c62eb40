import re

import pytest


def engage(field, chance, extra=""):
    field.mod(f"rule warlords battle.encounter_chance={chance}")
    return field.mod(f"battle engage @alice @bob {extra}")


def test_the_leaders_meet_when_the_d100_that_is_shown_is_10_or_less(field):
    met = {}
    while not {10, 11} <= met.keys():
        heard = field.mod("battle engage @alice @bob")
        roll = int(re.search(r"a d100 of 10 or less, and it shows (\d+)", heard.public)[1])
        met[roll] = "They meet, in a duel of at most 5 rounds" in heard
        if met[roll]:
            field.mod(f"void {heard.duel}")
    assert met == {roll: roll <= 10 for roll in met}


@pytest.mark.parametrize(("player", "command"), [("alice", "block @bob"), ("bob", "block @alice"), ("bob", "away")])
def test_a_block_or_being_away_keeps_an_encounter_off(field, player, command):
    field.say(player, command, private=True)
    assert field.refused("maude", "mod battle engage @alice @bob").text.startswith(player)


def test_an_encounter_needs_no_consent_or_approval(field):
    field.mod("set approvals=on")
    duel = engage(field, 100).duel
    assert "cannot be declined" in field.refused("bob", "decline")
    assert "cannot be declined" in field.refused("alice", "cancel")
    assert f"waits for duel {duel}" in field.refused("carol", "challenge @alice warlords battle")
    field.say("alice", "ready")
    assert "The duel begins" in field.say("bob", "ready")


def test_an_encounter_that_lapses_frees_the_battle(field):
    engage(field, 100)
    field.wait("1d")
    field.say("carol", "challenge @alice warlords battle")


def test_leaders_who_cannot_duel_are_not_rolled_for(field):
    field.beat("carol", "bob", "sparring")
    assert "Bob is locked out" in field.refused("maude", "mod battle engage @alice @bob")


def test_a_decided_encounter_is_a_battle_duel(field):
    result = field.spare(engage(field, 100, "clock=1h").duel, "bob", "alice")
    assert "Alice's unit leaves the field" in result
    assert "Recruit" in result.buttons


@pytest.mark.parametrize("is_closed", [False, True])
def test_after_five_undecided_rounds_both_keep_their_lost_bp_until_the_battle_is_closed(field, is_closed):
    duel = engage(field, 100, "clock=1h").duel
    for _ in range(5):
        heard = field.round(duel)
    assert "Both keep their lost BP until Red Cliffs is closed." in heard
    left = field.bp(duel)
    assert max(left) < 80
    field.wait("30d")
    assert f"at most {left[1]} BP" in field.sheet("bob")
    if is_closed:
        field.mod("battle close winner=none")
    assert field.bp(field.begin("alice", "bob", "feud")) == ([80, 80] if is_closed else left)


def test_whoever_never_says_ready_for_an_encounter_pays_as_for_declining(field):
    engage(field, 100)
    field.say("bob", "ready")
    field.wait("1d")
    assert "Leads 950 troops" in field.sheet("alice")
    assert "Leads 1,000 troops" in field.sheet("bob")


def test_nothing_is_rolled_for_while_battle_duels_are_off(field):
    field.mod("rule warlords battle.encounter_chance=0")
    field.mod("set warlords kinds_off=battle")
    assert "switched battle duels off" in field.refused("maude", "mod battle engage @alice @bob")
