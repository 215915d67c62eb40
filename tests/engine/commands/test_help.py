"""Help leads with what the asker needs, and every command has a page."""

import re

import pytest

from engine.commands.core.context import CommandContext
from engine.commands.core.hooks import CommandHooks
from engine.commands.help import every_command
from engine.commands.help_wording import HELP_PAGES
from engine.rules.registry import GAMES
from tests.support.club import Club
from tests.support.duels import league_in


def league():
    club = Club()
    club.say("maude", "help")
    return league_in(club.store, club.league)


COMMANDS = list(every_command(league()))


def test_every_command_has_a_page_and_every_page_a_command():
    pages = [*HELP_PAGES, *(name for game in GAMES for name in CommandHooks.of(league(), game).help_pages)]
    assert sorted(pages) == sorted(COMMANDS)


@pytest.mark.parametrize("name", COMMANDS)
def test_a_pages_example_reaches_its_command_and_is_understood(name, monkeypatch):
    club, reached = Club(), []
    for player in ("player", "another"):
        club.say(player, "help")
    example = club.say("maude", f"help {name}").text.partition("For example: /duel ")[2].splitlines()[0]
    assign = CommandContext.__setattr__
    monkeypatch.setattr(
        CommandContext, "__setattr__", lambda ctx, key, value: (reached.append(value), assign(ctx, key, value))
    )
    heard = club.send("maude", example)
    assert f"{name} {every_command(league())[name].usage}".strip() in reached
    assert not any(words in heard for words in ("did not understand", "has no option", "did not expect")), heard


@pytest.mark.parametrize(
    ("asked", "same"),
    [
        ("mod help mute", "help mod mute"),
        ("help mute", "help mod mute"),
        ("mod help battle open", "help mod battle open"),
        ("tournament help join", "help tournament join"),
        ("dragons help thrones", "help dragons thrones"),
    ],
)
def test_a_page_can_be_asked_for_either_way_round(asked, same):
    club = Club()
    assert club.say("maude", asked).text == club.say("alice", same).text


def test_help_leads_with_what_the_asker_needs_now():
    club = Club()

    def lead(name):
        return club.say(name, "help").text.splitlines()[0]

    assert "/duel challenge @player" in lead("bob")
    duel = club.say("alice", "challenge @bob wolves").duel
    assert f"/duel accept {duel}" in lead("bob")
    assert f"/duel status {duel}" in lead("alice")
    club.say("bob", "accept")
    assert "/duel attack" in lead("alice")
    assert f"/duel status {duel}" in lead("bob")


def test_help_on_a_move_points_to_the_rules_of_its_game():
    assert "/duel rules dragons" in Club().say("alice", "help tail club")


@pytest.mark.parametrize("topic", ["groups", "teams", "group fights"])
def test_help_on_groups_leads_to_a_group_fight(topic):
    club = Club()
    assert "/duel help groups" in club.say("alice", "help")
    page = club.say("alice", f"help {topic}").text
    club.press("maude", club.say("maude", re.search(r"mod game add \w+", page)[0]), "Add it")
    teams = re.search(r"challenge @foe .*@ally", page)[0].replace("<game>", "skirmish")
    assert club.duel(club.say("alice", teams).duel).is_group


@pytest.mark.parametrize(("asked", "same"), [("practice", "solo"), ("holiday", "away")])
def test_help_knows_the_other_words_for_a_command(asked, same):
    club = Club()
    assert club.say("alice", f"help {asked}").text == club.say("alice", f"help {same}").text


def test_a_long_list_of_choices_ends_on_a_whole_one():
    listed = Club().refused("alice", "help xyzzy").text.partition("Choose from: ")[2]
    *_, last, more = listed.split(", ")
    assert last in COMMANDS
    assert "more" in more


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("join the tournament", "tournament join"),
        ("join t1", "tournament join"),
        ("leave tournament", "tournament leave"),
        ("create a tournament", "tournament create"),
        ("Start tournament!", "tournament start"),
        ("cancel tournament", "tournament cancel"),
        ("show tournament", "tournament show"),
        ("mod tournament start", "tournament start"),
        ("reverse d7k2 @bob", "mod reverse"),
        ("show standings", "standings"),
        ("mod show standings", "mod standings"),
        ("season close", "mod season"),
        ("mod close season", "mod season"),
        ("mod add game joust", "mod game"),
    ],
)
def test_a_command_in_another_order_or_without_mod_is_pointed_out(typed, meant):
    assert f"/duel {meant}" in Club().refused("maude", typed)


@pytest.mark.parametrize(
    ("topic", "command"), [("seasons", "standings"), ("ratings", "standings"), ("role-play", "say")]
)
def test_help_on_a_subject_explains_its_command(club, topic, command):
    assert club.say("alice", f"help {topic}").text == club.say("alice", f"help {command}").text
