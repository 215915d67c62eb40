"""Telling that a player has drifted away, so that nobody wins by forcing a duel on them."""

from engine.league.model.context import LeagueContext
from engine.league.model.duel_log import LogEntry, log_prefix
from engine.league.model.duels import Duel
from engine.league.model.players import Player
from engine.league.results.standings import IDLE_AFTER
from engine.text.refusals import Illegal
from engine.text.words import DAY, duration_text

LATEST_ENTRIES = 20


def check_not_silent(league: LeagueContext, player: Player) -> None:
    since = league.now - IDLE_AFTER
    if player.seen_on >= since // DAY:
        return
    duels = league.duels(filter(None, [*player.duels, player.last_duel]))
    if not any(_took_part(league, duel, player, since) for duel in duels):
        template = "{player} has sent me nothing in the last {time}, so no duel can be forced on them until they do."
        raise Illegal(template, player=player.shown, time=duration_text(IDLE_AFTER))


def _took_part(league: LeagueContext, duel: Duel, player: Player, since: int) -> bool:
    """A move writes nothing on its player and has no time, so one among a duel's latest counts as of its last turn."""
    seats = duel.seats_of(player.id)
    if any(duel.seats[seat].acted_at >= since for seat in seats):
        return True
    if duel.turn_opened_at < since:
        return False
    log = league.records.query(LogEntry, log_prefix(duel), limit=LATEST_ENTRIES, backwards=True)
    return any(step.by in seats for entry in log for step in entry.steps)
