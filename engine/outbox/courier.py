"""The courier: it sees each of a lane's letters through in order, under a lease that outlives a crash only briefly."""

from collections.abc import Callable
from contextlib import suppress

import msgspec

from engine.ports.chat import TryLater, Undeliverable
from engine.ports.store import LARGEST_ITEM, Conflict, Delete, Item, Key, Put, Unavailable
from engine.ports.timers import Alarm
from engine.ports.world import Incident, World
from engine.storage.outbox_items import HEAD, Arm, Errand, Lane, Letter, Send, SetAside, lane_name
from engine.storage.records import UNREADABLE
from engine.storage.transaction import Transaction
from engine.text.people import Direct, Place
from engine.text.words import DAY, HOUR, MINUTE

LEASE = 2 * MINUTE
SHORT_WAIT = 3
"""The longest retry hint that is waited out on the spot, in seconds."""
QUICK_RETRIES = 3
GIVE_UP_AFTER = 14 * DAY
CRASHES_ALLOWED = 5
LANE_KEPT = 90 * DAY
LARGEST_ASIDE = LARGEST_ITEM - 4096


class Courier:
    def __init__(self, world: World, wake: Callable[[Key], None], carry_out: Callable[[Errand, Lane], None]) -> None:
        self._world = world
        self._wake = wake
        self._carry_out = carry_out

    def drain(self, partition: str) -> None:
        """Work through one lane until it is empty, is someone else's, or has to wait."""
        more = True
        while more:
            with suppress(Conflict):
                more = self._step(partition)

    def _step(self, partition: str) -> bool:
        items = self._world.store.query(partition, limit=3)
        head = items.pop(0) if items and items[0].key.name == HEAD else None
        if not items:
            return False
        _, league, name = partition.split("#", 2)
        lane = _notes_in(head) or Lane(league=league, lane=name)
        if dealt_with := next((item for item in items if item.key.name == lane.done), None):
            self._delete(dealt_with)
            return True
        if lane.busy_until > self._world.clock():
            return False
        try:
            letter = Letter.from_item(items[0])
        except UNREADABLE as error:
            self._setting_aside(league, items[0], type(error).__name__).commit()
            self._world.report(Incident("set aside", items[0].key.name, type(error).__name__))
            return True
        if isinstance(letter.effect, Arm):
            self._arm(letter.effect.alarm, items[0])
            return False
        return self._attempt(lane, head.version if head else None, letter, items[0])

    def _arm(self, alarm: Alarm, item: Item) -> None:
        """An alarm needs no lease, since repeating it is harmless, and no retry, since the sweep stands behind it."""
        try:
            if alarm.at <= self._world.clock():
                self._wake(alarm.key)
            else:
                self._world.timers.arm(alarm)
        except (TryLater, Undeliverable) as fault:
            self._world.report(Incident("not delivered", item.key.partition, fault.code))
        self._delete(item)

    def _attempt(self, lane: Lane, version: str | None, letter: Letter, item: Item) -> bool:
        assert not isinstance(letter.effect, Arm)
        lane.attempts = lane.attempts + 1 if lane.trying == letter.id else 1
        lane.trying, lane.busy_until = letter.id, self._world.clock() + LEASE
        lane.kept_until = _kept_until(letter, self._world.clock())
        version = self._save(lane, version)
        try:
            self._carry_out(letter.effect, lane)
        except Undeliverable as fault:
            self._give_up(lane, version, letter, item, fault.code)
        except (TryLater, Unavailable) as fault:
            passing = fault if isinstance(fault, TryLater) else TryLater("store unavailable")
            if self._world.clock() - letter.written_at < GIVE_UP_AFTER:
                return self._postpone(lane, version, passing)
            self._give_up(lane, version, letter, item, passing.code)
        except Exception as bug:
            if lane.attempts < CRASHES_ALLOWED:
                return self._postpone(lane, version, TryLater(type(bug).__name__))
            self._give_up(lane, version, letter, item, type(bug).__name__)
        else:
            lane.done = item.key.name
            _close(lane, letter, arrived_at=self._world.clock())
            self._save(lane, version)
            self._delete(item)
        return True

    def _postpone(self, lane: Lane, version: str, fault: TryLater) -> bool:
        wait = min(2 ** (lane.attempts - 1), HOUR) if fault.seconds is None else min(fault.seconds, DAY)
        self._world.report(Incident("postponed", lane.trying, fault.code))
        on_the_spot = wait <= SHORT_WAIT and lane.attempts <= QUICK_RETRIES
        if on_the_spot:
            self._world.pause(wait)
        lane.busy_until = 0 if on_the_spot else self._world.clock() + int(wait) + 1
        self._save(lane, version)
        if not on_the_spot:
            with suppress(TryLater, Undeliverable):
                self._world.timers.arm(Alarm(lane.busy_until, lane.key))
        return on_the_spot

    def _give_up(self, lane: Lane, version: str, letter: Letter, item: Item, error: str) -> None:
        transaction = self._setting_aside(letter.league, item, error)
        send = letter.effect
        if isinstance(send, Send):
            for direct in send.fallback:
                transaction.enqueue(letter.league, lane_name(direct, send.duel), send.redirected(direct), letter.order)
        _close(lane, letter, arrived_at=None)
        transaction.commit(Put(lane.to_item(self._world.entropy(6)), version))
        is_routine = isinstance(send, Send) and not isinstance(send.to, Place)  # people do close their DMs
        self._world.report(Incident("not delivered" if is_routine else "set aside", letter.id, error))

    def _setting_aside(self, league: str, item: Item, error: str) -> Transaction:
        transaction = Transaction(self._world)
        transaction.books.remove(item.key)
        letter_id = item.key.name.rpartition("#")[2]
        aside = SetAside(
            league=league, id=letter_id, at=transaction.now, error=error, letter=item.body, letter_format=item.format
        )
        if len(aside.body().encode()) > LARGEST_ASIDE:  # JSON inside JSON grows
            aside.letter = ""
        transaction.books.get_or_add(aside)
        return transaction

    def _save(self, lane: Lane, expected: str | None) -> str:
        version = self._world.entropy(6)
        self._world.store.commit([Put(lane.to_item(version), expected)])
        return version

    def _delete(self, item: Item) -> None:
        with suppress(Conflict):
            self._world.store.commit([Delete(item.key, item.version)])


def _notes_in(head: Item | None) -> Lane | None:
    """Losing damaged notes costs at most a repeated message and a new thread. A newer release's are left alone."""
    try:
        return Lane.from_item(head) if head else None
    except msgspec.DecodeError:
        return None


def _close(lane: Lane, letter: Letter, arrived_at: int | None) -> None:
    if isinstance(letter.effect, Send) and letter.effect.is_notice:
        lane.notice, lane.notice_arrived_at = letter.order, arrived_at
    lane.busy_until, lane.trying, lane.attempts = 0, "", 0


def _kept_until(letter: Letter, now: int) -> int | None:
    """A player's own lane is kept for good, since its memo holds their one private conversation."""
    send = letter.effect
    return None if isinstance(send, Send) and isinstance(send.to, Direct) and not send.duel else now + LANE_KEPT
