"""What a room's state says: who is in it, and which room it became or came from."""

from contextlib import suppress

from adapters.chat import http
from adapters.chat.matrix.api import Api, Json, path
from adapters.chat.matrix.events import MEMBER, TOMBSTONE
from adapters.chat.matrix.settings import NAME, localpart
from engine.ports.chat import Undeliverable
from engine.text.people import Person, Place

PRESENT = ("join", "invite")
MOST_UPGRADES = 10


def place_of(room: str, thread: str = "") -> Place:
    return Place(NAME, room, room, thread)


def person_of(bot: str, user: str, name: str = "") -> Person:
    return Person(NAME, user, name, user.removeprefix("@"), is_bot=user == bot)


def state(api: Api, room: str, kind: str, key: str = "") -> Json:
    """Its content, which is empty if the room has no such state."""
    address = path("rooms", room, "state", kind, key)
    return http.once(address, lambda: api.find(address))


def member(api: Api, room: str, user: str) -> Person | None:
    """None if they are neither in the room nor invited."""
    content = state(api, room, MEMBER, user)
    if content.get("membership") not in PRESENT:
        return None
    name = content.get("displayname")
    return person_of(api.user, user, name if name and isinstance(name, str) else localpart(user))


def present(api: Api, room: str) -> set[str]:
    """Those who are in the room or invited."""
    members = api.call("GET", path("rooms", room, "members", not_membership="leave"))["chunk"]
    return {each["state_key"] for each in members if each["content"].get("membership") in PRESENT}


def is_encrypted(api: Api, room: str) -> bool:
    return bool(state(api, room, "m.room.encryption"))


def predecessor(api: Api, room: str) -> str | None:
    """The room that was upgraded to this one. Both must say so, or anyone could claim another's league."""
    with suppress(Undeliverable):  # we are not in one of them
        named = state(api, room, "m.room.create").get("predecessor")
        old = named.get("room_id") if isinstance(named, dict) else None
        if isinstance(old, str) and replacement(api, old) == room:
            return old
    return None


def upgrades(api: Api, room: str) -> list[str]:
    """The room, and then each that it has become and that we are in."""
    rooms = [room]
    while len(rooms) <= MOST_UPGRADES and (new := replacement(api, rooms[-1])) and predecessor(api, new) == rooms[-1]:
        rooms.append(new)
    return rooms


def replacement(api: Api, room: str) -> str | None:
    named = state(api, room, TOMBSTONE).get("replacement_room")
    return named if isinstance(named, str) else None
