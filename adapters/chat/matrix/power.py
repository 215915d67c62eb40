"""Power levels: who moderates a room, and mutes, which are a level too low to post."""

import math
from hashlib import sha256

import msgspec
from msgspec import Struct

from adapters.chat.matrix import rooms
from adapters.chat.matrix.api import Api, Json, path
from adapters.chat.matrix.events import MESSAGE
from engine.ports.chat import MuteOutcome, Undeliverable

MODERATOR = 50
MUTED = -99
"""Clients mute with -1, so a moderator's penalty can be told from ours."""

_LEVELS = "m.room.power_levels"
_CREATORS_ARE_LISTED = [str(version) for version in range(1, 12)]
"""From room version 12 on, a room's creators outrank everyone, and have no level."""


class _Levels(Struct, frozen=True):
    users: dict[str, int] = {}
    users_default: int = 0
    events: dict[str, int] = {}
    events_default: int = 0
    state_default: int = MODERATOR


class Power:
    """One room's levels, as they are now."""

    def __init__(self, api: Api, room: str) -> None:
        self._api, self._room = api, room
        self._content = rooms.state(api, room, _LEVELS)
        self._levels = msgspec.convert(self._content, _Levels, strict=False)  # old rooms can spell them as text
        self._creators = _creators(api.find(path("rooms", room, "state", "m.room.create", "", format="event")))

    def of(self, user: str) -> float:
        return math.inf if user in self._creators else self._levels.users.get(user, self._levels.users_default)

    def listed(self, user: str) -> int | None:
        return self._levels.users.get(user)

    @property
    def to_post(self) -> int:
        return self._levels.events.get(MESSAGE, self._levels.events_default)

    @property
    def to_mute(self) -> int:
        return self._levels.events.get(_LEVELS, self._levels.state_default)

    def set(self, user: str, level: int | None) -> None:
        """None gives them the room's default."""
        users = {other: it for other, it in self._content.get("users", {}).items() if other != user}
        changed = {**self._content, "users": users if level is None else {**users, user: level}}
        self._api.call("PUT", path("rooms", self._room, "state", _LEVELS, ""), changed)


def is_moderator(api: Api, room: str, user: str) -> bool:
    """A level outlasts its member's leaving."""
    return Power(api, room).of(user) >= MODERATOR and rooms.member(api, room, user) is not None


def mute(api: Api, community: str, user: str, until: int, now: int) -> MuteOutcome:
    """The level to give back is noted first."""
    history = rooms.upgrades(api, community)
    power = Power(api, history[-1])
    is_ours = power.listed(user) == MUTED
    if not is_ours and power.of(user) < power.to_post:
        return "already penalised"
    if power.of(user) >= MODERATOR or power.of(api.user) < power.to_mute or power.to_post <= MUTED:
        return "refused"
    if until <= now:
        return "too late"
    earlier = _noted(api, history, user).get("level") if is_ours else power.listed(user)
    api.keep_note(_mute_of(user), {"until": until, "level": earlier}, history[-1])
    if not is_ours:
        power.set(user, MUTED)
    return "done"


def unmute(api: Api, community: str, user: str, until: int) -> MuteOutcome:
    history = rooms.upgrades(api, community)
    power = Power(api, history[-1])
    if power.listed(user) == MUTED and (noted := _noted(api, history, user)).get("until") == until:
        try:
            power.set(user, noted.get("level"))
        except Undeliverable:
            return "refused"
        return "done"
    return "already penalised" if power.of(user) < power.to_post else "done"


def _creators(create: Json) -> list[str]:
    content = create.get("content", {})
    if content.get("room_version", "1") in _CREATORS_ARE_LISTED:
        return []
    return [create["sender"], *content.get("additional_creators", [])]


def _noted(api: Api, history: list[str], user: str) -> Json:
    """An upgrade copies a room's levels, and not our notes."""
    return next(filter(None, (api.note(_mute_of(user), room) for room in reversed(history))), {})


def _mute_of(user: str) -> str:
    return f"mute.{sha256(user.encode()).hexdigest()[:32]}"
