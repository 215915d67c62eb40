"""Vocabulary for the games that keep gold and have officials."""

import re

from engine.league.duels.hooks import DuelHooks
from engine.league.model.duels import TOURNAMENT, Ending
from engine.rules.parts import SEATS


def gold(club, player, game):
    return int(re.search(r"Purse: ([\d,]+) gold", club.say(player, f"sheet {game}").text)[1].replace(",", ""))


def changed_by_a_tournament_duel(club, between):
    """The kinds of record that a game's hooks change in a tournament duel between the seats of an earlier one."""
    league, duel = club.sandbox.league(), club.duel(between)
    duel.kind, duel.stakes, duel.ending = TOURNAMENT, {}, Ending("yield", club.now, winner=0)
    hooks = DuelHooks.of(league, duel.game)
    for seat in SEATS:
        hooks.check_fit(duel, seat)
    hooks.begin(duel)
    hooks.settle(duel)
    return [write.item.kind for write in league.records.writes("next") if hasattr(write, "item")]
