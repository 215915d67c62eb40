"""A chat room in this process, for the terminal and the tests. Its people are only names."""

import re
from collections.abc import Collection, Sequence

from msgspec import Struct

from adapters.chat.attachments import code_block, with_block
from adapters.chat.emphasis import command_in, opens_with
from adapters.chat.mentions import BOT_NAMES, NAME_ENDS, Parts, handles_in, with_people
from adapters.chat.platform import BareChat
from engine.ports.chat import Attachment, Memo, Post, Request
from engine.text.messages import Message
from engine.text.people import Direct, Person, Place, Reply

ROOM = "room"
PUBLIC = "public"
ROOMY = 1_000_000

_TRIGGER = re.compile(rf"(?:(?:/duel\b|@(?:{'|'.join(BOT_NAMES)}){NAME_ENDS})[\s:,]*)+", re.IGNORECASE)
_BROADCASTS = ("everyone", "here", "channel")


class Shown(Struct, frozen=True):
    to: str
    """`public`, or the name of the only person who sees it."""
    message: Message
    refused: bool = False
    at: int = 0
    """When it was shown, by the room's clock."""
    series: str = ""
    """The same for all of one duel's public posts, each of which spends the buttons of the last."""


class Room(BareChat):
    def __init__(self, mods: Collection[str]) -> None:
        self.mods = {name.lower() for name in mods}
        self.shown: list[Shown] = []

    def request(
        self,
        name: str,
        text: str,
        delivery: str,
        place: Place | None,
        *,
        pressed: bool,
        attachments: Sequence[Attachment] = (),
    ) -> Request | None:
        """None if the text is not addressed to the referee. Without a place it is private, and always is."""
        if place and not opens_with(_TRIGGER, text.lstrip()):
            return None
        typed = with_block(text, code_block(text), _parts)
        return Request(
            delivery=delivery,
            sender=person_named(name),
            parts=typed.parts,
            attachments=(*attachments, *typed.attachments),
            community=place.community if place else ROOM,
            place=place,
            reply=Reply(ROOM, {"to": name.lower()}),
            private=pressed or place is None,
            pressed=pressed,
            inline=ROOMY,
            is_admin=name.lower() in self.mods,
        )

    def send(self, post: Post, memo: Memo) -> None:
        match post.to:
            case Place():
                series = memo.setdefault("series", post.id) if post.in_series else ""
                self.shown.append(Shown(PUBLIC, post.message, series=series))
            case Direct():
                self.shown.append(Shown(post.to.person.id, post.message))
            case Reply():
                self.shown.append(Shown(post.to.route["to"], post.message))

    def is_admin(self, community: str, person: Person) -> bool:
        return person.id in self.mods


def _parts(text: str) -> Parts:
    command = command_in(text.lstrip(), _TRIGGER)
    return with_people(command, handles_in(command, _mentioned))


def _mentioned(handle: str) -> Person | None:
    name = handle.lower()
    if name in BOT_NAMES:
        return Person(ROOM, name, name, is_bot=True)
    return None if name in _BROADCASTS else person_named(name)


def person_named(name: str) -> Person:
    return Person(ROOM, name.lower(), name.lower())
