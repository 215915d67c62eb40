"""The DynamoDB table that template.yaml defines, as a pynamodb model."""

import json
import zlib
from contextlib import suppress
from typing import Any, Self

from pynamodb.attributes import Attribute, NumberAttribute, UnicodeAttribute
from pynamodb.constants import BINARY, NULL, NUMBER, STRING
from pynamodb.exceptions import AttributeDeserializationError
from pynamodb.expressions.condition import Condition
from pynamodb.indexes import GlobalSecondaryIndex, KeysOnlyProjection
from pynamodb.models import Model

from engine.ports.store import Item, Key, Listing

DUE_SHARDS = 4
"""One index partition takes 1,000 writes a second. This can be raised on a table in use, but never lowered."""

LONGEST_PLAIN_BODY = 512
"""Write units go by the kilobyte, so a longer body is deflated. A shorter one would gain nothing by it."""
BARE_DEFLATE = -zlib.MAX_WBITS

NO_VERSION = ""
"""The version of an item whose stamp has been lost."""


class IntegerAttribute(Attribute[int]):
    attr_type = NUMBER

    def serialize(self, value: int) -> str:
        return str(value)

    def deserialize(self, value: str) -> int:
        return int(value)


class StringOrBinaryAttribute(Attribute[str | bytes]):
    attr_type = STRING

    def get_value(self, value: dict[str, Any]) -> Any:
        return value.get(STRING, value.get(BINARY))


class DueIndex(GlobalSecondaryIndex["Row"]):
    class Meta:
        index_name = "due"
        projection = KeysOnlyProjection()

    shard = NumberAttribute(hash_key=True)
    due = IntegerAttribute(range_key=True)


class ListingIndex(GlobalSecondaryIndex["Row"]):
    class Meta:
        index_name = "listing"
        projection = KeysOnlyProjection()

    list = UnicodeAttribute(hash_key=True)
    order = UnicodeAttribute(range_key=True)


class Row(Model):
    """An item as it is stored. Each store has a subclass that names its table."""

    pk = UnicodeAttribute(hash_key=True)
    sk = UnicodeAttribute(range_key=True)
    kind = UnicodeAttribute()
    format = IntegerAttribute()
    version = UnicodeAttribute()
    body = StringOrBinaryAttribute()
    shard = NumberAttribute(null=True)
    due = IntegerAttribute(null=True)
    list = UnicodeAttribute(null=True)
    order = UnicodeAttribute(null=True)
    expires = IntegerAttribute(null=True)

    by_due = DueIndex()
    by_listing = ListingIndex()

    @classmethod
    def at_version(cls, expected: str | None) -> Condition:
        if expected is None:
            return cls.pk.does_not_exist()
        return cls.pk.exists() & cls.version.does_not_exist() if expected == NO_VERSION else cls.version == expected

    @classmethod
    def from_item(cls, item: Item) -> Self:
        row = cls(*item.key, kind=item.kind, format=item.format, version=item.version, expires=item.expires)
        data = item.body.encode()
        row.body = item.body if len(data) <= LONGEST_PLAIN_BODY else zlib.compress(data, wbits=BARE_DEFLATE)
        if item.due is not None:
            row.shard, row.due = zlib.crc32(row.pk.encode()) % DUE_SHARDS, item.due
        if item.listing is not None:
            row.list, row.order = item.listing
        return row

    @property
    def key(self) -> Key:
        return Key(self.pk, self.sk)

    def to_item(self) -> Item:
        """A damaged item is still an item, so that its neighbours are read, and it can be set aside or replaced."""
        listing = None if self.list is None else Listing(self.list, self.order)
        if None not in (self.kind, self.format, self.version, self.body, *(listing or ())):
            with suppress(UnicodeDecodeError, zlib.error):
                return Item(
                    key=self.key,
                    kind=self.kind,
                    format=self.format,
                    version=self.version,
                    body=self.body if isinstance(self.body, str) else zlib.decompress(self.body, BARE_DEFLATE).decode(),
                    due=self.due,
                    listing=listing,
                    expires=self.expires,
                )
        # A JSON string is no record, and loses nothing.
        body = json.dumps(self.body.hex() if isinstance(self.body, bytes) else self.body or "")
        kind = "damaged" if self.kind is None else self.kind
        return Item(key=self.key, kind=kind, format=1, version=self.version or NO_VERSION, body=body)

    @classmethod
    def from_raw_data(cls, data: dict[str, Any]) -> Self:
        """One value of the wrong type would end a whole page. Its row is left without a format, and so is damaged."""
        with suppress(AttributeDeserializationError, ValueError):
            if NULL not in data.get("expires", ()):
                return super().from_raw_data(data)
        text = {name: data[name] for name in ("pk", "sk", "kind", "version") if STRING in data.get(name, ())}
        return super().from_raw_data(text | {"body": data.get("body")})

    def serialize(self, null_check: bool = True) -> dict[str, dict[str, Any]]:
        """pynamodb gives an attribute one type, and the body has two."""
        attributes = super().serialize(null_check)
        return attributes | {"body": {BINARY: self.body}} if isinstance(self.body, bytes) else attributes
