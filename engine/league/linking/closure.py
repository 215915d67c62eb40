"""Closing the league that a community has left: its open duels are voided, and then nothing in it changes.

The list of open duels can lag, and a duel can start in the very moment of closing. So the list is walked
three times, and a duel that every walk misses is voided by its own alarm, before any clock can forfeit it.
"""

from contextlib import suppress
from typing import ClassVar

from msgspec.structs import replace

from engine.league.duels import endings
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel, open_duels
from engine.league.tournaments.rounds import cancel_all
from engine.ports.store import Conflict, Put
from engine.storage.records import Record
from engine.text.words import MINUTE

DUELS_A_STEP = 25
PAUSES_BETWEEN_WALKS = (MINUTE, 10 * MINUTE)


class Closing(Record):
    """How far the walks through a closed league's open duels have come."""

    stored_as: ClassVar = "closing"
    address: ClassVar = ("league#{league}", "closing")

    league: str
    next_at: int
    walks: int = 0
    after: str = ""

    def due(self) -> int:
        return self.next_at


def close(league: LeagueContext, joined: str) -> None:
    league.settings.joined = joined
    cancel_all(league)
    league.records.add(Closing(league=league.id, next_at=league.now))


def freeze(league: LeagueContext, record: Record) -> None:
    """What comes due in a closed league does not happen."""
    if isinstance(record, Duel):
        endings.void(league, record, "This community has joined another league. A new challenge starts there.")
    else:
        _never_wake(league, record)


def walk_on(league: LeagueContext, closing: Closing) -> None:
    """Each duel is woken to end in a transaction of its own."""
    listed = league.records.listed(open_duels(league.id), after=closing.after, limit=DUELS_A_STEP)
    for duel in league.records.peek_all(Duel, (key for _, key in listed)):
        if duel.ending is None:
            duel.alarm = league.now
    if len(listed) == DUELS_A_STEP:
        closing.after = listed[-1][0]
    elif closing.walks < len(PAUSES_BETWEEN_WALKS):
        closing.next_at = league.now + PAUSES_BETWEEN_WALKS[closing.walks]
        closing.walks, closing.after = closing.walks + 1, ""
    else:
        league.records.remove(closing.key)


def _never_wake(league: LeagueContext, record: Record) -> None:
    """A record's `due` follows from its fields, which must stay as they are, so it is taken off the item alone."""
    item = league.records.item(record.key)
    assert item
    with suppress(Conflict):
        league.transaction.world.store.commit([Put(replace(item, due=None), item.version)])
