"""Waking a record whose `due` time has come."""

from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any

from engine.commands.core.requests import handle
from engine.commands.hello import Greeting, wake_greeting
from engine.league.duels import holidays
from engine.league.duels.game_faults import recover
from engine.league.duels.hooks import DuelHooks, Waker
from engine.league.duels.timeouts import awaited_seats, wake_duel
from engine.league.linking.closure import Closing, freeze, walk_on
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel
from engine.league.model.leagues import League, league_key
from engine.league.model.players import Player
from engine.league.model.tournaments import Match, Tournament
from engine.league.moderation.mute_ends import MuteEnd, wake_mute_end
from engine.league.moderation.uploads import Upload
from engine.league.privacy.redactions import Redaction, wake_redaction
from engine.league.results.bulletins import Bulletin, wake_bulletin
from engine.league.results.recounts import Recount, wake_recount
from engine.league.results.reordering import Reordering, reorder
from engine.league.results.schedules import Schedule, wake_schedule
from engine.league.results.seasons import Season, find_champions
from engine.league.results.standings import Standing, go_idle
from engine.league.tournaments.matches import wake_match
from engine.league.tournaments.rounds import wake_tournament
from engine.ports.chat import Undeliverable
from engine.ports.store import Key
from engine.ports.world import World
from engine.rules.game import GameFault
from engine.spreadsheets.matching_claims import wake_approving
from engine.spreadsheets.rows import Approving
from engine.spreadsheets.uploads import SheetUpload
from engine.storage.record_types import record_type
from engine.storage.records import Record, check_format
from engine.storage.transaction import Transaction, transact

ALARM_TAKES = 30
"""Seconds. A deadline this near can pass between a first look at a duel and the decision on it."""


def _on_use(module: str, waker: str) -> Callable[[LeagueContext, Any], None]:
    """For what is slow to load, and no other alarm needs."""
    return lambda league, record: getattr(import_module(module), waker)(league, record)


_WAKERS: tuple[Waker, ...] = (
    (Duel, wake_duel),
    (Player, holidays.end),
    (Tournament, wake_tournament),
    (Match, wake_match),
    (Redaction, wake_redaction),
    (Closing, walk_on),
    (Season, find_champions),
    (Reordering, reorder),
    (Schedule, wake_schedule),
    (Bulletin, wake_bulletin),
    (Recount, wake_recount),
    (Standing, go_idle),
    (Upload, _on_use("engine.commands.mod.game_previews", "wake_upload")),
    (SheetUpload, _on_use("engine.commands.mod.spreadsheet_previews", "wake_sheet")),
    (Approving, wake_approving),
    (MuteEnd, wake_mute_end),
)
_STILL_WOKEN = ("closing", "mute-end", "recount", "redaction", "reordering", "season")
"""The kinds of record whose work goes on in a league that has been closed."""


def wake(world: World, key: Key) -> None:
    """An alarm that is early, stale or repeated finds nothing due, and changes nothing."""
    _fetch_missed_moves(Transaction(world), key)
    transact(world, lambda transaction: _wake_if_due(transaction, key))


def _wake_if_due(transaction: Transaction, key: Key) -> None:
    records = transaction.records
    item = records.item(key)
    if item is None or item.due is None or item.due > transaction.now:
        return
    check_format(item)
    record = records.need(record_type(item.kind), key)
    if isinstance(record, Greeting):  # it has no league yet
        wake_greeting(transaction, record)
        return
    league = _league_of(transaction, record)
    if league.settings.is_being_imported:
        return
    game, _, own_kind = item.kind.partition(".")
    waker = dict(DuelHooks.of(league, game).wakers if own_kind else _WAKERS)[type(record)]
    try:
        (freeze if league.settings.joined and item.kind not in _STILL_WOKEN else waker)(league, record)
    except GameFault as fault:
        recover(league, fault)


def _fetch_missed_moves(look: Transaction, key: Key) -> None:
    """Before a forfeit, ask each platform that can lose webhooks for what it never sent."""
    item, world = look.records.item(key), look.world
    if item is None or item.kind != Duel.stored_as:
        return
    duel = Duel.from_item(item)
    if duel.deadline > look.now + ALARM_TAKES:
        return
    platforms = {person.platform for seat in awaited_seats(_league_of(look, duel), duel) for person in seat.people}
    for platform in sorted(platforms & world.chats.keys()):
        with suppress(Undeliverable):
            for request in world.chats[platform].missed(duel.turn_opened_at or duel.created_at):
                handle(world, request)


def _league_of(transaction: Transaction, record: Record) -> LeagueContext:
    settings = transaction.records.peek(League, league_key(record.league_id))
    assert settings
    return LeagueContext(transaction, settings)
