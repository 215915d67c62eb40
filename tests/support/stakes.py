"""Vocabulary for the games that keep gold and have officials."""

import re

from engine.league.model.context import Scene
from engine.league.model.duels import TOURNAMENT, Ending
from engine.league.model.hooks import customs_of
from engine.league.model.leagues import League, league_key
from engine.rules.parts import SEATS
from engine.storage.transaction import Transaction


def gold(club, player, game):
    return int(re.search(r"Purse: ([\d,]+) gold", club.say(player, f"sheet {game}").text)[1].replace(",", ""))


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
