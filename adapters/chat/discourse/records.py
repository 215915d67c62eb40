"""The parts of Discourse's users, posts and topics that we read."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct

from adapters.chat.discourse.settings import NAME, Settings
from engine.text.people import Person

Moment = Annotated[datetime, Meta(tz=True)]

REGULAR = 1
"""The type of an ordinary post. The others are moderation notices and staff whispers."""
_SYSTEM_USERS = ("system", "discobot")


def named(handle: str, referee: str) -> Person:
    return Person(NAME, handle=handle, is_bot=handle in (referee.lower(), *_SYSTEM_USERS))


class User(Struct, frozen=True):
    id: int
    username: str
    admin: bool = False
    moderator: bool = False
    silenced_till: Moment | None = None

    @property
    def is_staff(self) -> bool:
        return self.admin or self.moderator

    def is_bot(self, settings: Settings) -> bool:
        """Discourse numbers its own bots below 1."""
        return self.id < 1 or settings.is_referee(self.username)

    def as_person(self, settings: Settings) -> Person:
        """The name is the username too: a profile's full name is often a real one, and often hidden."""
        return Person(NAME, str(self.id), self.username, self.username.lower(), self.is_bot(settings))


class Addressee(Struct, frozen=True):
    username: str
    id: int | None = None


class ForumPost(Struct, frozen=True):
    id: int
    topic_id: int
    post_number: int
    post_type: int
    created_at: Moment
    raw: str = ""
    user_id: int | None = None
    """None once the account is deleted."""
    username: str | None = None
    admin: bool = False
    moderator: bool = False
    trust_level: int | None = None
    hidden: bool = False
    deleted_at: str | None = None
    version: int = 1
    reply_to_user: Addressee | None = None
    topic_archetype: str = ""
    """Only a webhook says."""

    @property
    def author(self) -> User:
        return User(self.user_id or 0, self.username or "", self.admin, self.moderator)

    @property
    def is_by_a_new_user(self) -> bool:
        """Level 1 is limited too, for a day after its first post, but a post does not say when that was."""
        return self.trust_level == 0 and not self.author.is_staff

    @property
    def sent_at(self) -> int:
        return int(self.created_at.timestamp())

    @property
    def is_as_written(self) -> bool:
        """Whether it is an ordinary post that nobody has edited, hidden or deleted."""
        return self.post_type == REGULAR and self.version == 1 and not self.hidden and not self.deleted_at


class _Details(Struct, frozen=True):
    allowed_users: tuple[User, ...] = ()
    allowed_groups: tuple[object, ...] = ()


class _Stream(Struct, frozen=True):
    posts: tuple[ForumPost, ...] = ()


class Topic(Struct, frozen=True):
    id: int
    details: _Details
    post_stream: _Stream
    closed: bool = False
    archived: bool = False
    deleted_at: str | None = None

    @property
    def is_open(self) -> bool:
        """Whether a player can reply. Staff can post in a closed topic, so our own posts would not tell us."""
        return not (self.closed or self.archived or self.deleted_at)

    def partner(self, settings: Settings) -> int | None:
        """The id of the user who shares this PM with the referee, if nobody else does."""
        members = self.details.allowed_users
        others = [user.id for user in members if not settings.is_referee(user.username)]
        return others[0] if len(members) == 2 and len(others) == 1 and not self.details.allowed_groups else None
