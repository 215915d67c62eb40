"""Saying that you are away, and that you are back."""

from engine.commands.core.arguments import finish, take_duration
from engine.commands.core.budgets import DUEL_POST
from engine.commands.core.context import Command, CommandContext
from engine.league.duels import holidays
from engine.text.messages import Message, Time, joined, line, message
from engine.text.refusals import Illegal


def away(ctx: CommandContext) -> Message:
    league, player, seconds = ctx.league, ctx.player, take_duration(ctx)
    finish(ctx)
    if seconds is not None:
        return _take_holiday(ctx, seconds)
    if player.away_since is not None and holidays.is_away_until_back(player):
        raise Illegal("You have been away since {at}. `back` ends that.", at=Time(player.away_since))
    warnings = holidays.go_away(league, player)
    told = [line("You are away: no duel can be forced on you, and you can force none, until you send `back`.")]
    if player.holiday:
        told.append(line("Your holiday still ends at {at}.", at=Time(player.holiday.until)))
    elif running := [duel.id for duel in league.duels(player.duels) if duel.is_running]:
        how = "`away 7d` holds your clocks for a week." if league.settings.holiday_days else "A mod can pause it."
        told.append(line("The clock still runs in {ids}. {how}", ids=joined(running, last=" and "), how=line(how)))
    return message(*told, *warnings)


def back(ctx: CommandContext) -> Message:
    league, player, holiday = ctx.league, ctx.player, ctx.player.holiday
    finish(ctx)
    if player.away_since is None:
        raise Illegal("You are not away. `away` keeps forced duels off you while you cannot play.")
    holidays.come_back(league, player)
    told = [line("Welcome back. Duels can be forced on you again.")]
    if holiday:
        told.append(line("Your clocks run again. {left}", left=holidays.allowance(league, player)))
        _charge_for_news(ctx)
    if queued := [duel.id for duel in league.duels(player.duels) if duel.phase == "queued"]:
        told.append(line("Waiting for you: {ids}. See `status`.", ids=joined(queued, last=" and ")))
    return message(*told)


def _take_holiday(ctx: CommandContext, seconds: int) -> Message:
    league, player = ctx.league, ctx.player
    duels = holidays.begin(league, player, seconds)
    _charge_for_news(ctx)
    template = "You are on holiday until {at}: your clocks are held, and no duel can be forced on you."
    return message(
        line(template, at=Time(league.now + seconds)),
        *duels,
        line("{left} `back` returns what you do not use.", left=holidays.allowance(league, player)),
    )


def _charge_for_news(ctx: CommandContext) -> None:
    """Each of the sender's duels is about to post it."""
    ctx.charge.work += DUEL_POST * len(ctx.player.duels)


COMMANDS = {
    "away": Command(away, "[7d]", "Keep forced duels off you. With a time, hold your clocks too"),
    "back": Command(back, "", "Say that you are no longer away"),
}
