"""The Lambda that EventBridge Scheduler calls: with one alarm, or for the periodic sweep."""

import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import takewhile
from typing import Any

import msgspec

from engine.ports.store import Key
from engine.ports.timers import Alarm
from engine.referee import Referee
from handlers import health_check, telemetry, wiring

SWEEP_EVERY = 300
"""Seconds. It matches the sweep's schedule in template.yaml."""
SWEEP_FOR = 60
MOST_THREADS = 64


def handler(event: dict[str, Any], context: object) -> None:
    service = wiring.on_lambda(arms_alarms=True)
    if not event.get("sweep"):
        service.referee.ring(msgspec.convert(event, Alarm).key)
        return
    stop_at = time.monotonic() + SWEEP_FOR
    service.referee.beat(SWEEP_EVERY)
    health_check.check_webhooks(service, SWEEP_EVERY)
    _sweep(service.referee, lambda _: time.monotonic() < stop_at)
    telemetry.count("Sweeps")


def _sweep(referee: Referee, has_time: Callable[[Key], bool]) -> None:
    """Each chat and each league has a thread, so that one that hangs does not use up the others' time."""
    by_thread = defaultdict(list)
    for key in takewhile(has_time, referee.due()):
        by_thread[referee.chat_or_league_of(key)].append(key)
    with ThreadPoolExecutor(MOST_THREADS) as pool:
        list(pool.map(lambda keys: referee.sweep(takewhile(has_time, keys)), by_thread.values()))


wiring.during_init(lambda: wiring.on_lambda(arms_alarms=True))
