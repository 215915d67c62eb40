import re


def reverse(camp, duel, verdict):
    preview = camp.mod(f'reverse {duel} {verdict} "a mistake"')
    return camp.mod(re.search(r"reverse \w+ confirm=\w+", preview.text)[0])


def test_a_reversal_undoes_the_spoils_and_an_execution_and_lets_the_other_player_choose(camp):
    camp.mod("grant @bob warlords item=Spear")
    duel = camp.begin("alice", "bob", "feud")
    camp.spare(duel, "alice", "bob")
    camp.say("alice", "warlords take spear")
    camp.say("alice", "warlords fate execute")
    reversal = reverse(camp, duel, "@bob")
    assert "Purse: 200 gold and Spear." in camp.sheet("bob")
    assert "1 win, 0 losses" in camp.sheet("bob")
    assert "Bob captures Alice." in camp.press("bob", reversal, "Capture")


def test_voiding_a_result_returns_the_wagers_and_ends_the_choice(camp):
    duel = camp.begin("alice", "bob", "sparring wager=30")
    camp.spare(duel, "alice", "bob")
    reverse(camp, duel, "void")
    camp.refused("alice", "warlords fate release")
    assert (camp.gold("alice", "bob"), camp.obstacle("bob")) == ([100, 100], None)


def test_a_result_that_is_reversed_after_its_battle_has_closed_is_settled_at_once(field):
    duel = field.begin("alice", "bob", "battle")
    field.spare(duel, "alice", "bob")
    field.wait("2d")
    field.mod("battle close winner=none")
    reverse(field, duel, "@bob")
    assert (field.gold("alice", "bob"), field.obstacle("bob")) == ([0, 200], None)
