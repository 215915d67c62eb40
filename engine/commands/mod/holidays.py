"""Sending `away` or `back` for a player who cannot."""

from engine.commands.core.arguments import take_duration
from engine.commands.core.authority import announce_action
from engine.commands.core.context import Command, CommandContext
from engine.commands.mod.arguments import because, finish_with_reason, named_player
from engine.league.duels import holidays
from engine.text.messages import Time, line
from engine.text.refusals import Illegal, Unreadable


def away(ctx: CommandContext) -> None:
    league, player, seconds = ctx.league, named_player(ctx), take_duration(ctx)
    if seconds is None:
        raise Unreadable("Say for how long: `mod away @player 7d`.")
    reason = finish_with_reason(ctx)
    duels = holidays.begin(league, player, seconds)
    action = line("put {player} on holiday until {at}.", player=player.shown, at=Time(league.now + seconds))
    left = line("{left} They can end it with `back`.", left=holidays.allowance(league, player))
    announce_action(ctx, because(action, reason), [player.id], *duels, left)


def back(ctx: CommandContext) -> None:
    league, player, reason = ctx.league, named_player(ctx), finish_with_reason(ctx)
    if player.holiday is None:
        raise Illegal("{player} is not on holiday.", player=player.shown)
    holidays.end(league, player)
    action = line("ended the holiday of {player}.", player=player.shown)
    left = line(
        "{player}: your clocks run again. {left}", player=player.mention, left=holidays.allowance(league, player)
    )
    announce_action(ctx, because(action, reason), [player.id], left)


COMMANDS = {
    "away": Command(away, '@player <time> ["reason"]', "Hold a player's clocks for a holiday"),
    "back": Command(back, '@player ["reason"]', "End a player's holiday"),
}
