"""A player's gold and items in one game."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from engine.league.members.hooks import FighterHooks
from engine.league.model.context import LeagueContext
from engine.league.model.names import Named
from engine.league.model.players import Player
from engine.rules.parts import Name
from engine.text.messages import Line, UserText, joined, line
from engine.text.refusals import Illegal, NotFound
from engine.text.words import echo, find

MOST_GOLD = 999_999_999
MOST_ITEMS = 30
"""How far a grant or a gift can fill a purse."""


class Purse(Named):
    stored_as: ClassVar = "purse"
    address: ClassVar = ("player#{league}#{player}", "purse#{game}")
    name_fields: ClassVar = ("items",)

    league: str
    player: str
    game: str
    gold: int
    items: list[str] = []
    has_gifts: bool = False
    """Whether it has given or received any, so that linking its account away would lose or mint them."""


class Goods(Struct, frozen=True):
    gold: Annotated[int, Meta(ge=1, le=MOST_GOLD)] = 0
    item: Annotated[tuple[Name, ...], Meta(max_length=10)] = ()

    @property
    def text(self) -> Line:
        return goods_text(self.gold, self.item)


class Hold(Struct, frozen=True):
    """What one duel can still take from a purse."""

    duel: str
    gold: int = 0
    items: Sequence[str] = ()


def has_purses(league: LeagueContext, game: str) -> bool:
    return FighterHooks.of(league, game).opening_gold() is not None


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


def add_goods(player: Player, purse: Purse, goods: Goods) -> None:
    purse.gold += goods.gold
    purse.items += goods.item
    template = "A purse holds at most {most}, so {player} has no room for that. `give` or `mod take` makes some."
    if goods.gold and purse.gold > MOST_GOLD:
        raise Illegal(template, most=f"{MOST_GOLD:,} gold", player=player.shown)
    if goods.item and len(purse.items) > MOST_ITEMS:
        raise Illegal(template, most=f"{MOST_ITEMS} items", player=player.shown)


def remove_goods(player: Player, purse: Purse, goods: Goods) -> Goods:
    """Returns them, with each item spelt as it was in the purse."""
    if goods.gold > purse.gold:
        raise Illegal("{player} has only {gold} gold.", player=player.shown, gold=f"{purse.gold:,}")
    had = contents(purse)
    removed: list[str] = []
    purse.gold -= goods.gold
    for name in goods.item:
        if (item := find(name, purse.items)) is None:
            template = "{player} has no {other}“{name}”. {had}"
            other = "other " if find(name, removed) else ""
            raise NotFound(template, player=player.shown, other=other, name=echo(name), had=had)
        purse.items.remove(item)
        removed.append(item)
    return Goods(goods.gold, tuple(removed))


def contents(purse: Purse) -> Line:
    return line("Purse: {goods}.", goods=goods_text(purse.gold, purse.items) if purse.gold or purse.items else "0 gold")


def goods_text(gold: int, items: Sequence[str]) -> Line:
    coins = [f"{gold:,} gold"] if gold else []
    return joined([*coins, *map(UserText, items)], last=" and ")
