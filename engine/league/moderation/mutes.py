"""Muting a player. It always keeps them out of new duels, and a league can add its platform's own mute."""

from engine.league.duels.endings import wake_queued
from engine.league.model.context import LeagueContext
from engine.league.model.players import Player, direct_to
from engine.storage.outbox_items import PlatformMute, PlatformUnmute, mute_queue
from engine.text.messages import Line, Time, line
from engine.text.people import Place


def mute(league: LeagueContext, player: Player, until: int, reason: str, place: Place | None) -> list[Line]:
    """`reason` is for the platform's own records. `place` is in the community that silences them, and hears of it."""
    if player.muted_until >= until:
        template = "{player} is already muted until {at}, and that stands."
        return [line(template, player=player.shown, at=Time(player.muted_until))]
    player.muted_until = until
    template = "{player} is muted until {at}, and cannot start or accept duels."
    told = [line(template, player=player.shown, at=Time(until))]
    if league.settings.mutes == "platform" and (where := _where(player, place)):
        league.transaction.enqueue(league.id, mute_queue(player.id), PlatformMute(player.id, where, until, reason))
        told.append(line("I am asking the platform to stop them from posting too, and will say how that goes."))
    wake_queued(league, player.id)
    return told


def unmute(league: LeagueContext, player: Player, place: Place | None) -> list[Line]:
    """End a mute now. Our silence is lifted even if `muted_until` is already clear, or the league's setting changed."""
    told = []
    if player.muted_until > league.now:
        player.muted_until = league.now
        told.append(line("{player} is no longer muted, and can duel again.", player=player.shown))
    if player.silenced_until > league.now and (where := player.silenced_in or _where(player, place)):
        league.transaction.enqueue(league.id, mute_queue(player.id), PlatformUnmute(player.id, where))
        told.append(line("I am asking the platform to let {player} post again.", player=player.shown))
    wake_queued(league, player.id)
    return told


def _where(player: Player, place: Place | None) -> Place | None:
    """The given place if the player has an account on its platform, and otherwise their home."""
    return next((where for where in (place, player.home) if where and direct_to(player.people, where)), None)
