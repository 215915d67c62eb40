"""The one place where a store and timers are chosen and handed to the engine."""

import gc
import os
import secrets
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from adapters.chat import platform_named
from adapters.chat.platform import Platform
from adapters.settings import PREFIX, BadSetting
from adapters.store.watched import WatchedStore
from adapters.timers.local import LocalTimers
from engine.ports.store import Store
from engine.ports.timers import Alarm, Timers
from engine.ports.world import Incident, World
from engine.referee import Referee
from handlers import telemetry
from handlers.settings import Settings, read_group, read_settings

DYNAMODB = "dynamodb://"
IN_MEMORY = ":memory:"
COLD_START_OBJECTS = 150_000
"""More than a cold start makes. Nearly all of them last, and searching them for garbage took a tenth of its time."""


@dataclass(frozen=True)
class Service:
    referee: Referee
    platforms: Mapping[str, Platform[Any]]
    crashed: deque[int] = field(default_factory=lambda: deque(maxlen=100))
    """The hashes of the latest bodies that this process has crashed on."""


def now() -> int:
    return int(time.time())


def environment() -> dict[str, str]:
    """The process's environment, over whatever SSM holds if `DUELBOT_SECRETS_PATH` is set."""
    given = {name: value for name, value in os.environ.items() if value}
    if path := given.get(f"{PREFIX}SECRETS_PATH"):
        from adapters.secrets import read_secrets

        return read_secrets(path) | given
    return given


def open_store(location: str) -> Store:
    if location.startswith(DYNAMODB):
        from adapters.store.dynamodb import DynamoStore

        return DynamoStore(location.removeprefix(DYNAMODB))

    from adapters.store.sqlite import SqliteStore

    if "://" in location:
        raise BadSetting(f"{PREFIX}STORE must be a SQLite file or {DYNAMODB}TABLE.")
    return SqliteStore(location)


@contextmanager
def scratch_store() -> Iterator[Store]:
    """An empty store in a private temporary folder, which goes with the block."""
    from tempfile import TemporaryDirectory

    from adapters.store.sqlite import SqliteStore

    with TemporaryDirectory() as folder, closing(SqliteStore(f"{folder}/scratch.db")) as store:
        yield store


def in_process(store: Store, on_queued: Callable[[str], None]) -> tuple[Store, LocalTimers]:
    """What stands in for the table's stream and the Scheduler. `on_queued` hears of each queue with a new item."""
    return WatchedStore(store, on_queued), LocalTimers()


def world_on(location: str, store: Store) -> World:
    """For changing a store from outside the service: it has no platform, and nobody hears its alarms."""
    return assemble(Settings(location), store, LocalTimers(), telemetry.report).referee.world


def assemble(settings: Settings, store: Store, timers: Timers, report: Callable[[Incident], None]) -> Service:
    platforms = {name: platform_named(name)(own, now) for name, own in settings.platforms.items()}
    world = World(
        store=store,
        timers=timers,
        chats=platforms,
        clock=now,
        entropy=secrets.token_hex,
        pause=time.sleep,
        report=report,
        admins=settings.admins,
        communities=settings.communities,
        public_url=settings.public_url,
    )
    return Service(Referee(world), platforms)


@cache
def on_lambda(*, arms_alarms: bool) -> Service:
    """Built on a function's first call, and kept while it is warm."""
    gc.set_threshold(COLD_START_OBJECTS)
    given = environment()
    settings = read_settings(given)
    timers = _scheduler(given) if arms_alarms else _NoTimers()
    return assemble(settings, open_store(settings.store), timers, telemetry.report_with_metric)


def _scheduler(given: Mapping[str, str]) -> Timers:
    from adapters.timers import eventbridge

    return eventbridge.EventBridgeTimers(read_group(given, "schedule", eventbridge.Settings), now)


class _NoTimers:
    def arm(self, alarm: Alarm) -> None:
        raise RuntimeError("a request never arms an alarm: the courier does")
