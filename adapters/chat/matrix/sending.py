"""Delivering a post. Each part has a transaction id of its own, so the homeserver drops a repeat."""

from adapters.chat.matrix import private_rooms, rooms
from adapters.chat.matrix.api import FORBIDDEN, Api, Json, path
from adapters.chat.matrix.events import MESSAGE
from adapters.chat.matrix.rendering import render
from adapters.chat.splitting import unsent
from engine.ports.chat import Memo, Moved, Post, Undeliverable
from engine.text.messages import File
from engine.text.people import Destination, Direct, Place, Reply


def send(api: Api, post: Post, memo: Memo) -> None:
    room, relation = _address(api, post.to)
    texts, file = render(post.message.blocks, notifies=isinstance(post.to, Direct)), post.message.file
    parts: list[Json | File] = [*texts, file] if file else [*texts]
    for index, part in unsent(post, parts, memo):
        content = {**api.upload(part), "m.mentions": {}} if isinstance(part, File) else part
        _put(api, path("rooms", room, "send", MESSAGE, f"{post.id}.{index}"), content, relation)


def _address(api: Api, to: Destination) -> tuple[str, Json]:
    """The room, and how the post relates to what is in it."""
    match to:
        case Place():
            # A moderator can still post in a room that has been upgraded, so no refusal would tell us.
            if (latest := rooms.upgrades(api, to.channel)[-1]) != to.channel:
                raise Moved(rooms.place_of(latest))
            return to.channel, _relation(to.thread, "")
        case Direct():
            return private_rooms.room_for(api, to.person.id), {}
        case Reply(route={"user": user, "room": room}):
            return private_rooms.room_for(api, user, asked_in=room), {}
        case Reply(route=route):
            return route["room"], _relation(route["thread"], route["event"])


def _relation(thread: str, answering: str) -> Json:
    reply = {"m.in_reply_to": {"event_id": answering or thread}} if answering or thread else {}
    return {"rel_type": "m.thread", "event_id": thread, "is_falling_back": not answering, **reply} if thread else reply


def _put(api: Api, address: str, content: Json, relation: Json) -> None:
    """If the homeserver refuses its thread, it goes to the room itself."""
    try:
        api.call("PUT", address, {**content, "m.relates_to": relation} if relation else content)
    except Undeliverable as fault:
        if "rel_type" not in relation or fault.code == FORBIDDEN:
            raise
        api.call("PUT", address, content)
