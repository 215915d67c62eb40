"""How an item is laid out in the DynamoDB table that template.yaml defines."""

import zlib
from typing import Any

from engine.ports.store import Item, Key, Listing

Attributes = dict[str, dict[str, Any]]

LISTING_INDEX = "listing"
DUE_INDEX = "due"
DUE_SHARDS = 4
"""One index partition takes 1,000 writes a second. This can be raised on a table in use, but never lowered."""

BARE_DEFLATE = -zlib.MAX_WBITS


def key_attributes(key: Key) -> Attributes:
    return {"pk": {"S": key.partition}, "sk": {"S": key.name}}


def item_attributes(item: Item) -> Attributes:
    attributes: Attributes = {
        **key_attributes(item.key),
        "kind": {"S": item.kind},
        "format": {"N": str(item.format)},
        "version": {"S": item.version},
        "body": {"B": zlib.compress(item.body.encode(), wbits=BARE_DEFLATE)},  # write units go by size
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


def _inflated(body: bytes) -> str:
    """Damaged bytes become a JSON string, which is no record and loses nothing, so that their neighbours are read."""
    try:
        return zlib.decompress(body, wbits=BARE_DEFLATE).decode()
    except (zlib.error, UnicodeDecodeError):
        return f'"{body.hex()}"'


def read_item(attributes: Attributes) -> Item:
    return Item(
        key=read_key(attributes),
        kind=attributes["kind"]["S"],
        format=int(attributes["format"]["N"]),
        version=attributes["version"]["S"],
        body=_inflated(attributes["body"]["B"]),
        due=int(attributes["due"]["N"]) if "due" in attributes else None,
        listing=Listing(attributes["list"]["S"], attributes["order"]["S"]) if "list" in attributes else None,
        expires=int(attributes["expires"]["N"]) if "expires" in attributes else None,
    )
