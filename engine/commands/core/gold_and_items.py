"""Reading the gold and items that a command moves."""

from engine.commands.core.context import CommandContext
from engine.league.members.purses import Goods, has_purses
from engine.rules.opening import chosen
from engine.text.convert import convert
from engine.text.refusals import Illegal, Unreadable

GOODS_USAGE = '[gold=N] [item="name" ...]'


def take_goods(ctx: CommandContext) -> Goods:
    return convert(chosen(ctx.args.take_options(), ["gold"], lists=["item"]), Goods)


def check_goods(ctx: CommandContext, game: str, goods: Goods) -> None:
    league = ctx.league
    if not has_purses(league, game):
        raise Illegal(
            "{game} has no gold or items. Name a game that has: {games}.",
            game=league.title(game),
            games=", ".join(name for name in league.settings.known_games if has_purses(league, name)),
        )
    if goods == Goods():
        raise Unreadable("Name some gold or an item: `{usage}`.", usage=ctx.usage)
