"""What mods can ask of new fighters and of duels, and whom a duel can be forced on."""

import pytest

from engine.game_files.bundled import bundled_text
from tests.support.club import Club

BRAWL = bundled_text("starter") + '\n[kinds.friendly]\n[kinds.ambush]\nforced = true\nmute = "1d"\n'


@pytest.fixture
def club():
    club = Club()
    club.install("brawl", BRAWL)
    return club


def crown(club, player, tribe):
    club.say(player, f"create dragons {tribe}-{player} tribe={tribe}")
    club.say("maude", f"mod crown @{player}")


@pytest.mark.parametrize("game", ["dragons", "brawl"])
def test_every_new_fighter_can_be_made_to_wait_for_a_mod(club, game):
    club.say("maude", "mod set approve_fighters=on")
    made = club.say("alice", f"create {game} Ember")
    assert "budget" not in made
    assert "awaiting approval" in club.refused("alice", f"challenge @bob {game}")
    club.press("maude", made, "Approve (mods)")
    assert "mod edit" in club.refused("alice", "rename Blaze")
    club.say("maude", "mod edit @alice name=Blaze")
    assert club.duel(club.start("alice", "bob", game)).is_running


@pytest.mark.parametrize(("game", "kind"), [("dragons", "mute"), ("brawl", "ambush")])
def test_a_kind_that_is_off_is_neither_offered_nor_fought(club, game, kind):
    assert kind in club.say("maude", f"mod set {game} kinds_off={kind}").public
    assert "forced" not in club.say("bob", f"create {game} Tide")
    assert f"{game} {kind}" not in club.say("alice", f"help {game}")
    assert "switched" in club.refused("alice", f"challenge @bob {game} {kind}")
    club.refused("maude", f"mod set {game} kinds_off=friendly")
    club.say("maude", f"mod set {game} kinds_off=none")
    club.say("alice", f"challenge @bob {game} {kind}")


def test_buttons_and_plain_challenges_follow_when_the_default_kind_is_off(club):
    ended = club.say("bob", f"yield {club.start('alice', 'bob', 'wolves')}")
    waiting = club.say("carol", "challenge @dave wolves")
    club.say("maude", "mod set wolves kinds_off=fight")
    assert "switched" in club.refused("dave", f"accept {waiting.duel}")
    assert club.duel(club.press("alice", ended, "Rematch").duel).kind == "friendly"
    assert club.duel(club.start("eve", "fay", "wolves")).kind == "friendly"


def test_a_waiting_throne_challenge_is_dropped_when_its_kind_is_off(club):
    crown(club, "alice", "seawing")
    club.say("alice", "away")
    club.say("bob", "create dragons Tide tribe=seawing")
    club.say("bob", "challenge @alice dragons throne")
    club.say("maude", "mod set dragons kinds_off=throne")
    assert "switched throne duels off" in club.wait("1d")


def test_the_hit_test_can_be_the_leagues_rule(club):
    def odds(first, second, options=""):
        duel = club.start(first, second, f"wolves {options}")
        return club.live(duel).game.odds(club.live(duel).state, 0, [])

    usual, raw = odds("a1", "b1"), odds("a2", "b2", "hit_test=raw_roll")
    assert usual != raw
    club.say("maude", "mod rule wolves hit_test=raw_roll")
    assert odds("a3", "b3") == raw
    assert "rule is hit_test=raw_roll" in club.refused("a4", "challenge @b4 wolves hit_test=with_perk")
    assert "hit_test=" not in club.say("a4", "help wolves")


@pytest.mark.parametrize(("game", "kind"), [("dragons", "mute"), ("brawl", "ambush")])
def test_a_given_fighter_can_be_forced_but_only_while_its_player_is_about(club, game, kind):
    club.say("bob", "help")
    assert "can be forced" in club.say("maude", f"mod create @bob {game} Tide").public
    club.wait("100d")
    assert "90 days" in club.refused("alice", f"challenge @bob {game} {kind}")
    club.say("bob", "standings")
    assert club.duel(club.say("alice", f"challenge @bob {game} {kind}").duel).is_running


def test_a_player_who_only_makes_moves_is_not_silent(club):
    club.say("bob", "create dragons Tide")
    duel = club.start("bob", "carol", "wolves clock=30d")
    for _ in range(4):
        club.wait("25d")
        club.move(duel)
    club.say("alice", "challenge @bob dragons mute")


def test_a_silent_leader_must_still_defend_the_throne(club):
    crown(club, "alice", "seawing")
    club.wait("100d")
    club.say("bob", "create dragons Tide tribe=seawing")
    assert club.duel(club.say("bob", "challenge @alice dragons throne").duel).is_running


def test_a_player_holds_one_throne(club):
    crown(club, "alice", "seawing")
    crown(club, "bob", "icewing")
    club.say("eve", "create dragons Tide tribe=seawing")
    club.say("eve", "challenge @alice dragons throne")
    club.say("eve", "create dragons Frost tribe=icewing")
    assert "only one" in club.refused("eve", "challenge @bob dragons throne")
    club.say("alice", "yield confirm=yes")
    assert "only one" in club.refused("eve", "challenge @bob dragons throne")
    assert "only one" in club.refused("maude", "mod crown @eve Frost")


@pytest.mark.parametrize("typed", ["mod set hit_test=raw_roll", "mod set wolves hit_test=raw_roll"])
def test_a_house_rule_that_is_sent_as_a_setting_is_shown_its_own_command(typed):
    assert "/duel mod rule wolves hit_test=" in Club().refused("maude", typed)


def test_one_word_of_a_rules_name_finds_it():
    assert "hit_test" in Club().say("maude", "mod rules wolves hit")
