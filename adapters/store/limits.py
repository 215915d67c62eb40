"""DynamoDB's limits. Both stores keep to them, so that what works on one works on the other."""

from collections.abc import Sequence

from engine.ports.store import LARGEST_COMMIT, LARGEST_ITEM, MOST_WRITES, Item, OverLimit, Put, Write

LONGEST_PARTITION = 2048
LONGEST_NAME = 1024
ITEM_OVERHEAD = 256
"""Room for an item's attribute names and numbers."""


def check_limits(writes: Sequence[Write]) -> None:
    """Bodies count before they are deflated, so that whether a commit fits never depends on what it says."""
    if len(writes) > MOST_WRITES:
        raise OverLimit(f"a commit has {len(writes)} writes, and the limit is {MOST_WRITES}")
    if len({write.key for write in writes}) < len(writes):
        raise OverLimit("a commit names one item twice")
    for write in writes:
        _check_key("key", *write.key)
    size = sum(_checked_size(write.item) for write in writes if isinstance(write, Put))
    if size > LARGEST_COMMIT:
        raise OverLimit(f"a commit has {size} bytes, and the limit is {LARGEST_COMMIT}")


def is_key(partition: str, name: str) -> bool:
    """Whether an item could be stored there. Looking anywhere else finds nothing, and is not an error."""
    return bool(name) and is_range(partition, name)


def is_range(partition: str, *bounds: str) -> bool:
    """Whether a partition or list can be searched between these names, any of which may be empty."""
    try:
        return 0 < _size(partition) <= LONGEST_PARTITION and all(_size(name) <= LONGEST_NAME for name in bounds)
    except OverLimit:
        return False


def _check_key(what: str, partition: str, name: str) -> None:
    if not is_key(partition, name):
        raise OverLimit(f"a {what}'s parts must be 1 to {LONGEST_PARTITION} and 1 to {LONGEST_NAME} bytes of UTF-8")


def _checked_size(item: Item) -> int:
    if item.listing:
        _check_key("listing", *item.listing)
    size = ITEM_OVERHEAD + sum(map(_size, (*item.key, *(item.listing or ()), item.kind, item.version, item.body)))
    if size > LARGEST_ITEM:
        raise OverLimit(f"a {item.kind} item has {size} bytes, and the limit is {LARGEST_ITEM}")
    return size


def _size(text: str) -> int:
    try:
        return len(text) if text.isascii() else len(text.encode())
    except UnicodeEncodeError:
        raise OverLimit("an item holds text that cannot be written as UTF-8") from None
