"""Who may use the mod commands, and what none of them shows."""

import re

import pytest

from engine.commands.mod import topics
from engine.rules.registry import GAMES
from tests.engine.commands.mod.steps import anonymously
from tests.support.club import Club
from tests.support.duels import game_and_state

TOPICS = topics(Club().sandbox.league())
VERBS = [verb for commands in TOPICS.values() for verb in commands]
FORBIDDEN = "Only this league's mods can do that."


@pytest.fixture(scope="module")
def two_leagues():
    """Olga is an appointed mod of another league, and a player here."""
    club = Club()
    club.say("maude", "mod appoint @olga mod", community="elsewhere")
    club.say("olga", "mod log", community="elsewhere")
    return club, club.start("alice", "olga")


def test_no_two_mod_commands_share_a_name():
    assert sorted(VERBS) == sorted(set(VERBS))
    assert {"end", "reverse", "standings", "crown"} <= set(VERBS)


@pytest.mark.parametrize("verb", [*VERBS, "help"])
@pytest.mark.parametrize("sender", ["alice", "olga"], ids=["non-mod", "mod of another league"])
def test_every_mod_command_refuses_whoever_is_no_mod_of_this_league(two_leagues, sender, verb):
    club, duel = two_leagues
    assert FORBIDDEN in club.refused(sender, f"mod {verb} {duel} @alice")
    assert FORBIDDEN in club.refused(sender, f"mod {verb} league={club.league}", private=True)


def test_a_mod_of_another_league_cannot_reach_this_one_from_there(two_leagues):
    club, duel = two_leagues
    assert "no duel" in club.refused("olga", f"mod void {duel}", community="elsewhere")
    assert "another league" in club.refused("olga", f"mod void {duel} league={club.league}", community="elsewhere")


@pytest.mark.parametrize("verb", VERBS)
def test_a_mod_command_without_arguments_shows_something_or_says_what_it_needs(club, verb):
    assert club.send("maude", f"mod {verb}").text
    assert anonymously(club, f"mod {verb}").text


def test_every_topic_of_the_help_lists_its_commands(club):
    for topic, commands in TOPICS.items():
        heard = club.say("maude", f"mod help {topic}")
        assert all(f"mod {verb}" in heard for verb in commands)


def test_an_appointed_mod_can_rule_until_dismissed(club):
    assert "maude appointed bob as mod" in club.say("maude", "mod appoint @bob mod").public
    club.say("bob", "mod set approvals=off")
    assert "already" in club.refused("maude", "mod appoint @bob mod")
    club.say("maude", "mod dismiss @bob mod")
    assert FORBIDDEN in club.refused("bob", "mod set approvals=on")


def test_an_admin_stays_a_mod_whoever_dismisses_them(club):
    club.say("maude", "mod appoint @bob mod")
    assert "as long as they are an admin" in club.say("bob", "mod dismiss @maude mod")
    club.say("maude", "mod dismiss @bob mod")


def test_a_role_in_a_game_makes_nobody_a_mod(club):
    assert "appointed bob as medicine wolf" in club.say("maude", "mod appoint @bob as Medicine-Wolf")
    assert FORBIDDEN in club.refused("bob", "mod log")
    assert "Did you mean judge?" in club.refused("maude", "mod appoint @bob juge")
    assert "not been appointed" in club.refused("maude", "mod dismiss @bob judge")


def test_an_anonymous_admin_is_a_mod_but_no_player(club):
    duel = club.start("alice", "bob")
    assert "An anonymous admin ended duel" in anonymously(club, f"mod end {duel} @bob").public
    preview = anonymously(club, f'mod reverse {duel} @alice "wrong side"')
    assert "An anonymous admin reversed" in anonymously(club, preview.buttons["Yes, reverse it"]).public
    assert "An anonymous admin reversed" in club.say("maude", "mod log")
    assert "posting anonymously" in anonymously(club, "challenge @bob")
    assert FORBIDDEN in anonymously(club, "mod log", is_admin=False)


def test_no_mod_command_shows_a_hand_a_pick_or_a_live_seed():
    """Two duels that differ only in a secret pick look the same to a mod, and hold no hand or seed."""
    seen = []
    for choice in (0, -1):
        club = Club()
        duel = club.start("alice", "bob", "warlords")
        stored = club.duel(duel)
        game, state = game_and_state(stored)
        pick = [move for move in game.legal_moves(state, 0) if move.move == "pick"][choice]
        club.say("alice", f"{game.spell(0, pick)} {duel}", private=True)
        hand = club.say("bob", "hand", private=True).text.splitlines()[1]
        heard = [club.send("maude", f"mod {verb}", private=True) for verb in VERBS]
        heard += [club.send("maude", f"mod {verb} {duel} 1h", private=True) for verb in ("extend", "pause", "reverse")]
        seen.append("\n".join(one.text for one in heard))
        assert stored.seed not in seen[-1]
        assert hand not in seen[-1]
    assert seen[0] == seen[1]


@pytest.mark.parametrize("game", GAMES)
def test_every_game_is_a_topic_of_the_mods_help(club, game):
    assert re.search(f"/duel (mod |help {game})", club.say("maude", f"mod help {game}").text)
