"""Gifts between players, and one grant to several."""

import pytest

from engine.league.members.purses import Purse
from engine.league.model.players import likely_player
from engine.storage.unit_of_work import UnitOfWork
from tests.engine.games.warlords.league.club import WarlordsClub
from tests.support.game_files import TAPS

GAME = TAPS.replace("moves.tap", "moves.give") + "purse = 100\nkinds.wager.gold = 30\n"


@pytest.fixture
def club():
    club = WarlordsClub()
    club.mod('grant @bob warlords item="Red Hare" item="Imperial Seal"')
    return club


def purse(club, name, game="warlords"):
    key = Purse.key_of(league=club.league, player=likely_player(club.league, f"room:{name}"), game=game)
    found = UnitOfWork(club.store).peek(Purse, key)
    return found.gold, found.items


def test_a_gift_moves_gold_and_items_in_public(club):
    heard = club.say("bob", 'give @alice gold=30 item="red hare"', private=True)
    assert "30 gold and Red Hare" in heard.public
    assert [purse(club, "alice"), purse(club, "bob")] == [(130, ["Red Hare"]), (70, ["Imperial Seal"])]


@pytest.mark.parametrize(
    "rest",
    [
        "@alice",
        "@alice 20 gold",
        "gold=5",
        "@bob gold=5",
        "@alice @carol gold=5",
        "@stranger gold=5",
        "@alice gold=101",
        "@alice gold=0",
        "@alice gold=-5",
        "@alice gold=1 000",
        "@alice item=Spear",
        '@alice item="Red Hare" item="Red Hare"',
        "@alice dragons gold=5",
        "@alice a piece of my mind gold=5",
    ],
)
def test_a_gift_that_is_unclear_or_not_yours_to_give_is_refused(club, rest):
    club.refused("bob", f"give {rest}")


@pytest.mark.parametrize(
    ("sender", "command"),
    [("alice", "block @bob"), ("maude", "mod mute @bob 1d"), ("maude", "mod ban @bob"), ("maude", "mod ban @alice")],
)
def test_a_block_a_mute_or_a_ban_stops_a_gift(club, sender, command):
    club.say(sender, command)
    club.refused("bob", "give @alice gold=5")


def test_a_player_with_several_purses_names_the_game(club):
    club.say("bob", "create angels Hikaru")
    club.refused("bob", "give @alice gold=5")
    club.say("bob", "give @alice angels gold=5")
    assert purse(club, "alice", "angels") == (505, [])


def test_a_gift_can_be_passed_on_by_a_player_who_has_no_fighter(club):
    club.say("dan", "help")
    club.say("bob", "give @dan gold=5")
    club.say("dan", "give @alice gold=105")
    assert purse(club, "alice") == (205, [])


def test_nothing_but_the_seal_can_be_given_from_a_challenge_until_its_spoils_lapse(club):
    duel = club.say("alice", "challenge @bob warlords sparring").duel
    for step in ("accept", "yield"):
        assert duel in club.refused("bob", "give @carol gold=1")
        assert duel in club.refused("bob", 'give @carol item="Red Hare"')
        club.say("bob", step)
    club.say("bob", 'give @carol item="Imperial Seal"')
    club.say("alice", "spare")
    assert duel in club.refused("bob", 'give @carol item="Red Hare"')
    club.say("alice", "give @carol gold=200")
    club.wait("1d")
    club.say("bob", 'give @carol item="Red Hare"')


def test_only_the_wager_is_held_of_the_gold(club):
    club.say("alice", "challenge @bob warlords sparring wager=60")
    club.refused("bob", "give @carol gold=41")
    club.say("bob", "give @carol gold=10")
    club.say("bob", "accept")
    club.say("bob", "give @carol gold=30")


def test_a_battles_debt_holds_until_it_is_settled_even_if_the_officer_is_dead(club):
    club.open_battle()
    club.beat("alice", "bob", "battle")
    club.say("alice", "warlords fate execute")
    club.wait("30d")
    club.refused("bob", "give @carol warlords gold=1")
    club.mod("battle close winner=Wu")
    club.refused("bob", 'give @carol warlords item="Red Hare"')
    club.say("alice", "warlords take nothing")
    club.say("bob", 'give @carol warlords item="Red Hare"')


def test_a_gift_that_races_a_challenge_does_not_dodge_it(club):
    gift, _ = club.race(("bob", "give @carol gold=100"), ("alice", "challenge @bob warlords feud"))
    assert gift.refused


def test_a_fee_is_held_until_it_is_paid(club):
    club.say("alice", "challenge @bob angels")
    club.refused("alice", "give @carol angels gold=451")
    club.say("bob", "accept")
    club.say("alice", "give @carol angels gold=450")


def test_a_files_stakes_add_up_and_its_move_called_give_still_plays(club):
    club.install("tag", GAME)
    duel = club.start("alice", "bob", "tag wager")
    club.say("carol", "challenge @alice tag wager")
    club.refused("alice", "tag give @carol gold=41")
    club.say("alice", "tag give @carol gold=40")
    mover, other = ("alice", "bob") if club.awaited(duel) == ["alice"] else ("bob", "alice")
    club.say(mover, f"give @{other}")
    assert club.awaited(duel) == [other]


def test_a_game_can_still_be_called_give(club):
    club.add_game("give", GAME)
    assert club.duel(club.say("alice", "give @bob").duel).game == "give"


def test_one_grant_reaches_each_of_fifteen_newcomers_once_in_one_post(club):
    names = [f"p{number}" for number in range(15)]
    mentions = " ".join(f"@{name}" for name in names)
    club.refused("maude", f"mod grant {mentions} @alice warlords gold=5")
    heard = club.mod(f"grant {mentions} and @p0 warlords gold=5 item=Medal")
    assert len(heard.shown) == 1
    assert [purse(club, name) for name in names] == [(105, ["Medal"])] * 15


def test_a_grant_that_one_purse_cannot_hold_reaches_nobody(club):
    club.mod("grant @bob warlords gold=999999899")
    assert "bob" in club.refused("maude", "mod grant @alice @bob warlords gold=1")
