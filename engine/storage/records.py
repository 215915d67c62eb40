"""The base of everything that is stored, and its way into and out of an item."""

import hashlib
from base64 import b32encode
from typing import ClassVar, Self

import msgspec
from msgspec import Struct

from engine.ports.store import Item, Key, Listing

FORMAT = 1
"""It goes up when a stored field is removed, renamed or read in a new way. Adding one with a default is no change."""


class NewerFormat(Exception):
    """An item was written by a later release, and is refused rather than misread."""


UNREADABLE = (NewerFormat, msgspec.DecodeError)
"""What reading an item can raise. Trying again will not help, until the operator upgrades or restores."""


class Record(Struct, kw_only=True, omit_defaults=True):
    stored_as: ClassVar[str]
    address: ClassVar[tuple[str, str]]
    """Templates for the key's partition and name, filled from the record's fields."""
    punctual: ClassVar[bool] = True
    """Whether `due` deserves an alarm of its own. If not, the next sweep is soon enough."""

    @classmethod
    def key_of(cls, **fields: object) -> Key:
        partition, name = cls.address
        return Key(partition.format_map(fields), name.format_map(fields))

    @property
    def key(self) -> Key:
        return self.key_of(**msgspec.structs.asdict(self))

    @property
    def league_id(self) -> str:
        """Empty for the few records that belong to the service and not to a league."""
        return getattr(self, "league", "")

    def due(self) -> int | None:
        """When to wake this record. A time that has come means as soon as the commit is through."""
        return None

    def listing(self) -> Listing | None:
        return None

    def expires(self) -> int | None:
        return None

    def body(self) -> str:
        return msgspec.json.encode(self).decode()

    def to_item(self, version: str) -> Item:
        return Item(
            key=self.key,
            kind=self.stored_as,
            format=FORMAT,
            version=version,
            body=self.body(),
            due=self.due(),
            listing=self.listing(),
            expires=self.expires(),
        )

    @classmethod
    def from_item(cls, item: Item) -> Self:
        check_format(item)
        return msgspec.json.decode(item.body, type=cls)


def check_format(item: Item) -> None:
    if item.format > FORMAT:
        raise NewerFormat(f"A stored {item.kind} has format {item.format}, and this release reads up to {FORMAT}.")


def short_hash(*parts: str, length: int = 8) -> str:
    """An id that follows from its parts, in lower-case letters and digits."""
    digest = hashlib.sha256("\n".join(parts).encode(errors="replace")).digest()
    return b32encode(digest[:20]).decode().lower()[:length]
