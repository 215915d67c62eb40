"""Giving and taking gold and items."""

from typing import Annotated

from msgspec import Meta, Struct

from engine.commands.core.authority import decree
from engine.commands.core.context import Call, Command
from engine.commands.mod.arguments import because, finish_after_game, named_player, take_reason
from engine.league.members.purses import MOST_GOLD, MOST_ITEMS, Purse, contents, goods_text, purse_of
from engine.league.model.hooks import customs_of
from engine.league.model.players import Player
from engine.rules.opening import chosen
from engine.rules.parts import Name
from engine.rules.registry import GAMES, game_named
from engine.text.convert import convert
from engine.text.messages import line
from engine.text.refusals import Illegal, NotFound, Unreadable
from engine.text.words import echo, find

_USAGE = '@player <game> [gold=N] [item="name" ...]'


class Goods(Struct, frozen=True):
    gold: Annotated[int, Meta(ge=1, le=MOST_GOLD)] = 0
    item: Annotated[tuple[Name, ...], Meta(max_length=10)] = ()


def grant(call: Call) -> None:
    player, purse, goods, reason = _read(call, "grant")
    purse.gold += goods.gold
    purse.items += goods.item
    if goods.gold and purse.gold > MOST_GOLD:
        raise Illegal("A purse holds at most {most} gold.", most=f"{MOST_GOLD:,}")
    if goods.item and len(purse.items) > MOST_ITEMS:
        raise Illegal("A purse holds at most {most} items. Make room with `mod take`.", most=MOST_ITEMS)
    _announce(call, "granted {goods} to {player} in {game}.", player, purse, goods, reason)


def take(call: Call) -> None:
    player, purse, goods, reason = _read(call, "take")
    if goods.gold > purse.gold:
        raise Illegal("{player} has only {gold} gold.", player=player.shown, gold=f"{purse.gold:,}")
    purse.gold -= goods.gold
    taken = []
    for name in goods.item:
        if (item := find(name, purse.items)) is None:
            raise NotFound("{player} has no “{name}”. {has}", player=player.shown, name=echo(name), has=contents(purse))
        purse.items.remove(item)
        taken.append(item)
    _announce(call, "took {goods} from {player} in {game}.", player, purse, Goods(goods.gold, tuple(taken)), reason)


def _read(call: Call, verb: str) -> tuple[Player, Purse, Goods, str]:
    player = named_player(call, f"{verb} {_USAGE}")
    game, reason = call.take_game() or call.scene.league.default_game, take_reason(call)
    goods = convert(chosen(call.said.options, ["gold"], lists=["item"]), Goods)
    call.said.options = {}
    finish_after_game(call)
    with_purses = [name for name in GAMES if customs_of(call.scene, name).opening_gold() is not None]
    if game not in with_purses:
        raise Illegal(
            "{game} has no gold or items. Name a game that has: {games}.",
            game=game_named(game).title,
            games=", ".join(with_purses),
        )
    if goods == Goods():
        raise Unreadable("Say what to {verb}: `mod {verb} {usage}`.", verb=verb, usage=_USAGE)
    return player, purse_of(call.scene, player.id, game), goods, reason


def _announce(call: Call, template: str, player: Player, purse: Purse, goods: Goods, reason: str) -> None:
    moved = goods_text(goods.gold, goods.item)
    action = line(template, goods=moved, player=player.shown, game=game_named(purse.game).title)
    decree(call, because(action, reason), [player.id], contents(purse))


COMMANDS = {
    "grant": Command(grant, _USAGE, "Give gold or items"),
    "take": Command(take, _USAGE, "Take gold or items away"),
}
