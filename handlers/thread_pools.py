"""Named pools of threads. Work waits only for other work in its own pool, so a chat that hangs holds up no other."""

import threading
import time
from collections import Counter, defaultdict
from collections.abc import Callable

from engine.ports.store import Key
from handlers import telemetry

THREADS_A_POOL = 4


class ThreadPools:
    """A thread lasts while its pool has work, and does not keep the process alive."""

    def __init__(self, work: Callable[[Key], None]) -> None:
        self._work = work
        self._waiting: defaultdict[str, dict[Key, None]] = defaultdict(dict)
        self._threads: Counter[str] = Counter()
        self._changed = threading.Condition()
        self._is_closed = False

    def add(self, pool: str, key: Key) -> None:
        """A key that is waiting already keeps its place, and is worked on once."""
        with self._changed:
            if self._is_closed:
                return
            self._waiting[pool][key] = None
            if self._threads[pool] < THREADS_A_POOL:
                threading.Thread(target=self._run, args=(pool,), name=pool, daemon=True).start()
                self._threads[pool] += 1

    def close(self) -> None:
        """Begin nothing more."""
        with self._changed:
            self._is_closed = True
            self._waiting.clear()

    def join(self, until: float) -> None:
        """Wait for the work under way, at most until that time on the monotonic clock."""
        with self._changed:
            self._changed.wait_for(lambda: not self._threads, until - time.monotonic())

    def _run(self, pool: str) -> None:
        while key := self._next(pool):
            telemetry.survives(pool, lambda: self._work(key))

    def _next(self, pool: str) -> Key | None:
        with self._changed:
            if key := next(iter(self._waiting[pool]), None):
                del self._waiting[pool][key]
            else:
                del self._waiting[pool]
                self._threads -= Counter([pool])
                self._changed.notify_all()
            return key
