"""Asking the homeserver for all that has happened since a position in its stream."""

import heapq
import json
from collections.abc import Iterator
from itertools import takewhile
from typing import TypeVar

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from adapters.chat import http
from adapters.chat.matrix.api import Api, path
from adapters.chat.matrix.events import KINDS, Event, readable

T = TypeVar("T")

LONG_POLL = 25
PAGE = 50

_NOTHING = {"not_types": ["*"]}
_TIMELINE = {"types": KINDS, "limit": PAGE}


class _Events(Struct):
    events: list[Raw] = []
    limited: bool = False
    """Whether older ones were left out."""
    prev_batch: str = ""


class _Room(Struct):
    timeline: _Events = msgspec.field(default_factory=_Events)
    invite_state: _Events = msgspec.field(default_factory=_Events)


class _Rooms(Struct):
    join: dict[str, _Room] = {}
    invite: dict[str, _Room] = {}


class _Sync(Struct):
    next_batch: str
    rooms: _Rooms = msgspec.field(default_factory=_Rooms)


class _Page(Struct):
    chunk: list[Raw]
    end: str = ""


def news_since(api: Api, position: str) -> tuple[list[Event], str]:
    """It waits for some, and gives the next position too. Without a position, only invitations are news."""
    room = {"timeline": _TIMELINE if position else _NOTHING, "state": _NOTHING, "ephemeral": _NOTHING}
    wanted = {"presence": _NOTHING, "account_data": _NOTHING, "room": {**room, "account_data": _NOTHING}}
    waiting = {"since": position, "timeout": str(1000 * LONG_POLL)} if position else {}
    sync = _get(api, path("sync", filter=json.dumps(wanted), **waiting), _Sync)
    invitations = [
        replace(event, room_id=name)
        for name, room in sync.rooms.invite.items()
        for event in readable(room.invite_state.events)
        if event.invites(api.user)
    ]
    timelines = [_timeline(api, name, room.timeline, position) for name, room in sync.rooms.join.items() if position]
    return [*invitations, *heapq.merge(*timelines, key=lambda event: event.origin_server_ts)], sync.next_batch


def _timeline(api: Api, room: str, latest: _Events, position: str) -> list[Event]:
    """A room that we have just joined comes with its history, which was not said to us."""
    ours = takewhile(lambda event: not event.is_arrival_of(api.user), _newest_first(api, room, latest, position))
    return [replace(event, room_id=room) for event in ours][::-1]


def _newest_first(api: Api, room: str, latest: _Events, position: str) -> Iterator[Event]:
    yield from readable(reversed(latest.events))
    start = latest.prev_batch if latest.limited else ""
    while start:
        query = {"dir": "b", "from": start, "to": position, "limit": str(PAGE), "filter": json.dumps(_TIMELINE)}
        page = _get(api, path("rooms", room, "messages", **query), _Page)
        yield from readable(page.chunk)
        start = page.end if page.end != start else ""


def _get(api: Api, address: str, kind: type[T]) -> T:
    return api.answer("GET", address, timeout=LONG_POLL + http.PATIENT).read(kind)
