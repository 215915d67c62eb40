"""Taking a scrub through a league's records, one bounded transaction at a time.

Each step commits its changes together with its place, so an interrupted redaction goes on from there.
"""

from collections.abc import Callable
from functools import partial
from typing import ClassVar, Literal, TypeVar

from engine.league.duels import endings, removals
from engine.league.duels.hooks import DuelHooks
from engine.league.model.context import LeagueContext
from engine.league.model.duel_register import Registered, register_prefix
from engine.league.model.names import NamedPartition, names_prefix
from engine.league.model.players import Fighter, players_list
from engine.league.moderation.audit import AuditEntry
from engine.league.moderation.reports import Report, reports_prefix
from engine.league.privacy.partitions import keys_of, scrub_duel, scrub_head, scrub_partition
from engine.league.privacy.personal import Everything, FighterName, PlayerName
from engine.league.privacy.scrubs import RolePlay, Words
from engine.ports.store import Key
from engine.storage.outbox_items import SetAside
from engine.storage.records import Record
from engine.text.messages import Line, line, message
from engine.text.people import Place
from engine.text.words import counted

R = TypeVar("R", bound=Record)

BATCH = 40
"""The most records that one step changes, besides its duels and their settlements."""
PARTITIONS_A_STEP = 10
"""Duels, players, teams and so on."""
OUTBOX_ITEMS_A_STEP = 10
_REMARKED = "A record's mark covers the names of weapons and moves, so there is a new mark on {duels}."

AnyScrub = RolePlay | Words | FighterName | PlayerName | Everything
Stage = Literal[
    "fighters", "open duels", "duels", "one duel", "holds", "players", "names", "audit", "reports", "letters"
]


class Redaction(Record):
    """It holds what is being removed, and so is deleted by its own last step."""

    stored_as: ClassVar = "redaction"
    address: ClassVar = ("redaction#{league}#{id}", "redaction")

    league: str
    id: str
    at: int
    scrub: AnyScrub
    stages: list[Stage]
    """Those that are left."""
    done: Line
    tell: Place | None
    subject: str
    """The player or the duel, if it is about one."""
    steps: int = 0
    """Each step changes this, which sets the alarm for the next."""
    after: str = ""
    """The last record that this stage has finished."""
    log_after: str = ""
    """How far it is through the next duel's log or the next partition, if it has begun on that."""
    names_sought: int = 0
    """How many names were known when this pass through the duels began."""
    within: str = ""
    """The duel or partition that `log_after` is in. A list can change between two steps."""
    unmarked: list[str] = []
    """The duels that need a new mark, once their logs have been gone through."""
    remarked: int = 0

    def due(self) -> int:
        return self.at


def begin(
    league: LeagueContext, scrub: AnyScrub, subject: str, stages: list[Stage], done: Line, tell: Place | None
) -> None:
    league.records.add(
        Redaction(
            league=league.id,
            id=league.token(4),
            at=league.now,
            scrub=scrub,
            stages=stages,
            done=done,
            tell=tell,
            subject=subject,
        )
    )


def wake_redaction(league: LeagueContext, job: Redaction) -> None:
    job.steps += 1
    if _STAGES[job.stages[0]](league, job):
        job.stages, job.after, job.log_after = job.stages[1:], "", ""
    if not job.stages:
        league.records.remove(job.key)
        marks = [line(_REMARKED, duels=counted(job.remarked, "duel"))] if job.remarked else []
        league.send(job.tell, message(job.done, *marks))


def _fighters(league: LeagueContext, job: Redaction) -> bool:
    prefix = Fighter.key_of(league=league.id, owner=job.subject, id="")
    return _batch(league, job, Fighter, prefix, partial(job.scrub.fighter, league))


def _open_duels(league: LeagueContext, job: Redaction) -> bool:
    """One at a time, since a void can refund, post and wake other duels. Its post must not show the name."""
    player = league.player(job.subject)
    for duel in league.duels(player.duels[:1]):
        scrub_head(league, job, duel)
        if removals.can_go_on_without(duel, job.subject):
            removals.remove(league, duel, job.subject)
            player.duels = [other for other in player.duels if other != duel.id]
        else:
            endings.void(league, duel, "One of its players has left the league.")
        return False
    return True


