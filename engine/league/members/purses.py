"""A player's gold and items in one game."""

from collections.abc import Sequence
from typing import ClassVar

from engine.league.members.hooks import FighterHooks
from engine.league.model.context import LeagueContext
from engine.league.model.names import Named
from engine.text.messages import Line, UserText, joined, line

MOST_GOLD = 999_999_999
MOST_ITEMS = 30
"""How far a mod can fill a purse."""


class Purse(Named):
    stored_as: ClassVar = "purse"
    address: ClassVar = ("player#{league}#{player}", "purse#{game}")
    name_fields: ClassVar = ("items",)

    league: str
    player: str
    game: str
    gold: int
    items: list[str] = []


def purse_of(league: LeagueContext, player: str, game: str) -> Purse:
    """It belongs to the player and is opened once, so a new fighter brings no new gold."""
    opening = FighterHooks.of(league, game).opening_gold()
    return league.records.get_or_add(Purse(league=league.id, player=player, game=game, gold=opening or 0))


def peek_purse(league: LeagueContext, player: str, game: str) -> Purse | None:
    """For showing: it opens nothing, and is None in a game without purses."""
    opening = FighterHooks.of(league, game).opening_gold()
    if opening is None:
        return None
    unopened = Purse(league=league.id, player=player, game=game, gold=opening)
    return league.records.peek(Purse, unopened.key) or unopened


def contents(purse: Purse) -> Line:
    return line("Purse: {goods}.", goods=goods_text(purse.gold, purse.items) if purse.gold or purse.items else "0 gold")


def goods_text(gold: int, items: Sequence[str]) -> Line:
    coins = [f"{gold:,} gold"] if gold else []
    return joined([*coins, *map(UserText, items)], last=" and ")
