"""Load, decide, commit once: the one way in which anything changes."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from engine.ports.chat import TryLater
from engine.ports.store import MOST_WRITES, Check, Conflict, Put, Unavailable, Write
from engine.ports.timers import Alarm
from engine.ports.world import World
from engine.storage.outbox_items import ALARM_QUEUE, Arm, Effect, OutboxItem, Send
from engine.storage.unit_of_work import UnitOfWork

T = TypeVar("T")

ATTEMPTS = 12


class Transaction:
    def __init__(self, world: World) -> None:
        self.world = world
        self.now = world.clock()
        self.records = UnitOfWork(world.store)
        self._version = world.entropy(6)
        self._enqueued = 0

    def enqueue(self, league: str, queue: str, effect: Effect, order: int | None = None) -> None:
        """Put an effect in the outbox, to be carried out if this transaction commits."""
        self.records.add(self._outbox_item(league, queue, effect, order))

    def sends(self) -> list[Send]:
        """The messages that it has put in the outbox so far."""
        effects = (item.effect for item in self.records.held().values() if isinstance(item, OutboxItem))
        return [effect for effect in effects if isinstance(effect, Send)]

    def revise_sends(self, revised: Callable[[Send], Send]) -> None:
        for item in self.records.held().values():
            if isinstance(item, OutboxItem) and isinstance(item.effect, Send):
                item.effect = revised(item.effect)

    def start_over(self) -> None:
        """Forget every change so far."""
        self.records = UnitOfWork(self.world.store)

    def commit(self, *also: Write) -> None:
        writes = list(self.records.writes(self._version))
        if all(isinstance(write, Check) for write in (*writes, *also)):
            return
        alarms = [Put(alarm.to_item(self._version), None) for alarm in self._alarms(writes)]
        room = max(MOST_WRITES - len(writes) - len(also), 0)  # the sweep stands behind any alarm that is left out
        self.world.store.commit([*writes, *alarms[:room], *also])

    def _alarms(self, writes: list[Write]) -> Iterator[OutboxItem]:
        """Each record whose time to wake is new, or has come, gets an alarm in a queue of its own."""
        records = self.records.held()
        for number, item in enumerate(write.item for write in writes if isinstance(write, Put)):
            record, stored = records[item.key], self.records.item(item.key)
            if item.due is None or not (record and record.punctual):
                continue
            if item.due <= self.now or not stored or item.due != stored.due:
                queue = f"{ALARM_QUEUE}#{self._version}{number}"
                yield self._outbox_item(record.league_id, queue, Arm(Alarm(item.due, item.key)))

    def _outbox_item(self, league: str, queue: str, effect: Effect, order: int | None = None) -> OutboxItem:
        self._enqueued += 1
        return OutboxItem(
            league=league,
            lane=queue,
            order=self.now if order is None else order,
            id=f"{self._enqueued:02d}{self._version}",
            written_at=self.now,
            effect=effect,
        )


def transact(world: World, decide: Callable[[Transaction], T]) -> T:
    """Commit what `decide` changes. After a lost race it is asked again, so it must keep nothing loaded."""
    for attempt in range(ATTEMPTS):
        transaction = Transaction(world)
        try:
            outcome = _decided(transaction, decide)
            transaction.commit()
        except Conflict:
            jitter = int(world.entropy(1), 16) / 255
            world.pause(jitter * min(0.005 * 2**attempt, 0.2))
        else:
            return outcome
    raise Unavailable("too many commands raced for the same records")


def _decided(transaction: Transaction, decide: Callable[[Transaction], T]) -> T:
    """Records that were read on either side of another's commit can contradict each other. That is a lost race too."""
    try:
        return decide(transaction)
    except (Unavailable, TryLater):
        raise
    except Exception as fault:
        if transaction.records.is_out_of_date():
            raise Conflict from fault
        raise
