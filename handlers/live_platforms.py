"""The platforms of a function that stays warm while its settings change in SSM."""

import threading
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from adapters.chat import PLATFORMS, platform_named
from adapters.chat.platform import Platform
from adapters.settings import BadSetting
from engine.ports.chat import TryLater
from handlers import telemetry
from handlers.settings import Settings

SETTINGS_KEPT = 300
"""Seconds."""
ABSENCE_KEPT = 10
"""Anyone can call the webhook of a platform that is not configured, and must not use up SSM's quota by it."""


def platforms_of(settings: Settings, clock: Callable[[], int]) -> dict[str, Platform[Any]]:
    return {name: platform_named(name)(own, clock) for name, own in settings.platforms.items()}


class LivePlatforms(Mapping[str, Platform[Any]]):
    """A look-up reads the settings again if they are old, or lack that platform. `on_change` hears of new ones."""

    def __init__(
        self,
        settings: Settings,
        read: Callable[[], Settings],
        on_change: Callable[[Settings], None],
        clock: Callable[[], int],
    ) -> None:
        self._settings, self._read, self._on_change, self._clock = settings, read, on_change, clock
        self._platforms = platforms_of(settings, clock)
        self._read_at, self._could_read = clock(), True
        self._missed_at: dict[str, int] = {}
        self._reading = threading.Lock()

    def __getitem__(self, name: str) -> Platform[Any]:
        if name not in PLATFORMS:
            raise KeyError(name)
        with self._reading:
            if name not in self._platforms and self._is_older(self._missed_at.get(name, 0), ABSENCE_KEPT):
                self._missed_at[name] = self._clock()
                self._read_again()
            elif self._is_older(self._read_at, SETTINGS_KEPT):
                self._read_again()
            if name not in self._platforms and not self._could_read:
                raise TryLater("the settings cannot be read")
            return self._platforms[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._platforms)

    def __len__(self) -> int:
        return len(self._platforms)

    def _is_older(self, then: int, seconds: int) -> bool:
        return not then <= self._clock() < then + seconds

    def _read_again(self) -> None:
        """While SSM is down, or holds half of a platform's settings, the last good ones stay in use."""
        self._read_at = self._clock()
        try:
            settings = self._read()
        except BadSetting as fault:
            self._could_read = False
            telemetry.logger().warning("settings not renewed", code=str(fault))
            return
        self._could_read = True
        if settings != self._settings:
            self._settings, self._platforms = settings, platforms_of(settings, self._clock)
            self._on_change(settings)
