import re


def reverse(club, duel, verdict):
    preview = club.mod(f'reverse {duel} {verdict} "a mistake"')
    return club.mod(re.search(r"reverse \w+ confirm=\w+", preview.text)[0])


def test_a_reversal_undoes_the_spoils_and_an_execution_and_lets_the_other_player_choose(club):
    club.mod("grant @bob warlords item=Spear")
    duel = club.begin("alice", "bob", "feud")
    club.spare(duel, "alice", "bob")
    club.say("alice", "warlords take spear")
    club.say("alice", "warlords fate execute")
    reversal = reverse(club, duel, "@bob")
    assert "Purse: 200 gold and Spear." in club.sheet("bob")
    assert "1 win, 0 losses" in club.sheet("bob")
    assert "Bob captures Alice." in club.press("bob", reversal, "Capture")


def test_voiding_a_result_returns_the_wagers_and_ends_the_choice(club):
    duel = club.begin("alice", "bob", "sparring wager=30")
    club.spare(duel, "alice", "bob")
    reverse(club, duel, "void")
    club.refused("alice", "warlords fate release")
    assert (club.gold("alice", "bob"), club.obstacle("bob")) == ([100, 100], None)


def test_a_result_that_is_reversed_after_its_battle_has_closed_is_settled_at_once(field):
    duel = field.begin("alice", "bob", "battle")
    field.spare(duel, "alice", "bob")
    field.wait("2d")
    field.mod("battle close winner=none")
    reverse(field, duel, "@bob")
    assert (field.gold("alice", "bob"), field.obstacle("bob")) == ([0, 200], None)


def test_spoils_that_were_given_away_go_back_to_the_loser_and_are_listed(club):
    club.mod("grant @bob warlords item=Spear")
    club.mod("grant @carol warlords gold=1")
    duel = club.begin("alice", "bob", "feud")
    club.spare(duel, "alice", "bob")
    club.say("alice", "warlords take spear")
    club.say("alice", "warlords fate capture")
    club.say("alice", "give @carol warlords gold=150 item=Spear")
    reversal = reverse(club, duel, "void")
    assert "50 by alice" in reversal
    assert "parted with it: Spear" in reversal
    assert "Purse: 100 gold and Spear." in club.sheet("bob")
    assert (club.gold("alice"), club.obstacle("bob")) == ([0], None)
