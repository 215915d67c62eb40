"""Who speaks, and where, in terms that fit every platform."""

from msgspec import Struct


class Person(Struct, frozen=True, omit_defaults=True):
    """One account on one platform. A mention may give only a `handle`; a payload may give only an `id`."""

    platform: str
    id: str = ""
    name: str = ""
    handle: str = ""
    is_bot: bool = False

    @property
    def account(self) -> str:
        """The account as `DUELBOT_ADMINS` spells it, such as `slack:U1`."""
        return f"{self.platform}:{self.id}"

    @property
    def shown_name(self) -> str:
        return self.name or self.handle or self.id


class Place(Struct, frozen=True, omit_defaults=True, tag="place"):
    """A channel, topic or thread, where everyone present can read. The ids are the platform's own."""

    platform: str
    community: str
    channel: str
    thread: str = ""

    def shares_community(self, other: "Place") -> bool:
        return (self.platform, self.community) == (other.platform, other.community)


class Direct(Struct, frozen=True, omit_defaults=True, tag="direct"):
    """A person's private conversation with the bot."""

    platform: str
    community: str
    person: Person


class Reply(Struct, frozen=True, omit_defaults=True, tag="reply"):
    """The way back to whoever sent one request. Only its platform's adapter reads `route`."""

    platform: str
    route: dict[str, str]


Destination = Place | Direct | Reply
