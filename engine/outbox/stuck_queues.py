"""Freeing the queues that wait for something that is gone: a courier that was killed, or a time that was wrong."""

from collections.abc import Iterable
from contextlib import suppress

from engine.ports.store import Conflict, Item, Key, Put
from engine.ports.world import World
from engine.storage.outbox_items import HEAD, OUTBOX, OutboxQueue
from engine.storage.records import UNREADABLE


def queues_due(world: World, until: int) -> list[Key]:
    """The head of each queue that has an item due by then."""
    due = (key.partition for _, key in world.store.due(until) if key.partition.startswith(OUTBOX))
    return [Key(partition, HEAD) for partition in dict.fromkeys(due)]


def release(world: World, heads: Iterable[Item]) -> None:
    """End the lease or the wait of each queue whose head is still as it was read."""
    for head in heads:
        with suppress(Conflict, *UNREADABLE):
            queue = OutboxQueue.from_item(head)
            if queue.busy_until:
                queue.busy_until = 0
                world.store.commit([Put(queue.to_item(world.entropy(6)), head.version)])
