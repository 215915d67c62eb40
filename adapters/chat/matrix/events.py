"""The parts of an event that we read. Its sender chooses its shape, so one that does not fit is passed over."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from msgspec import Raw, Struct, field

from adapters.chat.payloads import Malformed, decode

MESSAGE, ENCRYPTED, MEMBER, TOMBSTONE = KINDS = (
    "m.room.message",
    "m.room.encrypted",
    "m.room.member",
    "m.room.tombstone",
)


class _Shape(Struct, frozen=True, omit_defaults=True):
    pass


class Reference(_Shape, frozen=True):
    event_id: str = ""


class Relation(_Shape, frozen=True):
    rel_type: str = ""
    event_id: str = ""
    in_reply_to: Reference | None = field(default=None, name="m.in_reply_to")
    is_falling_back: bool = False
    """Whether `in_reply_to` only stands for the thread, in clients that have no threads."""


class FileInfo(_Shape, frozen=True):
    size: int = 0


class Content(_Shape, frozen=True):
    msgtype: str = ""
    body: str = ""
    formatted_body: str | None = None
    relation: Relation | None = field(default=None, name="m.relates_to")
    url: str = ""
    filename: str | None = None
    info: FileInfo | None = None
    membership: str = ""
    is_direct: bool | None = None
    replacement_room: str = ""


class Membership(_Shape, frozen=True):
    membership: str = ""


class Unsigned(_Shape, frozen=True):
    prev_content: Membership | None = None


class Event(_Shape, frozen=True):
    type: str
    sender: str
    content: Content
    event_id: str = ""
    room_id: str = ""
    state_key: str | None = None
    origin_server_ts: int = 0
    unsigned: Unsigned = Unsigned()

    @property
    def sent_at(self) -> int:
        return self.origin_server_ts // 1000

    @property
    def thread(self) -> str:
        relation = self.content.relation
        return relation.event_id if relation and relation.rel_type == "m.thread" else ""

    @property
    def answers(self) -> str:
        """The id of the event that it is a reply to, if it is one."""
        relation = self.content.relation
        return (
            relation.in_reply_to.event_id if relation and relation.in_reply_to and not relation.is_falling_back else ""
        )

    def invites(self, user: str) -> bool:
        return (self.type, self.state_key, self.content.membership) == (MEMBER, user, "invite")

    def is_arrival_of(self, user: str) -> bool:
        """A change of name is a join too, but follows another."""
        was_there = self.unsigned.prev_content == Membership("join")
        return (self.type, self.state_key, self.content.membership) == (MEMBER, user, "join") and not was_there


def readable(events: Iterable[Raw]) -> Iterator[Event]:
    """Each is read by itself, so that one that is malformed or too deep costs no other."""
    for raw in events:
        with suppress(Malformed):
            if (event := decode(bytes(raw), Event)).type in KINDS:
                yield event
