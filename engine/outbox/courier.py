"""The courier: it works through each queue in order, and has the queues of a troubled chat take turns."""

from contextlib import suppress
from dataclasses import dataclass

import msgspec

from engine.outbox.attempts import Attempt, discard
from engine.outbox.pacing import LONGEST_GUESS, Pacing
from engine.ports.chat import TryLater, Undeliverable
from engine.ports.store import Conflict, Item
from engine.ports.timers import Alarm
from engine.ports.world import Incident, World
from engine.storage.outbox_items import (
    HEAD,
    Arm,
    BackOff,
    OutboxItem,
    OutboxQueue,
    Send,
    Waiter,
    chat_of,
    urgency,
)
from engine.storage.records import UNREADABLE
from engine.storage.set_aside import set_aside
from engine.storage.transaction import Transaction
from engine.text.words import HOUR, MINUTE

SHORT_WAIT = 3
"""The longest retry hint that is waited out on the spot, in seconds."""
QUICK_RETRIES = 3
PATIENCE = 8
"""Seconds after which a round waits out nothing more. One call that hangs uses them up."""
LONGEST_ROUND = 45
"""Seconds after which a chat's line is left to an alarm, well before a Lambda would be stopped."""
FRESH_FOR = 3
"""Seconds. An item that has waited longer may have been refused in another process."""
STALE_AFTER = HOUR
SUPERSEDED_AFTER = MINUTE
"""An answer is stale this soon if its member has sent another command since."""


@dataclass
class _Round:
    """One call's work on the outbox."""

    began: int
    has_turn: bool = False
    """Whether the queue in hand has come to the front of its chat's line."""
    urgency: int = 0
    """That of the queue in hand: the greatest among its next few items."""
    line: str | None = None
    """The chat in whose line it has left a queue."""


