"""A small vocabulary for running bout files and records through the command line."""

import copy
import json
from functools import cache

from click.testing import CliRunner

from handlers.cli import main
from tests.support.club import Club

EXAMPLE = {
    "game": "dragons",
    "options": {},
    "fighters": [{"name": "Ash", "tribe": "skywing"}, {"name": "Reef", "tribe": "seawing", "start": {"shield": 20}}],
    "rolls": {"first": [1]},
    "steps": [{"by": 0, "move": "tail_club", "rolls": {"hit": [4], "block": [2]}}, {"move": "timeout"}],
}


def run(command, bout, *flags):
    """`bout` is text, bytes, or what is to be written as JSON."""
    given = bout if isinstance(bout, str | bytes) else json.dumps(bout)
    return CliRunner().invoke(main, [command, "-", *flags], input=given, catch_exceptions=False)


def output(command, bout, *flags):
    ran = run(command, bout, *flags)
    assert ran.exit_code == 0, ran.stderr
    return ran.stdout


def refereed(bout):
    return json.loads(output("referee", bout, "--json"))


def fault(command, bout):
    ran = run(command, bout)
    assert (ran.exit_code, ran.stdout) == (1, "")
    return ran.stderr


def changed(bout, path, value):
    """A copy with one value replaced or added."""
    node = result = copy.deepcopy(bout)
    for key in path[:-1]:
        node = node[key]
    node[path[-1]] = value
    return result


def paths(node, path=()):
    """The way to every value inside a bout, with the value."""
    children = node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ()
    for key, child in children:
        yield (*path, key), child
        yield from paths(child, (*path, key))


def logged_record(club, duel):
    (file,) = club.say("alice", f"log {duel}").files
    return json.loads(file.text)


@cache
def played_record(game):
    """The record of a duel that was played out in chat. Change only copies of it."""
    club = Club(seed=3)
    duel = club.start("alice", "bob", game)
    club.play_out(duel)
    return logged_record(club, duel)
