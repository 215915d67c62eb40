"""Giving and taking gold and items."""

from engine.commands.core.arguments import take_game
from engine.commands.core.authority import announce_action
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.gold_and_items import GOODS_USAGE, check_goods, take_goods
from engine.commands.core.prose import check_apart
from engine.commands.mod.arguments import because, finish_after_game, named_player, named_players, take_reason
from engine.league.members.purses import Goods, add_goods, contents, purse_of, remove_goods
from engine.text.messages import joined, line

MOST_GRANTED = 15
"""Someone who is new to the league takes five of a transaction's hundred items."""


def grant(ctx: CommandContext) -> None:
    league, players = ctx.league, named_players(ctx, MOST_GRANTED)
    game, goods, reason = _read(ctx)
    check_apart(ctx.args, with_mentions=len(players) > 1)
    purses = [purse_of(league, player.id, game) for player in players]
    for player, purse in zip(players, purses, strict=True):
        add_goods(player, purse, goods)
    action = line(
        "granted {goods} to {each}{players} in {game}.",
        goods=goods.text,
        each="each of " if len(players) > 1 else "",
        players=joined((player.shown for player in players), last=" and "),
        game=league.title(game),
    )
    follows = contents(purses[0]) if len(purses) == 1 else line("`sheet` shows your purse.")
    announce_action(ctx, because(action, reason), [player.id for player in players], follows)


def take(ctx: CommandContext) -> None:
    player = named_player(ctx)
    game, goods, reason = _read(ctx)
    purse = purse_of(ctx.league, player.id, game)
    taken = remove_goods(player, purse, goods).text
    action = line(
        "took {goods} from {player} in {game}.", goods=taken, player=player.shown, game=ctx.league.title(game)
    )
    announce_action(ctx, because(action, reason), [player.id], contents(purse))


def _read(ctx: CommandContext) -> tuple[str, Goods, str]:
    game, reason = take_game(ctx) or ctx.league.settings.default_game, take_reason(ctx)
    goods = take_goods(ctx)
    finish_after_game(ctx)
    check_goods(ctx, game, goods)
    return game, goods, reason


COMMANDS = {
    "grant": Command(grant, f"@player ... <game> {GOODS_USAGE}", "Give gold or items to one player or several"),
    "take": Command(take, f"@player <game> {GOODS_USAGE}", "Take gold or items away"),
}