class Courier:
    def __init__(self, world: World) -> None:
        self._world = world
        self._pacing = Pacing(world)
        self.is_stopping = False

    def drain(self, partition: str) -> None:
        """Work through one queue until it is empty, is someone else's, or has to wait."""
        work = _Round(self._world.clock())
        self._work_through(partition, work)
        if work.line:
            self._serve_line(work.line, work)

    def resume(self, chat: str) -> None:
        """Give the queues that wait for a chat their turns, if its back-off is over."""
        self._serve_line(chat, _Round(self._world.clock()))

    def chat_awaited(self, partition: str) -> str | None:
        """The chat that a queue's next item is bound for."""
        with suppress(*UNREADABLE):
            for stored in self._world.store.query(partition, "item#", limit=1):
                effect = OutboxItem.from_item(stored).effect
                return None if isinstance(effect, Arm) else chat_of(effect)
        return None

    def _serve_line(self, chat: str, work: _Round) -> None:
        while not self.is_stopping and (partition := self._pacing.next_turn(chat)):
            work.has_turn = True
            self._work_through(partition, work)
            if (now := self._world.clock()) - work.began > LONGEST_ROUND:
                self._pacing.come_back(now + 1, BackOff.key_of(chat=chat))
                return

    def _work_through(self, partition: str, work: _Round) -> None:
        more = True
        while more and not self.is_stopping:
            with suppress(Conflict):
                more = self._step(partition, work)

    def _step(self, partition: str, work: _Round) -> bool:
        """Deal with the queue's first item. Returns whether to go on to the next."""
        items = self._world.store.query(partition, limit=3)
        head = items.pop(0) if items and items[0].key.name == HEAD else None
        if not items:
            return False
        _, league, name = partition.split("#", 2)
        queue = _notes_in(head) or OutboxQueue(league=league, lane=name)
        if dealt_with := next((stored for stored in items if stored.key.name == queue.done), None):
            discard(self._world, dealt_with)
            return True
        if queue.busy_until > self._world.clock():
            return False
        try:
            item = OutboxItem.from_item(items[0])
        except UNREADABLE as error:
            transaction = Transaction(self._world)
            set_aside(transaction, league, items[0], type(error).__name__)
            transaction.commit()
            self._world.report(Incident("set aside", items[0].key.name, type(error).__name__))
            return True
        if isinstance(item.effect, Arm):
            self._arm(item.effect.alarm, items[0])
            return False
        if _is_stale(item, self._world.clock(), is_superseded=len(items) > 1):
            discard(self._world, items[0])
            self._world.report(Incident("not delivered", item.id, "stale"))
            return True
        work.urgency = max(map(_urgency_of, items))
        chat = chat_of(item.effect)
        if self._waits_in_line(chat, queue, item, work):
            return False
        return self._attempt(chat, Attempt(self._world, queue, head, item, items[0]), work)

    def _waits_in_line(self, chat: str, queue: OutboxQueue, item: OutboxItem, work: _Round) -> bool:
        had_turn, work.has_turn = work.has_turn, False
        is_fresh = not queue.attempts and self._world.clock() - item.written_at <= FRESH_FOR
        if had_turn or (is_fresh and not self._pacing.is_troubled(chat)):
            return False
        if waits := self._pacing.joins_line(chat, Waiter(queue.key.partition, work.urgency)):
            work.line = chat
        return waits

    def _arm(self, alarm: Alarm, stored: Item) -> None:
        """An alarm needs no lease, since repeating it is harmless, and no retry, since the sweep stands behind it."""
        try:
            if alarm.at <= self._world.clock():
                from engine.alarms import wake

                wake(self._world, alarm.key)
            else:
                self._world.timers.arm(alarm)
        except (TryLater, Undeliverable) as fault:
            self._world.report(Incident("not delivered", stored.key.partition, fault.code))
        discard(self._world, stored)

    def _attempt(self, chat: str, attempt: Attempt, work: _Round) -> bool:
        try:
            if attempt.make():
                self._pacing.got_through(chat)
        except TryLater as fault:
            self._postpone(chat, attempt, fault, work)
            return False
        return True

    def _postpone(self, chat: str, attempt: Attempt, fault: TryLater, work: _Round) -> None:
        """The queue waits in its chat's line, unless its item has failed so often that it may be the cause."""
        queue = attempt.queue
        self._world.report(Incident("postponed", queue.trying, fault.code))
        now, own_wait = self._world.clock(), min(2 ** (queue.attempts - 1), HOUR)
        steps_out = fault.seconds is None and own_wait > LONGEST_GUESS
        queue.busy_until = now + own_wait + 1 if steps_out else 0
        waiter = None if steps_out else Waiter(queue.key.partition, work.urgency)
        back_off = self._pacing.refused(chat, waiter, fault.seconds)
        attempt.save_queue()
        work.line = chat
        wait = max(back_off.until - back_off.since - 1, fault.seconds or 0)
        if steps_out:
            self._pacing.come_back(queue.busy_until, queue.key)
        elif wait <= SHORT_WAIT and back_off.failures <= QUICK_RETRIES and now - work.began < PATIENCE:
            self._world.pause(wait)
            self._pacing.waited_out(back_off)


def _notes_in(head: Item | None) -> OutboxQueue | None:
    """Losing damaged notes costs at most a repeated message and a new thread. A newer release's are left alone."""
    try:
        return OutboxQueue.from_item(head) if head else None
    except msgspec.DecodeError:
        return None


def _urgency_of(stored: Item) -> int:
    with suppress(*UNREADABLE):
        return urgency(OutboxItem.from_item(stored).effect)
    return 0


def _is_stale(item: OutboxItem, now: int, *, is_superseded: bool) -> bool:
    """Only an answer goes stale: its member can ask again, and whatever a command changed has its own post."""
    is_answer = isinstance(item.effect, Send) and bool(item.effect.chat)
    return is_answer and now - item.written_at > (SUPERSEDED_AFTER if is_superseded else STALE_AFTER)
