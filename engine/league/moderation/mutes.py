"""Muting a player. It always keeps them out of new duels, and a league can add its platform's own mute."""

from collections.abc import Iterable, Sequence

from engine.league.duels.endings import wake_queued
from engine.league.model.context import LeagueContext
from engine.league.model.players import Player, direct_to
from engine.storage.outbox_items import PlatformMute, PlatformUnmute, mute_queue
from engine.text.messages import Line, Time, joined, line
from engine.text.people import Place


def mute(league: LeagueContext, player: Player, until: int, reason: str, place: Place | None) -> list[Line]:
    """`reason` is for the platform's own records. `place` is in the community that silences them, and hears of it."""
    return mute_all(league, [(player, place)], until, reason)


def mute_all(
    league: LeagueContext, players: Iterable[tuple[Player, Place | None]], until: int, reason: str
) -> list[Line]:
    """They share a line."""
    told, muted, is_asking = [], [], False
    for player, place in players:
        if player.muted_until >= until:
            template = "{player} is already muted until {at}, and that stands."
            told.append(line(template, player=player.shown, at=Time(player.muted_until)))
            continue
        player.muted_until = until
        muted.append(player)
        if league.settings.mutes == "platform" and (where := _where(player, place)):
            league.transaction.enqueue(league.id, mute_queue(player.id), PlatformMute(player.id, where, until, reason))
            is_asking = True
        wake_queued(league, player.id)
    if muted:
        template = "{they_are} muted until {at}, and cannot start or accept duels."
        told.append(line(template, they_are=they_are(muted), at=Time(until)))
    if is_asking:
        told.append(line("I am asking the platform to stop them from posting too, and will say how that goes."))
    return told


def they_are(players: Sequence[Player]) -> Line:
    names = joined((player.shown for player in players), last=" and ")
    return line("{names} {are}", names=names, are="are" if len(players) > 1 else "is")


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