def _duels(league: LeagueContext, job: Redaction) -> bool:
    """Everyone's, newest first, since anyone's role-play can hold the name. A former name found means another pass."""
    if not (job.after or job.log_after):
        job.names_sought = len(job.scrub.names)
    prefix = register_prefix(league.id)
    entries = league.records.query(Registered, prefix, after=job.after, limit=PARTITIONS_A_STEP, backwards=True)
    league.records.load(key for entry in entries for key in keys_of(league, entry.duel))
    if not _walk(league, job, [(entry.key.name, entry.duel) for entry in entries], scrub_duel):
        return False
    job.after = ""
    return job.names_sought == len(job.scrub.names)


def _one_duel(league: LeagueContext, job: Redaction) -> bool:
    scrub_duel(league, job, job.subject, BATCH)
    return not job.log_after


def _holds(league: LeagueContext, job: Redaction) -> bool:
    entries = league.records.query(Registered, register_prefix(league.id), after=job.after, limit=PARTITIONS_A_STEP)
    for duel in league.duels(entry.duel for entry in entries):
        if job.subject in duel.players:
            DuelHooks.of(league, duel).let_go(duel, job.subject)
    job.after = entries[-1].key.name if entries else ""
    return len(entries) < PARTITIONS_A_STEP


def _players(league: LeagueContext, job: Redaction) -> bool:
    listed = league.records.listed(players_list(league.id), after=job.after, limit=PARTITIONS_A_STEP)
    return _walk(league, job, [(order, key.partition) for order, key in listed], scrub_partition)


def _names(league: LeagueContext, job: Redaction) -> bool:
    entries = league.records.query(NamedPartition, names_prefix(league.id), after=job.after, limit=PARTITIONS_A_STEP)
    return _walk(league, job, [(entry.key.name, entry.partition) for entry in entries], scrub_partition)


def _walk(
    league: LeagueContext,
    job: Redaction,
    page: list[tuple[str, str]],
    scrub: Callable[[LeagueContext, Redaction, str, int], int],
) -> bool:
    """Goes through a page of a list, and returns whether that was the list's end."""
    room = BATCH
    for place_in_list, subject in page:
        job.within, job.log_after = subject, job.log_after if job.within == subject else ""
        room = scrub(league, job, subject, room)
        if job.log_after:
            return False
        job.after = place_in_list
    return len(page) < PARTITIONS_A_STEP


def _audit(league: LeagueContext, job: Redaction) -> bool:
    prefix = Key(AuditEntry.key_of(league=league.id, number=0).partition, "")
    return _batch(league, job, AuditEntry, prefix, job.scrub.audit)


def _reports(league: LeagueContext, job: Redaction) -> bool:
    def scrub(report: Report) -> None:
        if not job.scrub.keeps(report):
            league.records.remove(report.key)

    return _batch(league, job, Report, reports_prefix(league.id), scrub)


def _set_aside(league: LeagueContext, job: Redaction) -> bool:
    """An undelivered outbox item that shows what must go is dropped whole, since it may not even be readable."""

    def scrub(aside: SetAside) -> None:
        if job.scrub.shows_in(aside.letter):
            league.records.remove(aside.key)

    return _batch(league, job, SetAside, SetAside.key_of(league=league.id, id=""), scrub, OUTBOX_ITEMS_A_STEP)


def _batch(
    league: LeagueContext, job: Redaction, kind: type[R], prefix: Key, scrub: Callable[[R], None], size: int = BATCH
) -> bool:
    """Scrubs the next records under a key prefix, and returns whether they were its last."""
    records = league.records.query(kind, prefix, after=job.after, limit=size)
    for record in records:
        job.after = record.key.name
        scrub(record)
    return len(records) < size


_STAGES: dict[Stage, Callable[[LeagueContext, Redaction], bool]] = {
    "fighters": _fighters,
    "open duels": _open_duels,
    "duels": _duels,
    "one duel": _one_duel,
    "holds": _holds,
    "players": _players,
    "names": _names,
    "audit": _audit,
    "reports": _reports,
    "letters": _set_aside,
}
