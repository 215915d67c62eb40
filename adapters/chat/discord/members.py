"""A server's members: who they are, whether they run it, and timeouts as mutes."""

from datetime import UTC, datetime
from urllib.parse import quote

from adapters.chat import http
from adapters.chat.discord.api import UNKNOWN_MEMBER, UNKNOWN_USER, Api, Refused
from adapters.chat.discord.permissions import runs_the_server
from adapters.chat.discord.shapes import Guild, Member
from engine.ports.chat import MuteOutcome
from engine.text.people import Person
from engine.text.words import DAY, tidy

_LONGEST_TIMEOUT = 28 * DAY
_LONGEST_REASON = 512


class Members:
    def __init__(self, api: Api) -> None:
        self._api = api

    def look_up(self, guild: str, person: Person) -> Person | None:
        if not person.id:
            return None
        if person.name:
            return person
        member = self._member(guild, person, http.HURRIED)
        return member.user.person(member) if member and member.user else None

    def is_admin(self, guild: str, person: Person) -> bool:
        """For a command sent by DM, which comes without the sender's permissions."""
        member = self._member(guild, person, http.HURRIED)
        if member is None:
            return False
        if self._api.settings.mod_role_ids.intersection(member.roles):
            return True
        server = self._api.call("GET", f"/guilds/{guild}", Guild, timeout=http.HURRIED)
        held = {guild, *member.roles}  # the role that everyone has shares the server's id
        return server.owner_id == person.id or any(
            runs_the_server(int(role.permissions)) for role in server.roles if role.id in held
        )

    def mute(self, guild: str, person: Person, until: int, reason: str) -> MuteOutcome:
        if until <= self._api.clock():
            return "too late"
        if until > self._api.clock() + _LONGEST_TIMEOUT:
            return "too long"
        member = self._member(guild, person, http.PATIENT)
        if member is None:
            return "refused"
        if (ends := _timeout_end(member)) >= until:
            return "done" if ends == until else "already penalised"
        return self._time_out(guild, person, datetime.fromtimestamp(until, UTC).isoformat(), reason)

    def unmute(self, guild: str, person: Person, until: int) -> MuteOutcome:
        if until <= self._api.clock():
            return "too late"
        member = self._member(guild, person, http.PATIENT)
        if member is None:
            return "refused"
        if (ends := _timeout_end(member)) != until:
            return "already penalised" if ends > self._api.clock() else "done"
        return self._time_out(guild, person, None, "A duel's mute was lifted")

    def _member(self, guild: str, person: Person, timeout: float) -> Member | None:
        try:
            return self._api.call("GET", _path(guild, person), Member, timeout=timeout)
        except Refused as refusal:
            if refusal.reason in (UNKNOWN_MEMBER, UNKNOWN_USER):
                return None
            raise

    def _time_out(self, guild: str, person: Person, end: str | None, reason: str) -> MuteOutcome:
        change = {"communication_disabled_until": end}
        try:
            self._api.call("PATCH", _path(guild, person), object, change, headers=_for_the_audit_log(reason))
        except Refused as refusal:
            if refusal.status in (403, 404):
                return "refused"
            raise
        return "done"


def _path(guild: str, person: Person) -> str:
    return f"/guilds/{guild}/members/{person.id}"


def _timeout_end(member: Member) -> float:
    end = member.communication_disabled_until
    return end.timestamp() if end else 0


def _for_the_audit_log(reason: str) -> dict[str, str]:
    text = tidy(reason)[:_LONGEST_REASON] or "Lost a duel"
    while len(quote(text)) > _LONGEST_REASON:
        text = text[:-1]
    return {"X-Audit-Log-Reason": quote(text)}
