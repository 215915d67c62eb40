"""Giving and taking gold and items."""

from typing import Annotated

from msgspec import Meta, Struct

from engine.commands.core.arguments import take_game
from engine.commands.core.authority import announce_action
from engine.commands.core.context import Command, CommandContext
from engine.commands.mod.arguments import because, finish_after_game, named_player, take_reason
from engine.league.members.hooks import FighterHooks
from engine.league.members.purses import MOST_GOLD, MOST_ITEMS, Purse, contents, goods_text, purse_of
from engine.league.model.players import Player
from engine.rules.opening import chosen
from engine.rules.parts import Name
from engine.text.convert import convert
from engine.text.messages import line
from engine.text.refusals import Illegal, NotFound, Unreadable
from engine.text.words import echo, find

_USAGE = '@player <game> [gold=N] [item="name" ...]'


class Goods(Struct, frozen=True):
    gold: Annotated[int, Meta(ge=1, le=MOST_GOLD)] = 0
    item: Annotated[tuple[Name, ...], Meta(max_length=10)] = ()


def grant(ctx: CommandContext) -> None:
    player, purse, goods, reason = _read(ctx, "grant")
    purse.gold += goods.gold
    purse.items += goods.item
    if goods.gold and purse.gold > MOST_GOLD:
        raise Illegal("A purse holds at most {most} gold.", most=f"{MOST_GOLD:,}")
    if goods.item and len(purse.items) > MOST_ITEMS:
        raise Illegal("A purse holds at most {most} items. Make room with `mod take`.", most=MOST_ITEMS)
    _announce(ctx, "granted {goods} to {player} in {game}.", player, purse, goods, reason)


def take(ctx: CommandContext) -> None:
    player, purse, goods, reason = _read(ctx, "take")
    if goods.gold > purse.gold:
        raise Illegal("{player} has only {gold} gold.", player=player.shown, gold=f"{purse.gold:,}")
    purse.gold -= goods.gold
    taken = []
    for name in goods.item:
        if (item := find(name, purse.items)) is None:
            raise NotFound("{player} has no “{name}”. {has}", player=player.shown, name=echo(name), has=contents(purse))
        purse.items.remove(item)
        taken.append(item)
    _announce(ctx, "took {goods} from {player} in {game}.", player, purse, Goods(goods.gold, tuple(taken)), reason)


def _read(ctx: CommandContext, verb: str) -> tuple[Player, Purse, Goods, str]:
    player = named_player(ctx, f"{verb} {_USAGE}")
    game, reason = take_game(ctx) or ctx.league.settings.default_game, take_reason(ctx)
    goods = convert(chosen(ctx.args.take_options(), ["gold"], lists=["item"]), Goods)
    finish_after_game(ctx)
    if not _has_purses(ctx, game):
        with_purses = [name for name in ctx.league.settings.known_games if _has_purses(ctx, name)]
        raise Illegal(
            "{game} has no gold or items. Name a game that has: {games}.",
            game=ctx.league.title(game),
            games=", ".join(with_purses),
        )
    if goods == Goods():
        raise Unreadable("Say what to {verb}: `mod {verb} {usage}`.", verb=verb, usage=_USAGE)
    return player, purse_of(ctx.league, player.id, game), goods, reason


def _has_purses(ctx: CommandContext, game: str) -> bool:
    return FighterHooks.of(ctx.league, game).opening_gold() is not None


def _announce(ctx: CommandContext, template: str, player: Player, purse: Purse, goods: Goods, reason: str) -> None:
    moved = goods_text(goods.gold, goods.item)
    action = line(template, goods=moved, player=player.shown, game=ctx.league.title(purse.game))
    announce_action(ctx, because(action, reason), [player.id], contents(purse))


COMMANDS = {
    "grant": Command(grant, _USAGE, "Give gold or items"),
    "take": Command(take, _USAGE, "Take gold or items away"),
}
