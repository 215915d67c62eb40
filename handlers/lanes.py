"""Threads in lanes. Work waits only for other work in its own lane, so a chat that hangs holds up no other."""

import threading
import time
from collections import Counter, defaultdict
from collections.abc import Callable

from engine.ports.store import Key
from handlers import telemetry

WIDTH = 4


class Lanes:
    """A thread lasts while its lane has work, and does not keep the process alive."""

    def __init__(self, work: Callable[[Key], None]) -> None:
        self._work = work
        self._waiting: defaultdict[str, dict[Key, None]] = defaultdict(dict)
        self._threads: Counter[str] = Counter()
        self._changed = threading.Condition()
        self._is_closed = False

    def add(self, lane: str, key: Key) -> None:
        """A key that is waiting already keeps its place, and is worked on once."""
        with self._changed:
            if self._is_closed:
                return
            self._waiting[lane][key] = None
            if self._threads[lane] < WIDTH:
                threading.Thread(target=self._run, args=(lane,), name=lane, daemon=True).start()
                self._threads[lane] += 1

    def close(self) -> None:
        """Begin nothing more."""
        with self._changed:
            self._is_closed = True
            self._waiting.clear()

    def join(self, until: float) -> None:
        """Wait for the work under way, at most until that time on the monotonic clock."""
        with self._changed:
            self._changed.wait_for(lambda: not self._threads, until - time.monotonic())

    def _run(self, lane: str) -> None:
        while key := self._next(lane):
            telemetry.survives(lane, lambda: self._work(key))

    def _next(self, lane: str) -> Key | None:
        with self._changed:
            if key := next(iter(self._waiting[lane]), None):
                del self._waiting[lane][key]
            else:
                del self._waiting[lane]
                self._threads -= Counter([lane])
                self._changed.notify_all()
            return key
