"""Muting, pardoning and banning a player."""

from engine.commands.core.arguments import take_duration
from engine.commands.core.authority import announce_action
from engine.commands.core.context import Command, CommandContext
from engine.commands.mod.arguments import because, finish_with_reason, named_player
from engine.league.duels.endings import wake_queued
from engine.league.duels.removals import can_go_on_without
from engine.league.members.conditions import lift_all
from engine.league.moderation import mutes
from engine.text.messages import Time, joined, line
from engine.text.refusals import Illegal, Unreadable
from engine.text.words import DAY, MINUTE, duration_text

LONGEST_MUTE = 365 * DAY
_WITH_REASON = '@player ["reason"]'


def mute(ctx: CommandContext) -> None:
    league, player = ctx.league, named_player(ctx)
    seconds, reason = _take_time(ctx), finish_with_reason(ctx)
    if not MINUTE <= seconds <= LONGEST_MUTE:
        raise Unreadable("A mute must be from 1 minute to {most}.", most=duration_text(LONGEST_MUTE))
    if player.muted_until >= league.now + seconds:
        raise Illegal(
            "{player} is already muted until {at}. To shorten that, `mod pardon @player` first.",
            player=player.shown,
            at=Time(player.muted_until),
        )
    told = mutes.mute(
        league, player, league.now + seconds, reason or "Muted by a mod of the duel league", ctx.request.place
    )
    action = line("muted {player} for {time}.", player=player.shown, time=duration_text(seconds))
    announce_action(ctx, because(action, reason), [player.id], *told)


def _take_time(ctx: CommandContext) -> int:
    if (seconds := take_duration(ctx)) is None:
        raise Unreadable('Say for how long, since a mute always ends: `mod mute @player 7d "reason"`.')
    return seconds


def pardon(ctx: CommandContext) -> None:
    league, player, reason = ctx.league, named_player(ctx), finish_with_reason(ctx)
    told = mutes.unmute(league, player, ctx.request.place)
    for fighter in league.fighters_of(player):
        if lifted := lift_all(fighter, league.now):
            told.append(line("{name} is no longer {what}.", name=fighter.shown, what=joined(lifted, last=" or ")))
    if not told:
        raise Illegal(
            "{player} has no mute or lock-out to lift.{ban}",
            player=player.shown,
            ban=line(" `mod unban @player` lifts their ban.") if player.banned else "",
        )
    announce_action(ctx, because(line("pardoned {player}.", player=player.shown), reason), [player.id], *told)


def ban(ctx: CommandContext) -> None:
    player, reason = named_player(ctx), finish_with_reason(ctx)
    if player.banned:
        raise Illegal("{player} is banned already. `mod unban @player` lifts that.", player=player.shown)
    player.banned = True
    groups = [duel for duel in ctx.league.duels(player.duels) if can_go_on_without(duel, player.id)]
    for duel in groups:
        duel.alarm = ctx.league.now
    others = [duel for duel in player.duels if all(duel != group.id for group in groups)]
    told = [
        line(template, ids=joined(ids))
        for template, ids in (
            ("The others go on without them in {ids}.", [duel.id for duel in groups]),
            ("Their open duels stand until `mod end` or `mod void`: {ids}.", others),
        )
        if ids
    ]
    action = line("banned {player} from duelling in this league.", player=player.shown)
    announce_action(ctx, because(action, reason), [player.id], *told)


def unban(ctx: CommandContext) -> None:
    player, reason = named_player(ctx), finish_with_reason(ctx)
    if not player.banned:
        raise Illegal("{player} is not banned.", player=player.shown)
    player.banned = False
    wake_queued(ctx.league, player.id)
    announce_action(ctx, because(line("lifted the ban on {player}.", player=player.shown), reason), [player.id])


COMMANDS = {
    "mute": Command(mute, '@player <time> ["reason"]', "Keep a player out of new duels for a time"),
    "pardon": Command(pardon, _WITH_REASON, "Lift a mute, and every lock-out of the player's fighters"),
    "ban": Command(ban, _WITH_REASON, "Keep a player out of new duels until further notice"),
    "unban": Command(unban, _WITH_REASON, "Lift a ban"),
}
