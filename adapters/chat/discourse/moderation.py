"""Mutes, as Discourse's forum-wide silence. We know our own by the moment at which it ends."""

from datetime import UTC, datetime

from adapters.chat.discourse.api import Forum
from adapters.chat.discourse.records import User
from engine.ports.chat import MuteOutcome
from engine.text.people import Person
from engine.text.words import shortened, tidy

LONGEST_REASON = 300


def silence(forum: Forum, person: Person, until: int, reason: str, now: int) -> MuteOutcome:
    if until <= now:
        return "too late"
    user = forum.staff_record(person.id)
    if user is None or user.is_staff:
        return "refused"
    if (end := _silence_end(user)) > now:
        return "done" if end == until else "already penalised"
    fields = {
        "silenced_till": datetime.fromtimestamp(until, UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "reason": shortened(tidy(reason), LONGEST_REASON) or "The stakes of a duel",
    }
    return _outcome(forum.penalise(user, "silence", fields))


def unsilence(forum: Forum, person: Person, until: int, now: int) -> MuteOutcome:
    user = forum.staff_record(person.id)
    if user is None:
        return "refused"
    if (end := _silence_end(user)) <= now:
        return "done"
    return _outcome(forum.penalise(user, "unsilence", {})) if end == until else "already penalised"


def _silence_end(user: User) -> int:
    return int(user.silenced_till.timestamp()) if user.silenced_till else 0


def _outcome(status: int) -> MuteOutcome:
    if status == 409:
        return "already penalised"
    return "done" if status == 200 else "refused"
