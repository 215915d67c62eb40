import pytest

from tests.engine.commands.mod.steps import tallies


def test_a_mod_ends_a_duel_for_either_side_or_as_a_draw(club):
    for verdict in ("@alice", "for @bob", "winner=BOB", "draw"):
        club.say("maude", f"mod end {club.start('alice', 'bob')} {verdict}")
    assert tallies(club) == {"bob": (2, 1, 1), "alice": (1, 2, 1)}


def test_a_ruling_is_announced_with_its_reason_and_the_seed(club):
    duel = club.start("alice", "bob")
    heard = club.say("maude", f'mod end {duel} @alice "bob left the forum"')
    assert f"maude ended duel {duel}: alice wins" in heard.public
    assert heard.public.count("bob left the forum") == 1
    assert club.duel(duel).seed in heard.public
    assert "Awarded to alice. A mod's ruling: “bob left the forum”" in club.say("bob", f"status {duel}")
    assert "already over" in club.refused("maude", f"mod void {duel}")


def test_a_void_counts_for_nothing_and_returns_the_fee(club):
    duel = club.start("alice", "bob", "angels")
    assert "Purse: 450 gold" in club.say("alice", "sheet")
    club.say("maude", f"mod void {duel}")
    assert "Purse: 500 gold" in club.say("alice", "sheet")
    assert tallies(club, "angels") == {}


def test_a_duel_that_has_not_started_can_be_voided_but_not_won(club):
    duel = club.say("alice", "challenge @bob").duel
    assert "nobody can win it yet" in club.refused("maude", f"mod end {duel} @alice")
    assert "void" in club.say("maude", f"mod void {duel}").public


def test_only_one_of_its_players_can_win_a_duel(club):
    duel = club.start("alice", "bob")
    assert "carol is not in duel" in club.refused("maude", f"mod end {duel} @carol")
    assert "Say how it ends" in club.refused("maude", f"mod end {duel}")


def test_between_one_players_fighters_the_winner_is_named(club):
    for name in ("Ash", "Birch"):
        club.say("alice", f"create dragons {name}")
    duel = club.say("alice", "challenge as=Ash vs=Birch").duel
    assert "both sides" in club.refused("maude", f"mod end {duel} @alice")
    assert "alice wins with Birch" in club.say("maude", f"mod end {duel} winner=birch")


@pytest.mark.parametrize("ruling", ["end {} @maude", "void {}", "extend {} 1h", "pause {}"])
def test_a_mod_who_rules_on_their_own_duel_is_shown_as_such(club, ruling):
    own, other = club.start("maude", "bob"), club.start("carol", "dave")
    assert "on their own duel" in club.say("maude", f"mod {ruling.format(own)}").public
    assert "on their own duel" in club.say("maude", "mod log")
    assert "their own duel" not in club.say("maude", f"mod {ruling.format(other).replace('maude', 'dave')}")


def test_a_mod_in_another_channel_is_answered(club):
    duel = club.start("alice", "bob")
    assert "posted where the duel is played" in club.say("maude", f"mod void {duel}", channel="staff").to("maude")
