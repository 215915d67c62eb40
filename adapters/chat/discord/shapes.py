"""The parts of Discord's JSON that we read."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct

from adapters.chat.discord.settings import NAME
from engine.text.people import Person

Id = Annotated[str, Meta(pattern=r"\A[0-9]{1,20}\Z")]
Permissions = Annotated[str, Meta(pattern=r"\A[0-9]{1,100}\Z")]

_DELETED_USER = "456226577798135808"
"""It stands for every deleted account, and is flagged neither as a bot nor as the system's."""


class Created(Struct):
    id: Id


class User(Struct):
    id: Id
    username: str = ""
    global_name: str | None = None
    bot: bool = False
    system: bool = False

    def person(self, member: "Member | None") -> Person:
        name = (member.nick if member else None) or self.global_name or self.username
        return Person(NAME, self.id, name, self.username, self.bot or self.system or self.id == _DELETED_USER)


class Member(Struct):
    user: User | None = None
    nick: str | None = None
    roles: list[Id] = []
    permissions: Permissions = "0"
    communication_disabled_until: Annotated[datetime, Meta(tz=True)] | None = None


class Role(Struct):
    id: Id
    permissions: Permissions


class Guild(Struct):
    owner_id: Id
    roles: list[Role]


class ThreadMetadata(Struct):
    locked: bool = False


class Channel(Struct):
    id: Id | None = None
    type: int = 0
    parent_id: Id | None = None
    thread_metadata: ThreadMetadata | None = None


class Upload(Struct):
    filename: str
    url: str
    size: int = 0


class Resolved(Struct):
    users: dict[str, User] = {}
    members: dict[str, Member] = {}
    attachments: dict[str, Upload] = {}


class Argument(Struct):
    """A subcommand with its options, or one option with its value."""

    name: str
    type: int
    value: str | float | bool = ""
    options: "list[Argument]" = []


class TextInput(Struct):
    custom_id: str = ""
    value: str = ""


class Label(Struct):
    component: TextInput | None = None


class Data(Struct):
    name: str = ""
    options: list[Argument] = []
    resolved: Resolved | None = None
    components: list[Label] = []
    custom_id: str = ""


class Kind(Struct):
    type: int


class Interaction(Struct):
    id: Id
    type: int
    token: Annotated[str, Meta(pattern=r"\A[\w=:-][\w=:.-]{0,999}\Z")]
    data: Data
    channel_id: Id | None = None
    channel: Channel | None = None
    guild_id: Id | None = None
    member: Member | None = None
    user: User | None = None
    app_permissions: Permissions | None = None
