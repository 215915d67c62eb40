"""Telegram refuses a whole message if one button's command is over 64 bytes. Discord's 100 characters then hold too."""

import re

import pytest

from engine.commands.core import command_table
from engine.commands.core.hooks import CommandHooks
from engine.commands.mod.move_names import nameable
from engine.rules.registry import GAMES, game_named
from engine.text.words import LONGEST_NAME
from tests.support.club import Club

ROOM_FOR = 64
AT_THEIR_LONGEST = {r"\bd[2-9][a-z0-9]{2,6}\b": "d2345678", r"\b(turn|page|season|round)=\d+": r"\1=999"}
"""Ids and numbers grow with a league's age."""


def longest_name(number=0):
    """Each of its letters takes four bytes."""
    return chr(ord("𠀀") + number) * LONGEST_NAME


def size(command):
    for part, longest in AT_THEIR_LONGEST.items():
        command = re.sub(part, longest, command)
    return len(command.encode())


class Collector(Club):
    """It keeps the command behind every button that anyone is shown."""

    def __init__(self):
        super().__init__()
        self.commands = set()

    def send(self, *args, **how):
        heard = super().send(*args, **how)
        self.commands |= {button.command for shown in heard.shown for button in shown.message.buttons}
        return heard

    def assert_all_fit(self, *among_them):
        assert [start for start in among_them if not any(each.startswith(start) for each in self.commands)] == []
        assert [command for command in self.commands if size(command) > ROOM_FOR] == []


def armed(game):
    """Alice and Bob have fighters, and each fighter, weapon, special and move has the longest of names."""
    club = Collector()
    for number, move in enumerate(nameable(game_named(game))):
        club.say("maude", f"mod rename {game} {move}={longest_name(number)}")
    options = re.search(r"\w+=.*|$", game_named(game).example)[0]
    options = re.sub(r"=\w+:", lambda part: f"={longest_name(100 + part.start())}:", options)
    for name in ("alice", "bob"):
        club.say(name, f"create {game} {longest_name(200)} {options}")
    return club


@pytest.mark.parametrize("game", GAMES)
def test_a_duels_buttons_fit_whatever_its_moves_and_fighters_are_called(game):
    club = armed(game)
    duel = club.start("alice", "bob", f"{game} friendly")
    for command in [command for command in club.commands if "confirm=ask" in command or command.startswith("hand")]:
        club.send("alice", command, pressed=True)
    club.play_out(duel)
    club.assert_all_fit("accept", "yield confirm=seat", "rematch")


def test_the_buttons_for_a_winners_choices_fit():
    club = armed("warlords")
    club.say("maude", f'mod grant @bob warlords item="{longest_name()}"')
    duel = club.start("alice", "bob", "warlords feud")
    club.say("maude", "mod queue")
    club.say("maude", f"mod approve {duel}")
    club.press("alice", club.say("maude", f"mod end {duel} @alice"), "Execute")
    club.assert_all_fit("mod reject", "warlords take number", "warlords fate execute confirm=ask")


def test_the_buttons_under_every_list_and_question_fit():
    club = armed("dragons")
    for number in range(12):
        club.start(f"first{number}", f"second{number}")
        club.say(f"first{number}", "yield")
    club.say("maude", "mod crown @alice")
    club.say("maude", f'tournament create dragons knockout "{longest_name()}"')
    club.say("maude", f"mod battle open {longest_name()} side=Wei side=Wu")
    club.say("alice", f"zoids found {longest_name()}")
    own = [f"{game} {verb}" for game in GAMES for verb in CommandHooks.of(club.sandbox.league(), game).commands]
    for command in ["zoids invite @bob", *command_table.NAMES, *own, *(f"rules {game}" for game in GAMES)]:
        club.send("alice", command)
    club.send("bob", "retire")
    for command in ("standings", "log", "pages", "season close", "erase @bob", "rules warlords", "rules dragons ."):
        club.send("maude", f"mod {command}")
    club.assert_all_fit("standings", "tournament join", "zoids join", "dragons abdicate", "retire", "mod erase")
