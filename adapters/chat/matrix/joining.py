"""Entering a room, by invitation or after an upgrade, and speaking up in one that we cannot read."""

from adapters.chat.matrix import private_rooms, rooms, sending
from adapters.chat.matrix.api import Api, path
from adapters.chat.matrix.events import Event
from adapters.chat.matrix.settings import NAME
from engine.ports.chat import Joined, Migration, Post
from engine.storage.records import short_hash
from engine.text.messages import Line, line, message
from engine.text.people import Reply
from engine.text.words import DAY

_TOLD = "told_of_encryption"
_PRIVATE = line("Hello! Only you and I are in this room, so secret moves can go here. `help` lists the commands.")
_ENCRYPTED = "This room is encrypted, so I cannot read anything here. "
_INVITE_ME = line(_ENCRYPTED + "Make a room with encryption switched off, and invite me to that.")
_USE_MINE = line(_ENCRYPTED + "I have written to you in another private room. Accept its invitation, and answer there.")


def accept(api: Api, invitation: Event, now: int) -> Migration | Joined | None:
    room, user = invitation.room_id, invitation.sender
    if invitation.content.is_direct:
        private_rooms.note_opened_for(api, room, user)
    api.call("POST", path("join", room), {})
    if rooms.is_encrypted(api, room):
        tell_of_encryption(api, invitation, now)
    elif private_rooms.is_private(api, room, user):
        private_rooms.prefer(api, room, user)
        _say(api, room, _PRIVATE, invitation.event_id)
    else:
        return _upgrade_to(api, room) or Joined(rooms.place_of(room))
    return None


def follow(api: Api, tombstone: Event) -> Migration | None:
    """A room that is not public refuses us until we are invited."""
    room = tombstone.content.replacement_room
    api.call("POST", path("join", room, via=tombstone.sender.partition(":")[2]), {})
    return _upgrade_to(api, room)


def tell_of_encryption(api: Api, event: Event, now: int) -> None:
    """At most once a day, since any message there may have been meant for someone else."""
    room = event.room_id
    if now < api.note(_TOLD, room).get("at", 0) + DAY:
        return
    if is_private := private_rooms.is_private(api, room, event.sender):
        _say(api, private_rooms.room_for(api, event.sender), _PRIVATE, event.event_id)
    _say(api, room, _USE_MINE if is_private else _INVITE_ME, event.event_id)
    api.keep_note(_TOLD, {"at": now}, room)


def _upgrade_to(api: Api, room: str) -> Migration | None:
    old = rooms.predecessor(api, room)
    return Migration(NAME, old, room) if old else None


def _say(api: Api, room: str, words: Line, cause: str) -> None:
    to = Reply(NAME, {"room": room, "thread": "", "event": ""})
    sending.send(api, Post(id=short_hash(room, cause, length=20), to=to, message=message(words)), {})
