"""What the table's stream does on AWS, for one process: it tells of each queue that has a new outbox item."""

from collections.abc import Callable, Collection, Iterator, Sequence

from engine.ports.store import Item, Key, Put, Store, Write
from engine.storage.outbox_items import OutboxItem


class WatchedStore:
    def __init__(self, store: Store, on_letter: Callable[[str], None]) -> None:
        self._store = store
        self._on_letter = on_letter

    def commit(self, writes: Sequence[Write]) -> None:
        self._store.commit(writes)
        puts = (write for write in writes if isinstance(write, Put))
        for queue in dict.fromkeys(put.key.partition for put in puts if put.item.kind == OutboxItem.stored_as):
            self._on_letter(queue)

    def get(self, keys: Collection[Key]) -> dict[Key, Item]:
        return self._store.get(keys)

    def query(
        self, partition: str, prefix: str = "", *, after: str = "", limit: int, backwards: bool = False
    ) -> list[Item]:
        return self._store.query(partition, prefix, after=after, limit=limit, backwards=backwards)

    def listed(self, name: str, *, after: str = "", limit: int, backwards: bool = False) -> list[tuple[str, Key]]:
        return self._store.listed(name, after=after, limit=limit, backwards=backwards)

    def due(self, until: int) -> Iterator[tuple[int, Key]]:
        return self._store.due(until)

    def scan(self) -> Iterator[Item]:
        return self._store.scan()
