"""Scrubbing one duel, or one partition of other records.

Each is given room for so many changes, and returns what is left of it. Unfinished, it leaves `log_after` set.
"""

from typing import TYPE_CHECKING

from engine.league.members.namesakes import give_up_name
from engine.league.model.context import LeagueContext
from engine.league.model.duel_log import LogEntry, log_entries, log_prefix
from engine.league.model.duels import Duel, duel_key
from engine.league.model.names import Named
from engine.league.model.players import Fighter, Player
from engine.league.moderation.amendments import mark_again
from engine.league.moderation.previews import Preview
from engine.league.results.settlements import Settlement
from engine.ports.store import Key
from engine.storage.record_types import record_type

if TYPE_CHECKING:
    from engine.league.privacy.redactions import Redaction

PAGE = 250
BYTES_A_CHANGE = 50_000
"""A larger log entry, as `auto` can write, counts as several changes, since a transaction holds only 4 MB."""


def scrub_partition(league: LeagueContext, job: "Redaction", partition: str, room: int) -> int:
    page = league.transaction.world.store.query(partition, after=job.log_after, limit=PAGE)
    kinds = {item.key: kind for item in page if issubclass(kind := record_type(item.kind), Player | Fighter | Named)}
    league.records.load(kinds)
    for key, kind in kinds.items():
        if record := league.records.peek(kind, key):
            before = record.body()
            match record:
                case Player():
                    job.scrub.member(record)
                case Fighter():
                    job.scrub.fighter(league, record)
                case Named():
                    job.scrub.named(record)
            if isinstance(record, Player) and record.is_nameless:
                give_up_name(league, record)
            room -= record.body() != before
        if room <= 0:
            job.log_after = key.name
            return room
    job.log_after = page[-1].key.name if len(page) == PAGE else ""
    return room


def scrub_duel(league: LeagueContext, job: "Redaction", duel_id: str, room: int) -> int:
    key, settlement_key = keys_of(league, duel_id)
    duel = league.records.peek(Duel, key)
    assert duel
    scrub_head(league, job, duel)
    if settlement := league.records.peek(Settlement, settlement_key):
        job.scrub.settlement(league, duel, settlement)
    for preview in league.records.query(Preview, Preview.key_of(league=league.id, duel=duel_id, mod=""), limit=PAGE):
        if not job.scrub.keeps_reason(duel, preview.reason):
            league.records.remove(preview.key)
            room -= 1
    room = _scrub_log(league, job, duel, room)
    if duel.id in job.unmarked and not job.log_after:
        mark_again(league, duel, log_entries(league.records, duel))
        job.unmarked.remove(duel.id)
        job.remarked += 1
    return room


def scrub_head(league: LeagueContext, job: "Redaction", duel: Duel) -> None:
    marked = _under_the_mark(duel)
    job.scrub.duel(league, duel)
    if duel.has_started and marked != _under_the_mark(duel) and duel.id not in job.unmarked:
        job.unmarked.append(duel.id)


def _under_the_mark(duel: Duel) -> object:
    return [{**seat.sheet, "name": ""} for seat in duel.seats], duel.house_rules


def _scrub_log(league: LeagueContext, job: "Redaction", duel: Duel, room: int) -> int:
    prefix = log_prefix(duel)
    job.log_after = job.log_after or prefix.name
    log = league.records.query(LogEntry, prefix, after=job.log_after, limit=PAGE)
    for entry in log:
        steps = [job.scrub.step(duel, number, step) for number, step in enumerate(entry.steps, entry.first)]
        if steps != entry.steps:
            if room <= 0:
                return room
            entry.steps = steps
            room -= 1 + len(entry.body().encode()) // BYTES_A_CHANGE
        job.log_after = entry.key.name
    if len(log) < PAGE:
        job.log_after = ""
    return room


def keys_of(league: LeagueContext, duel: str) -> tuple[Key, Key]:
    return duel_key(league.id, duel), Settlement.key_of(league=league.id, duel=duel)
