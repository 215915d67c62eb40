"""Pacing by destination: a chat that refuses one call is left alone by every queue, and they then take turns.

A chat that gives no trouble costs nothing, since a process looks for its `BackOff` only when it has a reason to.
"""

from collections.abc import Callable
from contextlib import suppress

import msgspec

from engine.ports.chat import TryLater, Undeliverable
from engine.ports.store import Key
from engine.ports.timers import Alarm
from engine.ports.world import World
from engine.storage.outbox_items import BackOff, Waiter
from engine.storage.transaction import Transaction, transact
from engine.text.words import DAY, MINUTE

LONGEST_GUESS = MINUTE
"""The longest that a chat is left alone if it does not say for how long, since the fault may be one message's."""
MOST_WAITING = 200
"""The sweep brings back the less urgent queues beyond these."""


class Pacing:
    def __init__(self, world: World) -> None:
        self._world = world
        self._troubled: dict[str, int] = {}
        """The chats that this process knows to have a back-off, each with the time of the last alarm set for it."""

    def is_troubled(self, chat: str) -> bool:
        return chat in self._troubled

    def joins_line(self, chat: str, queue: Waiter) -> bool:
        """Have a queue wait for its turn, if its chat has a back-off."""
        back_off = self._change(chat, lambda back_off, _: _line_up(back_off, queue))
        return back_off is not None

    def refused(self, chat: str, queue: Waiter | None, hint: float | None) -> BackOff:
        """Leave a chat alone for as long as it asks, or else for longer each time. `queue` waits with the others."""

        def hold(transaction: Transaction) -> BackOff:
            now = transaction.now
            back_off = _stored(transaction, chat) or transaction.records.add(BackOff(chat=chat))
            back_off.failures += 1
            wait = min(2 ** (back_off.failures - 1), LONGEST_GUESS) if hint is None else min(hint, DAY)
            back_off.since, back_off.until = now, max(now + int(wait) + 1, back_off.end(now))
            if queue:
                _line_up(back_off, queue, keeps_turn=hint is not None)
            return back_off

        self._troubled.setdefault(chat, 0)
        return transact(self._world, hold)

    def waited_out(self, waited: BackOff) -> None:
        def lift(back_off: BackOff, now: int) -> None:
            if back_off.until == waited.until:
                back_off.until = min(back_off.until, now)

        self._change(waited.chat, lift)

    def got_through(self, chat: str) -> None:
        def forgive(back_off: BackOff, _: int) -> None:
            back_off.failures = 0

        if self.is_troubled(chat):
            self._change(chat, forgive)

    def next_turn(self, chat: str) -> str | None:
        """The queue that may make one call now. If the line has to wait, one alarm is set for all of it."""

        def take(transaction: Transaction) -> tuple[str | None, BackOff | None]:
            back_off = _stored(transaction, chat)
            if back_off is None or back_off.end(transaction.now) > transaction.now:
                return None, back_off
            if back_off.waiting:
                return back_off.waiting.pop(0).queue, back_off
            transaction.records.remove(back_off.key)
            return None, None

        queue, back_off = transact(self._world, take)
        self._remember(chat, back_off)
        if back_off and back_off.waiting and not queue and self._troubled.get(chat) != back_off.until:
            self._troubled[chat] = back_off.until
            self.come_back(back_off.until, back_off.key)
        return queue

    def come_back(self, at: int, key: Key) -> None:
        """The sweep stands behind an alarm that cannot be set."""
        with suppress(TryLater, Undeliverable):
            self._world.timers.arm(Alarm(at, key))

    def _change(self, chat: str, change: Callable[[BackOff, int], None]) -> BackOff | None:
        def decide(transaction: Transaction) -> BackOff | None:
            if back_off := _stored(transaction, chat):
                change(back_off, transaction.now)
            return back_off

        back_off = transact(self._world, decide)
        self._remember(chat, back_off)
        return back_off

    def _remember(self, chat: str, back_off: BackOff | None) -> None:
        if back_off:
            self._troubled.setdefault(chat, 0)
        else:
            self._troubled.pop(chat, None)


def _stored(transaction: Transaction, chat: str) -> BackOff | None:
    """A damaged one is as good as none: the sweep finds whatever waited in it."""
    key = BackOff.key_of(chat=chat)
    try:
        return transaction.records.get(BackOff, key)
    except msgspec.DecodeError:
        transaction.records.remove(key)
        return None


def _line_up(back_off: BackOff, waiter: Waiter, *, keeps_turn: bool = False) -> None:
    """One that is in line already keeps its place, unless it has become more urgent."""
    if not any(other.queue == waiter.queue and other.urgency >= waiter.urgency for other in back_off.waiting):
        others = [other for other in back_off.waiting if other.queue != waiter.queue]
        line = [waiter, *others] if keeps_turn else [*others, waiter]
        back_off.waiting = sorted(line, key=lambda each: -each.urgency)[:MOST_WAITING]
