"""The Lambda that EventBridge Scheduler calls: with one alarm, or for the periodic sweep."""

import time
from typing import Any

import msgspec

from engine.ports.timers import Alarm
from handlers import telemetry, wiring

SWEEP_EVERY = 300
"""Seconds. It matches the sweep's schedule in template.yaml."""
SWEEP_FOR = 90


def handler(event: dict[str, Any], context: object) -> None:
    referee = wiring.on_lambda(arms_alarms=True).referee
    if not event.get("sweep"):
        referee.ring(msgspec.convert(event, Alarm).key)
        return
    referee.beat(SWEEP_EVERY)
    stop_at = time.monotonic() + SWEEP_FOR
    referee.sweep(has_time=lambda: time.monotonic() < stop_at)
    telemetry.count("Sweeps")


wiring.during_init(lambda: wiring.on_lambda(arms_alarms=True))
