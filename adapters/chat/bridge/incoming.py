"""Reading a `command` event as a request."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from adapters.chat.attachments import code_block, inline, with_block
from adapters.chat.bridge.settings import NAME, VERSION
from adapters.chat.bridge.users import Id, User
from adapters.chat.emphasis import command_in
from adapters.chat.mentions import BOT_NAMES, NAME_ENDS, Mentioned, Parts, handles_in, marks_as_letters, with_people
from adapters.chat.payloads import decode
from adapters.chat.platform import Response, Webhook, json_response
from engine.ports.chat import Request
from engine.text.people import Person, Place, Reply

_TRIGGER = re.compile(r"/duel(?!\S)", re.IGNORECASE)


class _Place(Struct):
    channel: Id
    thread: Id | None = None


class _Mention(Struct):
    text: Annotated[str, Meta(min_length=1, max_length=255)]
    user: User


class _File(Struct):
    name: Annotated[str, Meta(min_length=1, max_length=255)]
    text: str | None = None
    base64: bytes | None = None

    def __post_init__(self) -> None:
        if (self.text is None) == (self.base64 is None):
            raise ValueError("An attachment needs either `text` or `base64`")


class _Command(Struct):
    community: Id
    place: _Place | None
    sender: User
    text: str
    preamble: str = ""
    mentions: Annotated[list[_Mention], Meta(max_length=50)] = []
    attachments: Annotated[list[_File], Meta(max_length=10)] = []
    is_admin: bool = False
    private: bool = False
    pressed: bool = False
    wordy: bool = False
    sent_at: Annotated[int, Meta(ge=0, le=9_999_999_999)] | None = None
    replying_to: User | None = None


class _Event(Struct):
    data: _Command


def read(webhook: Webhook) -> Request | Response:
    """Whoever writes a bridge needs to know why an event did nothing, so the response says."""
    event = decode(webhook.body, dict[str, Any])
    if event.get("version") != VERSION:
        return _ignored(f"`version` must be {VERSION}")
    if event.get("type") != "command":
        return _ignored("`type` must be `command`")
    try:
        command = msgspec.convert(event, _Event).data
    except msgspec.ValidationError as error:
        return _ignored(str(error))
    if command.sender.is_bot:
        return _ignored("the sender is a bot")
    return _request(webhook.headers["webhook-id"], command)


def accepted() -> Response:
    return json_response({"accepted": True})


def _ignored(reason: str) -> Response:
    return json_response({"accepted": False, "reason": reason})


def _request(event_id: str, command: _Command) -> Request:
    community, where = command.community, command.place
    sender = command.sender.person(community)
    place = Place(NAME, community, where.channel, where.thread or "") if where else None
    private = command.private or command.pressed or place is None
    route = {"event": event_id, "community": community, "id": sender.id, "name": sender.name, "handle": sender.handle}
    if place and not private:
        route |= {"channel": place.channel, "thread": place.thread}
    mentions = {mention.text: mention.user.person(community) for mention in command.mentions}
    typed = with_block(command.text, code_block(command.text), lambda text: _parts(text, mentions))
    files = (inline(file.name, file.base64 or file.text or "") for file in command.attachments)
    return Request(
        delivery=f"{community}/{event_id}",
        sender=sender,
        parts=typed.parts,
        attachments=(*files, *typed.attachments),
        preamble=command.preamble.strip() if command.wordy else "",
        community=community,
        place=place,
        reply=Reply(NAME, route),
        private=private,
        pressed=command.pressed,
        wordy=command.wordy,
        sent_at=command.sent_at,
        is_admin=command.is_admin,
        replying_to=command.replying_to.person(community) if command.replying_to else None,
    )


def _parts(typed: str, mentions: Mapping[str, Person]) -> Parts:
    text = command_in(typed.lstrip(), _TRIGGER)
    return with_people(text, [*_listed(text, mentions), *handles_in(text, _the_bot)])


def _listed(text: str, mentions: Mapping[str, Person]) -> Iterator[Mentioned]:
    """Longer mentions come first, so that `@bob` does not take the start of `@bob smith`."""
    letters = marks_as_letters(text)
    for spelling in sorted(mentions, key=len, reverse=True):
        for found in re.finditer(rf"(?<!\w){re.escape(marks_as_letters(spelling))}{NAME_ENDS}", letters):
            if text.startswith(spelling, found.start()):
                yield found.start(), found.end(), mentions[spelling]


def _the_bot(handle: str) -> Person | None:
    return Person(NAME, handle=handle.lower(), is_bot=True) if handle.lower() in BOT_NAMES else None
