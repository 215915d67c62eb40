"""What the table's stream does on AWS, for one process: it tells of each queue that has a new outbox item."""

from collections.abc import Callable, Sequence
from typing import Any

from engine.ports.store import Put, Store, Write
from engine.storage.outbox_items import OutboxItem


class WatchedStore:
    def __init__(self, store: Store, on_queued: Callable[[str], None]) -> None:
        self._store = store
        self._on_queued = on_queued

    def commit(self, writes: Sequence[Write]) -> None:
        self._store.commit(writes)
        puts = (write for write in writes if isinstance(write, Put))
        for queue in dict.fromkeys(put.key.partition for put in puts if put.item.kind == OutboxItem.stored_as):
            self._on_queued(queue)

    def __getattr__(self, name: str) -> Any:
        """Every read goes straight to the store."""
        return getattr(self._store, name)
