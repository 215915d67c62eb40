"""One attempt at an outbox item's call to its platform, under a lease that outlives a crash only briefly."""

from contextlib import suppress

from engine.outbox.posts import post
from engine.ports.chat import TryLater, Undeliverable
from engine.ports.store import Conflict, Delete, Item, Put, Unavailable
from engine.ports.world import Incident, World
from engine.storage.outbox_items import Arm, OutboxItem, OutboxQueue, Send, queue_name
from engine.storage.set_aside import set_aside
from engine.storage.transaction import Transaction
from engine.text.people import Direct, Place
from engine.text.words import DAY, MINUTE

LEASE = 2 * MINUTE
GIVE_UP_AFTER = 14 * DAY
CRASHES_ALLOWED = 5
QUEUE_KEPT = 90 * DAY


class Attempt:
    def __init__(self, world: World, queue: OutboxQueue, head: Item | None, item: OutboxItem, stored: Item) -> None:
        """`head` and `stored` are the queue and its first item as they were read."""
        self.queue = queue
        self._world = world
        self._version = head.version if head else None
        self._item = item
        self._stored = stored

    def make(self) -> bool:
        """Whether it got through. If not it is set aside, unless `TryLater` is raised, with the lease still held."""
        self._take_lease()
        try:
            self._carry_out()
        except Undeliverable as fault:
            self._give_up(fault.code)
        except (TryLater, Unavailable) as fault:
            passing = fault if isinstance(fault, TryLater) else TryLater("store unavailable")
            if self._world.clock() - self._item.written_at < GIVE_UP_AFTER:
                raise passing from None
            self._give_up(passing.code)
        except Exception as bug:
            if self.queue.attempts < CRASHES_ALLOWED:
                raise TryLater(type(bug).__name__) from None
            self._give_up(type(bug).__name__)
        else:
            self.queue.done = self._stored.key.name
            self._end_lease(arrived_at=self._world.clock())
            self.save_queue()
            discard(self._world, self._stored)
            return True
        return False

    def save_queue(self) -> None:
        """It raises `Conflict` if another courier has the queue."""
        version = self._world.entropy(6)
        self._world.store.commit([Put(self.queue.to_item(version), self._version)])
        self._version = version

    def _take_lease(self) -> None:
        queue, item, now = self.queue, self._item, self._world.clock()
        queue.attempts = queue.attempts + 1 if queue.trying == item.id else 1
        queue.trying, queue.busy_until, queue.kept_until = item.id, now + LEASE, _kept_until(item, now)
        self.save_queue()

    def _end_lease(self, arrived_at: int | None) -> None:
        queue, item = self.queue, self._item
        if isinstance(item.effect, Send) and item.effect.is_notice:
            queue.notice, queue.notice_arrived_at = item.order, arrived_at
        queue.busy_until, queue.trying, queue.attempts = 0, "", 0

    def _carry_out(self) -> None:
        call, queue = self._item.effect, self.queue
        assert not isinstance(call, Arm)
        if isinstance(call, Send):
            post(self._world, call, queue)
        else:
            from engine.league.moderation import platform_mutes

            platform_mutes.carry_out(self._world, queue.league, call, is_retry=queue.is_retrying)

    def _give_up(self, error: str) -> None:
        transaction, item, send = Transaction(self._world), self._item, self._item.effect
        set_aside(transaction, item.league, self._stored, error)
        if isinstance(send, Send):
            for direct in send.fallback:
                transaction.enqueue(item.league, queue_name(direct, send.duel), send.redirected(direct), item.order)
        self._end_lease(arrived_at=None)
        transaction.commit(Put(self.queue.to_item(self._world.entropy(6)), self._version))
        is_routine = isinstance(send, Send) and not isinstance(send.to, Place)  # people do close their DMs
        self._world.report(Incident("not delivered" if is_routine else "set aside", item.id, error))


def discard(world: World, stored: Item) -> None:
    """Delete an outbox item, unless another courier has."""
    with suppress(Conflict):
        world.store.commit([Delete(stored.key, stored.version)])


def _kept_until(item: OutboxItem, now: int) -> int | None:
    """A player's own queue is kept for good, since its memo holds their one private conversation."""
    send = item.effect
    return None if isinstance(send, Send) and isinstance(send.to, Direct) and not send.duel else now + QUEUE_KEPT
