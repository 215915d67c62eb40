"""Commands that only look: help, rules, status, duels and log."""

import re

import pytest

from engine.commands.core import command_table
from engine.rules.registry import GAMES, game_named


def test_every_command_is_listed_under_one_topic_of_help(club):
    listed = "".join(club.say("alice", f"help {topic}").text for topic in command_table.TOPICS)
    assert sorted(re.findall(r"^/duel (\w+)", listed.replace("./duel", ".\n/duel"), re.M)) == sorted(
        command_table.NAMES
    )


@pytest.mark.parametrize("typed", ["", "help", "HELP!"])
def test_a_newcomer_is_told_how_to_start(club, typed):
    assert "/duel challenge @player" in club.say("alice", typed)


@pytest.mark.parametrize("game", GAMES)
def test_the_example_in_a_games_help_works(club, game):
    example = re.search(r"/duel (create .*) makes a fighter", club.say("alice", f"help {game}").text)[1]
    assert "is now your" in club.say("alice", example)


@pytest.mark.parametrize("game", GAMES)
def test_the_rules_lead_to_each_of_their_pages(club, game):
    overview = club.say("alice", f"rules {game}")
    pages = {club.press("alice", overview, label).text for label in overview.buttons}
    assert len(pages) == len(game_named(game).lessons(game_named(game).rules_type())) - 1


def test_status_shows_whose_move_it_is_and_notifies_nobody(club):
    duel = club.start("alice", "bob")
    heard = club.say("carol", f"status {duel}")
    assert f"{club.awaited(duel)[0]} to move" in heard.to("carol")
    assert not heard.pings


def test_status_of_a_finished_duel_gives_its_result(club):
    duel = club.start("alice", "bob")
    club.say("alice", "yield")
    assert "yields" in club.say("carol", f"status {duel}")
    assert "no open duel" in club.say("alice", "status")


def test_duels_pages_through_every_open_duel(club):
    duels = {club.say(f"a{number}", f"challenge @b{number}").duel for number in range(12)}
    first = club.say("carol", "duels")
    second = club.press("carol", first, "Next page")
    assert all((duel in first) != (duel in second) for duel in duels)
    assert not second.buttons


def test_the_log_tells_every_move_as_it_was_told(club):
    duel = club.start("alice", "bob")
    moves = [club.move(duel).public.splitlines()[0] for _ in range(20)]
    pages = [club.say("carol", f"log {duel}")]
    while pages[-1].buttons:
        pages.append(club.press("carol", pages[-1], "Next page"))
    told = iter("\n".join(page.text for page in pages).splitlines())
    assert len(pages) > 1
    assert all(move in told for move in moves)


@pytest.mark.parametrize("command", ["status", "log"])
def test_another_leagues_duel_is_not_found(club, command):
    duel = club.start("alice", "bob")
    assert f"no duel {duel}" in club.refused("alice", f"{command} {duel}", community="elsewhere")


@pytest.mark.parametrize(("typed", "usage"), [("duels now", "duels [page]"), ("mod log by=me", "mod log [page]")])
def test_what_is_not_understood_is_answered_with_how_the_command_goes(club, typed, usage):
    assert f"It goes like this: /duel {usage}" in club.refused("maude", typed)


def test_status_with_a_mention_shows_that_players_duels(club):
    duel = club.start("alice", "bob")
    assert duel in club.say("carol", "status @alice")
    assert "carol has no open duel" in club.say("alice", "status @carol")


def test_status_with_an_opponent_shows_the_duel_with_them_in_full(club):
    club.start("alice", "bob")
    with_carol = club.start("alice", "carol", "wolves")
    assert f"in {with_carol}, by" in club.say("alice", "status @carol")


def test_a_rematch_that_lacks_an_id_offers_the_latest(club):
    duel = club.start("alice", "bob")
    club.say("alice", "yield")
    assert f"/duel rematch {duel}" in club.refused("bob", "rematch")


def test_the_log_without_an_id_is_of_your_running_duel_or_else_your_last(club):
    assert "no duel yet" in club.refused("alice", "log")
    first = club.start("alice", "bob")
    club.say("alice", "yield")
    assert club.say("bob", "log").duel == first
    second = club.say("bob", "solo").duel
    assert club.say("bob", "log").duel == second
    club.say("bob", "yield")
    assert (club.say("bob", "log").duel, club.say("alice", "log").duel) == (second, first)


@pytest.mark.parametrize(("word", "meant"), command_table.SYNONYMS.items())
def test_another_word_for_a_command_gets_a_suggestion_and_changes_nothing(club, word, meant):
    club.start("alice", "bob")
    assert f"Did you mean /duel {meant}?" in club.refused("alice", word)


def test_a_second_game_is_not_taken_for_a_slip_of_itself(club):
    assert "It goes like this: /duel standings" in club.refused("alice", "standings dragons wolves")
