"""Waking a record whose `due` time has come."""

from engine.league.duels.timeouts import wake_duel
from engine.league.linking.closure import Closing, freeze, walk_on
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel
from engine.league.model.hooks import Waker, hooks_named
from engine.league.model.leagues import League, league_key
from engine.league.model.tournaments import Match, Tournament
from engine.league.privacy.redactions import Redaction, wake_redaction
from engine.league.results.seasons import Season, find_champions
from engine.league.results.standings import Standing, go_idle
from engine.league.tournaments.matches import wake_match
from engine.league.tournaments.rounds import wake_tournament
from engine.ports.store import Key
from engine.storage.records import check_format
from engine.storage.transaction import Transaction

_WAKERS: tuple[Waker, ...] = (
    (Duel, wake_duel),
    (Tournament, wake_tournament),
    (Match, wake_match),
    (Redaction, wake_redaction),
    (Closing, walk_on),
    (Season, find_champions),
    (Standing, go_idle),
)
_STILL_WOKEN = ("closing", "redaction", "season")
"""The kinds of record whose work goes on in a league that has been closed."""


def wake(transaction: Transaction, key: Key) -> None:
    """An alarm that is early, stale or repeated finds nothing due, and changes nothing."""
    records = transaction.records
    item = records.item(key)
    if item is None or item.due is None or item.due > transaction.now:
        return
    check_format(item)
    game, _, own_kind = item.kind.partition(".")
    wakers = hooks_named(game).wakers if own_kind else _WAKERS
    kind, waker = next((kind, waker) for kind, waker in wakers if kind.stored_as == item.kind)
    record = records.need(kind, key)
    league = records.peek(League, league_key(record.league_id))
    assert league
    if league.is_being_imported:
        return
    if league.joined and item.kind not in _STILL_WOKEN:
        waker = freeze
    waker(LeagueContext(transaction, league), record)
