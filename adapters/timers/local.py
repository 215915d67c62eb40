"""Alarms in memory. A restart loses them, and the sweep finds them again in the store."""

import heapq
import threading

from engine.ports.store import Key
from engine.ports.timers import Alarm


class LocalTimers:
    def __init__(self) -> None:
        self._alarms: list[tuple[int, Key]] = []
        self._lock = threading.Lock()

    def arm(self, alarm: Alarm) -> None:
        with self._lock:
            heapq.heappush(self._alarms, (alarm.at, alarm.key))

    def ringing(self, now: int) -> list[Key]:
        """Take the alarms whose time has come."""
        keys = []
        with self._lock:
            while self._alarms and self._alarms[0][0] <= now:
                keys.append(heapq.heappop(self._alarms)[1])
        return keys
