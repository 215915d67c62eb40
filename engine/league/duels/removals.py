"""Taking one player out of a group, so that a ban or an erasure does not spoil the fight for the rest."""

from engine.league.duels import lineups, play
from engine.league.duels.prompts import prompted
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel
from engine.text.messages import line


def can_go_on_without(duel: Duel, player: str) -> bool:
    if duel.phase == "gathering":
        return duel.challenger.player != player
    return duel.is_running and duel.is_group and not duel.is_solo


def remove(league: LeagueContext, duel: Duel, player: str) -> None:
    """In a fight that has begun, their fighter yields."""
    if not duel.is_running:
        told = lineups.unseat(league, duel, player)
        league.post(duel, prompted(league, duel, told, notify=False))
    elif not duel.seats[seat := duel.seats_of(player)[0]].is_out:
        play.withdraw(league, duel, seat, line("{player} can no longer play.", player=duel.seats[seat].shown))


def remove_banned(league: LeagueContext, duel: Duel) -> None:
    """It is done on the duel's alarm, since the endings of several fights would not fit the ban's transaction."""
    for player in league.players(one for one in duel.players if can_go_on_without(duel, one)):
        if player.banned and not duel.ending:
            remove(league, duel, player.id)
