"""Turning events into requests, whether they came in a transaction or by polling."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

import msgspec
from msgspec import Raw, Struct

from adapters.chat.matrix import joining, private_rooms, rooms
from adapters.chat.matrix.api import Api, path
from adapters.chat.matrix.events import ENCRYPTED, MESSAGE, TOMBSTONE, Event, readable
from adapters.chat.matrix.settings import NAME, Settings
from adapters.chat.matrix.typed import find_command
from adapters.chat.payloads import Malformed, decode
from engine.ports.chat import Attachment, Joined, Migration, Request, TryLater, Undeliverable
from engine.text.people import Person, Reply
from engine.text.words import MINUTE

JOIN_WITHIN = 2 * MINUTE
"""Every room's events wait behind one that must come again, so a room that we cannot enter is soon given up."""


class _Transaction(Struct):
    events: list[Raw] = []


def events_in(body: bytes) -> list[bytes]:
    """Each with only what we read, and so without its age, which changes when it is sent again."""
    try:
        transaction = msgspec.json.decode(body, type=_Transaction)  # one event's depth must not condemn the rest
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        transaction = decode(body, _Transaction)  # which names the fault
    return [msgspec.json.encode(event) for event in readable(transaction.events)]


class Inbox:
    def __init__(self, settings: Settings, api: Api, clock: Callable[[], int]) -> None:
        self._settings, self._api, self._clock = settings, api, clock
        self._is_private = lru_cache(1024)(lambda room, user, minute: private_rooms.is_private(self._api, room, user))
        """Kept for a minute, so that a flood causes no calls. A private answer is checked again as it is sent."""
        self._member = lru_cache(1024)(lambda room, user, minute: rooms.member(self._api, room, user))

    def read(self, event: Event) -> Request | Migration | Joined | None:
        if event.sender == self._settings.user:
            return None
        try:
            return self._request(event) if event.type == MESSAGE else self._news(event)
        except Undeliverable:  # we are not in that room, or not let in
            return None

    def _news(self, event: Event) -> Migration | Joined | None:
        now = self._clock()
        try:
            if event.invites(self._settings.user):
                return joining.accept(self._api, event, now)
            if event.type == TOMBSTONE and event.state_key == "" and event.content.replacement_room:
                return joining.follow(self._api, event)
            if event.type == ENCRYPTED:
                joining.tell_of_encryption(self._api, event, now)
        except TryLater:
            if event.type != ENCRYPTED and abs(now - event.sent_at) < JOIN_WITHIN:
                raise
        return None

    def _request(self, event: Event) -> Request | None:
        content, room = event.content, event.room_id
        is_edit = content.relation is not None and content.relation.rel_type == "m.replace"
        if is_edit or content.msgtype not in ("m.text", "m.file") or not (event.event_id and room):
            return None
        private = self._is_private(room, event.sender, self._clock() // MINUTE)
        typed = find_command(content, self._settings, private=private)
        if typed is None:
            return None
        earlier = self._answered_by(event)
        files = [each for each in (event, earlier) if each and each.sender == event.sender and each.content.url]
        route = {"user": event.sender} if private else {"thread": event.thread, "event": event.event_id}
        return Request(
            delivery=event.event_id,
            sender=self._person(event.sender, None if private else room),
            parts=typed.parts,
            attachments=(*map(_attachment, files), *typed.attachments),
            community=None if private else room,
            place=None if private else rooms.place_of(room, event.thread),
            reply=Reply(NAME, {"room": room, **route}),
            private=private,
            sent_at=event.sent_at or None,
            replying_to=self._person(earlier.sender, room) if earlier and not private else None,
        )

    def _answered_by(self, event: Event) -> Event | None:
        """Its sender chose the id, so a homeserver that cannot find it is not waited for."""
        if event.answers:
            with suppress(TryLater, Undeliverable, Malformed):
                return decode(self._api.answer("GET", path("rooms", event.room_id, "event", event.answers)).body, Event)
        return None

    def _person(self, user: str, room: str | None) -> Person:
        """An event holds no name, and a command does not wait for one."""
        with suppress(TryLater):
            if room and (member := self._member(room, user, self._clock() // MINUTE)):
                return member
        return rooms.person_of(self._settings.user, user)


def _attachment(event: Event) -> Attachment:
    content = event.content
    return Attachment(content.filename or content.body or "file", content.info.size if content.info else 0, content.url)
