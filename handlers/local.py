"""The service on one machine, with the courier, the alarms, the sweep and any pollers as threads."""

import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Self

from adapters.chat.installing import Poller
from engine.ports.store import Key, LocalStore
from engine.storage.outbox_items import HEAD
from handlers import health_check, polling, telemetry, wiring
from handlers.settings import Settings
from handlers.thread_pools import ThreadPools

TICK = 0.2
SWEEP_EVERY = 10
CHECK_EVERY = 30
STOP_WITHIN = 3
"""Seconds that work under way gets to finish. What is cut short is still in the outbox at the next start."""


class LocalService:
    """Its threads run while it is used as a context manager."""

    def __init__(self, settings: Settings) -> None:
        self._store = wiring.open_store(settings.store)
        watched, self._timers = wiring.in_process(self._store, lambda queue: self._sorting.add("", Key(queue, HEAD)))
        self.service = wiring.assemble(settings, watched, self._timers, telemetry.report)
        self._referee = self.service.referee
        self._sorting = ThreadPools(self._ring)
        """Finding a queue's chat takes a read, which no request waits for."""
        self._workers = ThreadPools(lambda key: self._referee.sweep([key]))
        self._stopping = threading.Event()
        self._stop_by = 0.0

    def __enter__(self) -> Self:
        self._referee.beat(SWEEP_EVERY, restarted=True)
        self._start("taking over", partial(self._referee.take_over, self._ring))
        self._repeat("alarms", self._ring_alarms, TICK)
        self._repeat("heartbeat", partial(self._referee.beat, SWEEP_EVERY), SWEEP_EVERY)
        self._repeat("sweep", self._sweep, SWEEP_EVERY)
        self._repeat("webhooks", partial(health_check.check_webhooks, self.service, CHECK_EVERY), CHECK_EVERY)
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        self._sorting.close()
        self._workers.close()
        self._workers.join(self._stop_by)

    def stop(self) -> None:
        """Begin no more sends. It does not wait, so a signal handler can call it."""
        self._stop_by = self._stop_by or time.monotonic() + STOP_WITHIN
        self._referee.stop()
        self._stopping.set()

    def poll(self, poller: Poller) -> None:
        """Nothing waits for its thread: what it was handling at the end is unacknowledged, and so comes again."""

        def loop() -> None:
            rest = 0.0
            while not self._stopping.wait(rest):
                rest = polling.poll(self._referee, poller)

        self._start(f"polling {poller.platform.name}", loop)

    def _repeat(self, name: str, work: Callable[[], None], every: float) -> None:
        def loop() -> None:
            while not self._stopping.is_set():
                telemetry.survives(name, work)
                self._stopping.wait(every)

        self._start(name, loop)

    def _start(self, name: str, work: Callable[[], None]) -> None:
        threading.Thread(target=telemetry.survives, args=(name, work), name=name, daemon=True).start()

    def _ring(self, key: Key) -> None:
        self._workers.add(self._referee.chat_or_league_of(key), key)

    def _ring_alarms(self) -> None:
        for key in self._timers.ringing(self._referee.world.clock()):
            self._sorting.add("", key)

    def _sweep(self) -> None:
        for key in self._referee.due():
            self._ring(key)
        if isinstance(self._store, LocalStore):
            self._store.drop_expired(self._referee.world.clock())
