"""Who runs a group, and muting its members."""

from collections.abc import Callable
from typing import Any

import msgspec

from adapters.chat.http import HURRIED, PATIENT
from adapters.chat.telegram.api import BASIC_GROUP, Api
from adapters.chat.telegram.updates import User
from engine.ports.chat import Moved, MuteOutcome, Undeliverable
from engine.text.people import Person
from engine.text.words import DAY, MINUTE

SHORTEST_MUTE, LONGEST_MUTE = MINUTE, 365 * DAY
"""Telegram takes an end under 30 seconds or over 366 days away to mean for ever, so we keep well inside."""

_ADMINS = ("creator", "administrator")
_PERMISSIONS = (
    "can_add_web_page_previews",
    "can_change_info",
    "can_edit_tag",
    "can_invite_users",
    "can_manage_topics",
    "can_pin_messages",
    "can_react_to_messages",
    "can_send_audios",
    "can_send_documents",
    "can_send_messages",
    "can_send_other_messages",
    "can_send_photos",
    "can_send_polls",
    "can_send_video_notes",
    "can_send_videos",
    "can_send_voice_notes",
)
_MUTED, _ALL_ALLOWED = {"can_send_messages": False}, dict.fromkeys(_PERMISSIONS, True)


def is_admin(api: Api, community: str, person: Person) -> bool:
    if not person.id.isdecimal():
        return False
    try:
        return _call(api, "getChatMember", community, HURRIED, user_id=int(person.id))["status"] in _ADMINS
    except Undeliverable:  # that call is only sure to work for a bot that is an admin itself
        admins = _call(api, "getChatAdministrators", community, HURRIED)
        return any(admin["user"]["id"] == int(person.id) for admin in admins)


def look_up(api: Api, community: str, person: Person) -> Person:
    member = _call(api, "getChatMember", community, HURRIED, user_id=int(person.id))
    return msgspec.convert(member["user"], User).person


def mute(api: Api, community: str, person: Person, until: int, clock: Callable[[], int]) -> MuteOutcome:
    """A restriction replaces any other, so it is set only on a member who has none."""
    if not person.id.isdecimal():
        return "refused"
    if until - clock() > LONGEST_MUTE:
        return "too long"
    try:
        member = _call(api, "getChatMember", community, user_id=int(person.id))
        if _is_our_mute(member, until):
            return "done"
        if _is_penalised(member):
            return "already penalised"
        if member["status"] in _ADMINS:
            return "refused"
        if until - clock() < SHORTEST_MUTE:
            return "too late"
        _call(api, "restrictChatMember", community, user_id=int(person.id), permissions=_MUTED, until_date=until)
    except Undeliverable as fault:
        return "unsupported" if fault.code == BASIC_GROUP else "refused"
    return "done"


def unmute(api: Api, community: str, person: Person, until: int) -> MuteOutcome:
    if not person.id.isdecimal():
        return "refused"
    try:
        member = _call(api, "getChatMember", community, user_id=int(person.id))
        if _is_our_mute(member, until):
            _call(api, "restrictChatMember", community, user_id=int(person.id), permissions=_ALL_ALLOWED)
        elif _is_penalised(member):
            return "already penalised"
    except Undeliverable:
        return "refused"
    return "done"


def _is_our_mute(member: dict[str, Any], until: int) -> bool:
    """Telegram does not say who set a restriction, so ours is known by the second at which it ends."""
    return (member["status"], member.get("until_date")) == ("restricted", until)


def _is_penalised(member: dict[str, Any]) -> bool:
    return member["status"] in ("restricted", "kicked")


def _call(api: Api, method: str, community: str, timeout: float = PATIENT, **fields: object) -> Any:
    """It follows a group that has become a supergroup."""
    try:
        return api.call(method, {"chat_id": int(community), **fields}, timeout)
    except Moved as moved:
        return api.call(method, {"chat_id": int(moved.place.community), **fields}, timeout)
