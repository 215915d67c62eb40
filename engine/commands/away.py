"""Saying that you are away, and that you are back."""

from engine.commands.core.arguments import finish
from engine.commands.core.context import Command, CommandContext
from engine.league.duels.endings import wake_queued
from engine.text.messages import Message, Time, joined, line, message
from engine.text.refusals import Illegal


def away(ctx: CommandContext) -> Message:
    league, player = ctx.league, ctx.player
    finish(ctx)
    if player.away_since is not None:
        raise Illegal("You have been away since {at}. `back` ends that.", at=Time(player.away_since))
    player.away_since = league.now
    wake_queued(league, player.id)
    told = [line("You are away: no duel can be forced on you, and you can force none, until you send `back`.")]
    if running := [duel.id for duel in league.duels(player.duels) if duel.is_running]:
        told.append(line("The clock still runs in {ids}. A mod can pause it.", ids=joined(running, last=" and ")))
    return message(*told)


def back(ctx: CommandContext) -> Message:
    league, player = ctx.league, ctx.player
    finish(ctx)
    if player.away_since is None:
        raise Illegal("You are not away. `away` keeps forced duels off you while you cannot play.")
    player.away_since = None
    wake_queued(league, player.id)
    told = [line("Welcome back. Duels can be forced on you again.")]
    if queued := [duel.id for duel in league.duels(player.duels) if duel.phase == "queued"]:
        told.append(line("Waiting for you: {ids}. See `status`.", ids=joined(queued, last=" and ")))
    return message(*told)


COMMANDS = {
    "away": Command(away, "", "Keep forced duels off you while you cannot play"),
    "back": Command(back, "", "Say that you are no longer away"),
}
