"""Who someone is, and whether they run the workspace. Payloads carry neither display names nor roles."""

import msgspec
from msgspec import Struct

from adapters.chat.http import HURRIED, once
from adapters.chat.slack.api import Api
from adapters.chat.slack.settings import NAME
from adapters.chat.slack.typed import SYSTEM_USERS
from engine.ports.chat import TryLater, Undeliverable
from engine.text.people import Person


class _Profile(Struct):
    display_name: str | None = None
    real_name: str | None = None


class _Member(Struct):
    team_id: str | None = None
    name: str = ""
    profile: _Profile = msgspec.field(default_factory=_Profile)
    deleted: bool = False
    is_bot: bool = False
    is_admin: bool = False
    is_owner: bool = False
    is_primary_owner: bool = False


def is_admin(api: Api, team: str, person: Person) -> bool:
    """In a shared channel, an admin of the other workspace is no admin of this one."""
    member = _member(api, person)
    if member is None or member.team_id not in (None, team):
        return False
    return member.is_admin or member.is_owner or member.is_primary_owner


def look_up(api: Api, person: Person) -> Person | None:
    member = _member(api, person)
    if member is None:
        return None
    return Person(
        NAME,
        person.id,
        name=member.profile.display_name or member.profile.real_name or member.name,
        handle=member.name,
        is_bot=member.is_bot or person.id in SYSTEM_USERS,
    )


def _member(api: Api, person: Person) -> _Member | None:
    if not person.id:
        return None
    try:
        answer = once(person.account, lambda: api.call_with_form("users.info", {"user": person.id}, HURRIED))
        member = msgspec.convert(answer.get("user"), _Member)
    except msgspec.ValidationError:
        raise TryLater("incomplete_answer") from None
    except Undeliverable as fault:
        if fault.code == "user_not_found":
            return None
        raise
    return None if member.deleted else member
