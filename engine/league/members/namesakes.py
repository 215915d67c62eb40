"""Telling apart players whose names look alike: the second Alex is “Alex (2)”.

The number is part of `Player.name`, so whatever shows or copies a name needs no further read.
"""

import re
from typing import ClassVar

from engine.league.model.context import LeagueContext
from engine.league.model.players import Player, players_list
from engine.storage.records import Record, short_hash
from engine.text.spelling import fold, outline

MOST_NUMBERED_AT_ONCE = 10

_NUMBERS = re.compile(r"(\s*\(\d+\))+\s*$")


class Namesakes(Record):
    stored_as: ClassVar = "namesakes"
    address: ClassVar = ("namesakes#{league}#{digest}", "namesakes")

    league: str
    digest: str
    players: list[str] = []
    """In the order of their numbers. A number that has been given up is an empty string."""


def give_name(league: LeagueContext, player: Player, name: str) -> None:
    """Whoever had the name first keeps it bare."""
    digest = short_hash(outline(unnumbered(fold(name))), length=12)
    if digest != player.namesakes:
        give_up_name(league, player)
    namesakes = league.records.get_or_add(Namesakes(league=league.id, digest=digest))
    if not namesakes.players:
        for earlier in _never_numbered(league, name):
            if earlier is not player:
                _number(league, namesakes, earlier, earlier.name)
    _number(league, namesakes, player, name)


def unnumbered(name: str) -> str:
    return _NUMBERS.sub("", name)


def give_up_name(league: LeagueContext, player: Player) -> None:
    if player.namesakes:
        namesakes = league.records.get_or_add(Namesakes(league=league.id, digest=player.namesakes))
        namesakes.players = ["" if holder == player.id else holder for holder in namesakes.players]
        player.namesakes = ""
        if not any(namesakes.players):
            league.records.remove(namesakes.key)


def _number(league: LeagueContext, namesakes: Namesakes, player: Player, name: str) -> None:
    holders = namesakes.players
    if player.id not in holders:
        free = holders.index("") if "" in holders else len(holders)
        holders[free : free + 1] = [player.id]
    number = holders.index(player.id) + 1
    numbered = name if number == 1 and not _NUMBERS.search(fold(name)) else f"{name} ({number})"
    if player.name == name != numbered:
        for duel in league.duels(player.duels):
            for seat in duel.seats_of(player.id):
                duel.seats[seat].name = numbered
    player.name, player.namesakes = numbered, namesakes.digest


def _never_numbered(league: LeagueContext, name: str) -> list[Player]:
    """Those of that name who have not spoken since before names were numbered."""
    start = f"{name.casefold()}#"
    listed = league.records.listed(players_list(league.id), after=start, limit=MOST_NUMBERED_AT_ONCE)
    found = league.records.peek_all(Player, (key for order, key in listed if order.startswith(start)))
    return [one for one in found if one.name.casefold() == name.casefold() and not (one.namesakes or one.is_nameless)]
