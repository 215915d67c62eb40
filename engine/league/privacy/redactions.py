"""Taking a scrub through a league's records, one bounded transaction at a time.

Each step commits its changes together with its place, so an interrupted redaction goes on from there.
"""

from collections.abc import Callable
from typing import ClassVar, Literal, TypeVar

from msgspec.structs import replace

from engine.league.duelling import endings
from engine.league.duelling.duels import Duel, LogEntry, duel_key
from engine.league.members.players import Fighter
from engine.league.moderation.audit import AuditEntry
from engine.league.moderation.reports import Report, reports_shelf
from engine.league.moderation.settlements import Settlement
from engine.league.privacy.register import Registered, register_shelf
from engine.league.privacy.scrubs import AnyScrub
from engine.league.scene import Scene
from engine.messages import Line, message
from engine.outbox.letters import SetAside
from engine.people import Place
from engine.ports.store import Key
from engine.records import Record

R = TypeVar("R", bound=Record)

BATCH = 40
"""The most fighters, log entries, audit entries or reports that one step changes."""
DUELS_A_STEP = 10
LOG_PAGE = 250
LETTERS_A_STEP = 10
_LOG = "log#"

Stage = Literal["fighters", "open duels", "duels", "one duel", "audit", "reports", "letters"]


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
    """The player or the duel."""
    steps: int = 0
    """Each step changes this, which sets the alarm for the next."""
    after: str = ""
    """The last record that this stage has finished."""
    log_after: str = ""
    """How far it is through the next duel's log, if it has begun on that."""
    names_sought: int = 0
    """How many names were known when this pass through the duels began."""

    def due(self) -> int:
        return self.at


def begin(scene: Scene, scrub: AnyScrub, subject: str, stages: list[Stage], done: Line, tell: Place | None) -> None:
    scene.books.add(
        Redaction(
            league=scene.id,
            id=scene.token(4),
            at=scene.now,
            scrub=scrub,
            stages=stages,
            done=done,
            tell=tell,
            subject=subject,
        )
    )


def wake_redaction(scene: Scene, job: Redaction) -> None:
    job.steps += 1
    if _STAGES[job.stages[0]](scene, job):
        job.stages, job.after = job.stages[1:], ""
    if not job.stages:
        scene.books.remove(job.key)
        scene.send(job.tell, message(job.done))


def _fighters(scene: Scene, job: Redaction) -> bool:
    shelf = Fighter.key_of(league=scene.id, owner=job.subject, id="")
    return _batch(scene, job, Fighter, shelf, job.scrub.fighter)


def _open_duels(scene: Scene, job: Redaction) -> bool:
    """One at a time, since a void can refund, post and wake other duels. Its post must not show the name."""
    for duel in scene.duels(scene.player(job.subject).duels[:1]):
        job.scrub.duel(duel)
        endings.void(scene, duel, "One of its players has left the league.")
        return False
    return True


def _duels(scene: Scene, job: Redaction) -> bool:
    """Everyone's, newest first, since anyone's role-play can hold the name. A former name found means another pass."""
    if not (job.after or job.log_after):
        job.names_sought = len(job.scrub.names)
    entries = scene.books.query(
        Registered, register_shelf(scene.id), after=job.after, limit=DUELS_A_STEP, backwards=True
    )
    scene.books.load(key for entry in entries for key in _keys_of(scene, entry.duel))
    room = BATCH
    for entry in entries:
        room = _scrub_duel(scene, job, entry.duel, room)
        if job.log_after:
            return False
        job.after = entry.key.name
    if len(entries) == DUELS_A_STEP:
        return False
    job.after = ""
    return job.names_sought == len(job.scrub.names)


def _one_duel(scene: Scene, job: Redaction) -> bool:
    _scrub_duel(scene, job, job.subject, BATCH)
    return not job.log_after


def _scrub_duel(scene: Scene, job: Redaction, duel_id: str, room: int) -> int:
    """Changes up to `room` log entries, and returns what is left of it. Unfinished, it leaves `log_after` set."""
    key, settlement_key = _keys_of(scene, duel_id)
    duel = scene.books.peek(Duel, key)
    assert duel
    job.scrub.duel(duel)
    if settlement := scene.books.peek(Settlement, settlement_key):
        job.scrub.settlement(settlement)
    job.log_after = job.log_after or _LOG
    log = scene.books.query(LogEntry, Key(key.partition, _LOG), after=job.log_after, limit=LOG_PAGE)
    for entry in log:
        steps = [replace(step, say=job.scrub.say(duel, n, step)) for n, step in enumerate(entry.steps, entry.first)]
        if steps != entry.steps and not room:
            return room
        room -= steps != entry.steps
        entry.steps, job.log_after = steps, entry.key.name
    if len(log) < LOG_PAGE:
        job.log_after = ""
    return room


def _audit(scene: Scene, job: Redaction) -> bool:
    shelf = Key(AuditEntry.key_of(league=scene.id, number=0).partition, "")
    return _batch(scene, job, AuditEntry, shelf, job.scrub.audit)


def _reports(scene: Scene, job: Redaction) -> bool:
    def scrub(report: Report) -> None:
        if not job.scrub.keeps(report):
            scene.books.remove(report.key)

    return _batch(scene, job, Report, reports_shelf(scene.id), scrub)


def _letters(scene: Scene, job: Redaction) -> bool:
    """An undelivered letter that shows what must go is dropped whole, since it may not even be readable."""

    def scrub(aside: SetAside) -> None:
        if job.scrub.shows_in(aside.letter):
            scene.books.remove(aside.key)

    return _batch(scene, job, SetAside, SetAside.key_of(league=scene.id, id=""), scrub, LETTERS_A_STEP)


def _batch(
    scene: Scene, job: Redaction, kind: type[R], shelf: Key, scrub: Callable[[R], None], size: int = BATCH
) -> bool:
    """Scrubs the next records on a shelf, and returns whether they were its last."""
    records = scene.books.query(kind, shelf, after=job.after, limit=size)
    for record in records:
        job.after = record.key.name
        scrub(record)
    return len(records) < size


def _keys_of(scene: Scene, duel: str) -> tuple[Key, Key]:
    return duel_key(scene.id, duel), Settlement.key_of(league=scene.id, duel=duel)


_STAGES: dict[Stage, Callable[[Scene, Redaction], bool]] = {
    "fighters": _fighters,
    "open duels": _open_duels,
    "duels": _duels,
    "one duel": _one_duel,
    "audit": _audit,
    "reports": _reports,
    "letters": _letters,
}
