"""Vocabulary for the games that keep gold and have officials."""

import re

from engine.league.model.context import LeagueContext
from engine.league.model.duels import TOURNAMENT, Ending
from engine.league.model.hooks import hooks_of
from engine.league.model.leagues import League, league_key
from engine.rules.parts import SEATS
from engine.storage.transaction import Transaction


def gold(club, player, game):
    return int(re.search(r"Purse: ([\d,]+) gold", club.say(player, f"sheet {game}").text)[1].replace(",", ""))


def changed_by_a_tournament_duel(club, between):
    """The kinds of record that a game's customs change in a tournament duel between the seats of an earlier one."""
    transaction, duel = Transaction(club.sandbox.world), club.duel(between)
    league = LeagueContext(transaction, transaction.records.peek(League, league_key(club.league)))
    duel.kind, duel.stakes, duel.ending = TOURNAMENT, {}, Ending("yield", club.now, winner=0)
    hooks = hooks_of(league, duel.game)
    for seat in SEATS:
        hooks.check_fit(duel, seat)
    hooks.begin(duel)
    hooks.settle(duel)
    return [write.item.kind for write in league.records.writes("next") if hasattr(write, "item")]
