"""Vocabulary for the games that keep gold and have officials."""

import re
from pathlib import Path

from engine.games.parts import SEATS
from engine.league.customs import customs_of
from engine.league.duelling.duels import TOURNAMENT, Ending
from engine.league.leagues import League, league_key
from engine.league.scene import Scene
from engine.transaction import Transaction

DOCS = Path(__file__).parents[2] / "docs/games"


def gold(club, player, game):
    return int(re.search(r"Purse: ([\d,]+) gold", club.say(player, f"sheet {game}").text)[1].replace(",", ""))


def play_the_docs(club, game):
    """Send each chat line of a game's page, with the latest duel's id for `d7k2`. Returns all that was said."""
    said, duel = [], ""
    page = (DOCS / f"{game}.md").read_text(encoding="utf-8")
    for name, private, text in re.findall(r"^(\w+)( \(private\))?: /duel (.*)$", page, re.MULTILINE):
        said.append(club.say(name, text.replace("d7k2", duel), private=bool(private)))
        duel = said[-1].duel if text.startswith("challenge") else duel
    return "\n".join(heard.text for heard in said)


def changed_by_a_tournament_duel(club, between):
    """The kinds of record that a game's customs change in a tournament duel between the seats of an earlier one."""
    transaction, duel = Transaction(club.sandbox.world), club.duel(between)
    scene = Scene(transaction, transaction.books.peek(League, league_key(club.league)))
    duel.kind, duel.stakes, duel.ending = TOURNAMENT, {}, Ending("yield", club.now, winner=0)
    customs = customs_of(scene, duel.game)
    for seat in SEATS:
        customs.check_fit(duel, seat)
    customs.begin(duel)
    customs.settle(duel)
    return [write.item.kind for write in scene.books.writes("next") if hasattr(write, "item")]
