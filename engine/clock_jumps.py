"""Mending what was written while the clock was ahead, which would otherwise wait until that time really came."""

from contextlib import suppress
from functools import partial

from engine.league.duels import heartbeat
from engine.league.duels.timeouts import rewind
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel
from engine.league.model.leagues import League, league_key
from engine.league.results.schedules import Schedule, rewind_schedule
from engine.outbox import stuck_queues
from engine.ports.store import Key
from engine.ports.world import Incident, World
from engine.storage.outbox_items import STUCK_AFTER, OutboxItem
from engine.storage.records import UNREADABLE
from engine.storage.transaction import Transaction, transact
from engine.text.words import DAY

FURTHEST_ALARM = 400 * DAY


def mend(world: World, ahead_until: int) -> None:
    """`ahead_until` is the latest time that the wrong clock can have shown. If this is cut short, it runs again."""
    world.report(Incident("clock went back", "heartbeat", f"{ahead_until - world.clock()} s"))
    horizon = ahead_until + FURTHEST_ALARM
    stuck_queues.release(world, world.store.get(stuck_queues.queues_due(world, horizon)).values())
    for _, key in list(world.store.due(horizon)):
        with suppress(*UNREADABLE):  # the sweep reports it
            transact(world, partial(_bring_back, key, ahead_until))
    transact(world, heartbeat.note_mended)


def _bring_back(key: Key, ahead_until: int, transaction: Transaction) -> None:
    records, now = transaction.records, transaction.now
    kind = item.kind if (item := records.item(key)) else None
    if kind == OutboxItem.stored_as:
        waiting = records.need(OutboxItem, key)
        waiting.written_at = min(waiting.written_at, now - STUCK_AFTER)
    elif kind == Schedule.stored_as:
        schedule = records.need(Schedule, key)
        rewind_schedule(LeagueContext(transaction, records.need(League, league_key(schedule.league))), schedule)
    elif kind == Duel.stored_as:
        duel = records.need(Duel, key)
        settings = records.need(League, league_key(duel.league))
        if now < duel.clock_started_at <= ahead_until and not settings.is_being_imported:
            rewind(LeagueContext(transaction, settings), duel)
