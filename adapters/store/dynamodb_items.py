"""How an item is laid out in the DynamoDB table that template.yaml defines."""

import json
import zlib
from typing import Any

from engine.ports.store import Item, Key, Listing

Attributes = dict[str, dict[str, Any]]

LISTING_INDEX = "listing"
DUE_INDEX = "due"
DUE_SHARDS = 4
"""One index partition takes 1,000 writes a second. This can be raised on a table in use, but never lowered."""

LONGEST_PLAIN_BODY = 512
"""Write units go by the kilobyte, so a longer body is deflated. A shorter one would gain nothing by it."""
BARE_DEFLATE = -zlib.MAX_WBITS

NO_VERSION = ""
"""The version of an item whose stamp has been lost."""


def key_attributes(key: Key) -> Attributes:
    return {"pk": {"S": key.partition}, "sk": {"S": key.name}}


def item_attributes(item: Item) -> Attributes:
    attributes: Attributes = {
        **key_attributes(item.key),
        "kind": {"S": item.kind},
        "format": {"N": str(item.format)},
        "version": {"S": item.version},
        "body": _packed(item.body),
    }
    if item.due is not None:
        attributes["shard"] = {"N": str(zlib.crc32(item.key.partition.encode()) % DUE_SHARDS)}
        attributes["due"] = {"N": str(item.due)}
    if item.listing is not None:
        attributes["list"] = {"S": item.listing.list}
        attributes["order"] = {"S": item.listing.order}
    if item.expires is not None:
        attributes["expires"] = {"N": str(item.expires)}
    return attributes


def read_key(attributes: Attributes) -> Key:
    return Key(attributes["pk"]["S"], attributes["sk"]["S"])


def read_item(attributes: Attributes) -> Item:
    """A damaged item is still an item, so that its neighbours are read, and it can be set aside or replaced."""
    try:
        return Item(
            key=read_key(attributes),
            kind=attributes["kind"]["S"],
            format=int(attributes["format"]["N"]),
            version=attributes["version"]["S"],
            body=_unpacked(attributes["body"]),
            due=int(attributes["due"]["N"]) if "due" in attributes else None,
            listing=Listing(attributes["list"]["S"], attributes["order"]["S"]) if "list" in attributes else None,
            expires=int(attributes["expires"]["N"]) if "expires" in attributes else None,
        )
    except (KeyError, ValueError, zlib.error):
        return _damaged(attributes)


def _packed(body: str) -> dict[str, Any]:
    data = body.encode()
    return {"S": body} if len(data) <= LONGEST_PLAIN_BODY else {"B": zlib.compress(data, wbits=BARE_DEFLATE)}


def _unpacked(body: dict[str, Any]) -> str:
    return str(body["S"]) if "S" in body else zlib.decompress(body["B"], wbits=BARE_DEFLATE).decode()


def _damaged(attributes: Attributes) -> Item:
    """Its body becomes a JSON string, which is no record and loses nothing."""
    body = attributes.get("body", {})
    return Item(
        key=read_key(attributes),
        kind=attributes.get("kind", {}).get("S", "damaged"),
        format=1,
        version=attributes.get("version", {}).get("S", NO_VERSION),
        body=json.dumps(body.get("S") or body.get("B", b"").hex()),
    )
