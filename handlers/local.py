"""The service on one machine, with the courier, the alarms, the sweep and any pollers as threads."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Self

from adapters.chat.installing import Poller
from engine.ports.store import LocalStore
from engine.storage.outbox_items import OUTBOX, is_alarm_queue
from handlers import routes, telemetry, wiring
from handlers.settings import Settings

TICK = 0.2
SWEEP_EVERY = 10
REST_AFTER_A_CRASH = 5


class LocalService:
    """Its threads run while it is used as a context manager."""

    def __init__(self, settings: Settings) -> None:
        self._store = wiring.open_store(settings.store)
        watched, self._timers = wiring.in_process(self._store, self._deliver)
        self._couriers = ThreadPoolExecutor(8, "courier")
        self._alarms = ThreadPoolExecutor(2, "alarm")
        self._stopping = threading.Event()
        self._threads: list[threading.Thread] = []
        self.service = wiring.assemble(settings, watched, self._timers, telemetry.report)
        self._referee = self.service.referee

    def __enter__(self) -> Self:
        self._referee.beat(SWEEP_EVERY, restarted=True)
        self._repeat("alarms", self._ring_alarms, TICK)
        self._repeat("heartbeat", partial(self._referee.beat, SWEEP_EVERY), SWEEP_EVERY)
        self._repeat("sweep", self._sweep, SWEEP_EVERY)
        return self

    def __exit__(self, *_: object) -> None:
        """Finishes what is being sent, and leaves the rest in the outbox."""
        self._stopping.set()
        for thread in self._threads:
            thread.join(timeout=5)
        for pool in (self._alarms, self._couriers):
            pool.shutdown(cancel_futures=True)

    def poll(self, poller: Poller) -> None:
        """Nothing waits for its thread: what it was handling at the end is unacknowledged, and so comes again."""
        name = poller.platform.name
        deliver = partial(routes.webhook, wiring.Service(self._referee, {name: poller.platform}), name)

        def loop() -> None:
            rest = 0.0
            while not self._stopping.wait(rest):
                try:
                    rest = poller.poll(deliver)
                except Exception as fault:
                    telemetry.report_crash(f"polling {name}", fault)
                    rest = REST_AFTER_A_CRASH

        threading.Thread(target=loop, name=f"polling {name}", daemon=True).start()

    def _repeat(self, name: str, work: Callable[[], None], every: float) -> None:
        def loop() -> None:
            while not self._stopping.is_set():
                telemetry.survives(name, work)
                self._stopping.wait(every)

        self._threads.append(threading.Thread(target=loop, name=name, daemon=True))
        self._threads[-1].start()

    def _deliver(self, queue: str) -> None:
        self._submit(self._alarms if is_alarm_queue(queue) else self._couriers, partial(self._referee.deliver, queue))

    def _ring_alarms(self) -> None:
        for key in self._timers.ringing(self._referee.world.clock()):
            pool = self._couriers if key.partition.startswith(OUTBOX) else self._alarms
            self._submit(pool, partial(self._referee.ring, key))

    def _sweep(self) -> None:
        self._referee.sweep(has_time=lambda: not self._stopping.is_set())
        if isinstance(self._store, LocalStore):
            self._store.drop_expired(self._referee.world.clock())

    def _submit(self, pool: ThreadPoolExecutor, work: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # the pool has shut down, and the next start's sweep takes over
            pool.submit(telemetry.survives, "courier", work)
