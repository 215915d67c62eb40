"""Weapons and horses from a purse, drink, and whom a captivity holds."""

import pytest

from tests.engine.games.warlords.league.club import WarlordsClub

HALBERD = "Crescent Halberd +8"


@pytest.fixture
def club():
    club = WarlordsClub()
    club.mod(f'grant @bob warlords item="{HALBERD}" item="Dagger +1" item="Snowfoot (horse)" item=Scroll')
    return club


def arms_of(club, player, terms=""):
    """The weapon and the horse that they bring to a duel."""
    duel = club.begin(player, "carol", terms)
    officer = club.live(duel).game.fighters[0]
    club.mod(f"void {duel}")
    return officer.weapon, officer.horse


def test_an_officer_wields_one_weapon_and_one_horse_until_they_are_put_away(club):
    assert arms_of(club, "bob") == (0, False)
    club.say("bob", "warlords wield halberd")
    club.say("bob", "warlords wield Snowfoot")
    assert arms_of(club, "bob") == (8, True)
    assert "weapon +8, a named horse" in club.sheet("bob")
    club.say("bob", 'warlords wield "Dagger +1"')
    assert arms_of(club, "bob") == (1, True)
    club.say("bob", "warlords wield nothing")
    assert arms_of(club, "bob") == (0, False)


@pytest.mark.parametrize("item", ["Scroll", "Spear", "", "er"])
def test_only_one_weapon_or_horse_of_your_own_can_be_wielded(club, item):
    club.refused("bob", f"warlords wield {item}")
    club.refused("alice", "warlords wield halberd")


@pytest.mark.parametrize(("sender", "command"), [("bob", "give @alice"), ("maude", "mod take @bob warlords")])
def test_a_weapon_stops_counting_when_it_leaves_the_purse(club, sender, command):
    club.say("bob", "warlords wield halberd")
    club.say(sender, f'{command} item="{HALBERD}"')
    assert arms_of(club, "bob") == (0, False)


def test_a_wielded_weapon_goes_with_the_spoils_and_comes_back_with_a_reversal(club):
    club.say("bob", "warlords wield halberd")
    duel = club.begin("alice", "bob", "sparring")
    club.spare(duel, "alice", "bob")
    club.say("alice", "warlords take all")
    club.say("alice", "warlords wield halberd")
    assert "no weapon bonus" in club.sheet("bob")
    assert arms_of(club, "alice") == (8, False)
    club.mod(f'reverse {duel} void "A mistake"')
    club.mod(f"reverse {duel} confirm=yes")
    assert [arms_of(club, name) for name in ("alice", "bob")] == [(0, False), (8, False)]


def test_wield_without_the_games_name_is_not_taken_for_yield(club):
    club.begin("alice", "bob", "")
    assert "warlords wield" in club.refused("bob", "wield halberd")


def test_an_item_serves_one_officer_and_never_weakens_them(club):
    club.say("bob", "create warlords Second weapon=3")
    club.say("bob", "warlords wield halberd as=Bob")
    club.say("bob", "warlords wield halberd as=Second")
    assert [arms_of(club, "bob", f"as={name}")[0] for name in ("Bob", "Second")] == [0, 8]
    club.say("bob", "warlords wield dagger as=Second")
    assert arms_of(club, "bob", "as=Second")[0] == 3


def test_a_mods_edit_does_not_make_a_wielded_weapon_the_officers_own(club):
    club.say("bob", "warlords wield halberd")
    club.mod("edit @bob war=81")
    club.say("bob", "warlords wield nothing")
    assert arms_of(club, "bob") == (0, False)


def test_each_player_chooses_drink_for_one_duel(club):
    duel = club.say("alice", "challenge @bob warlords sparring drunk=yes").duel
    club.say("bob", "accept")
    assert club.bp(duel) == [60, 80]
    club.spare(duel, "alice", "bob")
    duel = club.say("alice", "challenge @carol warlords sparring").duel
    club.say("carol", "accept drunk=yes")
    assert club.bp(duel) == [80, 60]
    assert club.bp(club.say("bob", "solo warlords drunk=yes").duel)[0] == 60


def test_an_officer_who_was_created_drunk_is_so_unless_their_player_says_not(club):
    club.say("dan", "create warlords Sot war=80 drunk=yes")
    duel = club.begin("dan", "alice", "")
    assert club.bp(duel) == [60, 80]
    club.spare(duel, "dan", "alice")
    duel = club.say("dan", f"rematch {duel} drunk=no").duel
    club.say("alice", "accept")
    assert club.bp(duel) == [80, 80]


def test_drink_is_a_yes_or_a_no_and_only_in_warlords(club):
    club.refused("alice", "challenge @bob warlords drunk=very")
    club.refused("alice", "challenge @bob dragons drunk=yes")


def test_a_captivity_holds_the_players_new_officer_too(club):
    club.beat("alice", "bob", "feud")
    club.say("alice", "warlords fate capture")
    club.say("bob", "create warlords Fresh")
    assert "held captive" in club.obstacle("bob")
    club.say("carol", "challenge @bob warlords")
    club.refused("bob", "accept")
    club.start("bob", "alice", "dragons")
    club.say("alice", "warlords free @bob")
    assert club.obstacle("bob") is None
