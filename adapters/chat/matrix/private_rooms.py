"""Private conversations. Matrix has only rooms, so we note which were opened for one person, and check who is there."""

from contextlib import suppress
from hashlib import sha256

from adapters.chat.matrix import rooms
from adapters.chat.matrix.api import Api, path
from adapters.chat.matrix.events import MEMBER
from engine.ports.chat import Undeliverable

_OPENED_FOR = "opened_for"
_NEW_ROOM = {
    "preset": "private_chat",
    "name": "Your private line to the duel referee",
    "power_level_content_override": {"invite": 100},
}
"""Its history is shared, so a player who accepts late reads all that came before."""


def is_private(api: Api, room: str, user: str) -> bool:
    return api.note(_OPENED_FOR, room).get("user") == user and rooms.present(api, room) <= {api.user, user}


def note_opened_for(api: Api, room: str, user: str) -> None:
    api.keep_note(_OPENED_FOR, {"user": user}, room)


def prefer(api: Api, room: str, user: str) -> None:
    api.keep_note(_room_of(user), {"room": room})


def room_for(api: Api, user: str, asked_in: str = "") -> str:
    """A room that only they can read, to which they are invited if need be. It is checked each time."""
    if asked_in and _others(api, asked_in) == {user}:
        return asked_in
    room: str = api.note(_room_of(user)).get("room", "")
    others = _others(api, room) if room else None
    if others is None or others - {user} or rooms.is_encrypted(api, room) or rooms.replacement(api, room):
        room, others = api.call("POST", path("createRoom"), _NEW_ROOM)["room_id"], set()
        note_opened_for(api, room, user)
        prefer(api, room, user)
    if not others:  # the invitation comes last, so that a crash leaves no second room for them to see
        api.call("PUT", path("rooms", room, "state", MEMBER, user), {"membership": "invite", "is_direct": True})
    return room


def _others(api: Api, room: str) -> set[str] | None:
    """None if we are no longer there ourselves."""
    with suppress(Undeliverable):
        if api.user in (present := rooms.present(api, room)):
            return present - {api.user}
    return None


def _room_of(user: str) -> str:
    """A note for each person, since two writers of one list would lose an entry."""
    return f"room_of.{sha256(user.encode()).hexdigest()[:32]}"
