"""The one place where a store and timers are chosen and handed to the engine."""

import gc
import os
import secrets
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

from adapters.chat.platform import Platform
from adapters.settings import PREFIX, BadSetting
from adapters.store.watched import WatchedStore
from adapters.timers.local import LocalTimers
from engine.ports.chat import Chat
from engine.ports.store import Store
from engine.ports.timers import Alarm, Timers
from engine.ports.world import Incident, Likeness, Row, World
from engine.referee import Referee
from handlers import telemetry
from handlers.live_platforms import LivePlatforms, platforms_of
from handlers.settings import Settings, read_group, read_settings, read_store

if TYPE_CHECKING:
    from botocore.session import Session

DYNAMODB = "dynamodb://"
IN_MEMORY = ":memory:"
COLD_START_OBJECTS = 150_000
"""More than a cold start makes. Nearly all of them last, and searching them for garbage took a tenth of its time."""


@dataclass
class Service:
    referee: Referee
    platforms: Mapping[str, Platform[Any]]
    health_url: str = ""


def now() -> int:
    return int(time.time())


def environment() -> dict[str, str]:
    """The process's environment, over whatever SSM holds if `DUELBOT_SECRETS_PATH` is set."""
    return _environment_reader(_given())()


def _given() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if value}


def _environment_reader(given: dict[str, str], session: "Session | None" = None) -> Callable[[], dict[str, str]]:
    if not (path := given.get(f"{PREFIX}SECRETS_PATH")):
        return lambda: given

    from adapters.secrets import secrets_reader

    read_secrets = secrets_reader(path, session)
    return lambda: read_secrets() | given


def open_store(location: str, session: "Session | None" = None) -> Store:
    if location.startswith(DYNAMODB):
        from adapters.store.dynamodb import DynamoStore

        return DynamoStore(location.removeprefix(DYNAMODB), session)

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


def read_rows(content: bytes, likeness: Likeness, tab: str, most: int) -> tuple[list[Row], list[str]]:
    from adapters import spreadsheets  # no webhook needs it

    return spreadsheets.read_rows(content, likeness, tab, most)


def world_on(location: str, store: Store) -> World:
    """For changing a store from outside the service: it has no platform, and nobody hears its alarms."""
    return assemble(Settings(location), store, LocalTimers(), telemetry.report).referee.world


def assemble(settings: Settings, store: Store, timers: Timers, report: Callable[[Incident], None]) -> Service:
    platforms = platforms_of(settings, now)
    return Service(_referee(settings, platforms, store, timers, report), platforms, settings.health_url)


def _referee(
    settings: Settings, chats: Mapping[str, Chat], store: Store, timers: Timers, report: Callable[[Incident], None]
) -> Referee:
    world = World(
        store=store,
        timers=timers,
        chats=chats,
        clock=now,
        entropy=secrets.token_hex,
        pause=time.sleep,
        report=report,
        read_rows=read_rows,
        admins=settings.admins,
        communities=settings.communities,
        public_url=settings.public_url,
    )
    return Referee(world)


def during_init(first_work: Callable[[], object]) -> None:
    """On Lambda, do it at import: the init phase has more CPU than a call. What fails is tried again by the call."""
    if "AWS_LAMBDA_FUNCTION_NAME" in os.environ:
        telemetry.survives("init", first_work)


@cache
def on_lambda(*, arms_alarms: bool) -> Service:
    """Kept while the function is warm. Its AWS clients share one session, which parses botocore's tables once."""
    gc.set_threshold(COLD_START_OBJECTS)
    from concurrent.futures import ThreadPoolExecutor

    from botocore.session import get_session

    session, given = get_session(), _given()
    location, read = read_store(given), _environment_reader(given, session)
    with ThreadPoolExecutor(1) as pool:
        reading = pool.submit(read)  # SSM answers while the other clients are made
        store = open_store(location, session)
        timers = _scheduler(given, session) if arms_alarms else _NoTimers()
    settings = read_settings(reading.result())

    def referee_for(settings: Settings) -> Referee:
        return _referee(settings, platforms, store, timers, telemetry.report_with_metric)

    def renew(settings: Settings) -> None:
        service.referee = referee_for(settings)

    platforms: LivePlatforms = LivePlatforms(settings, lambda: read_settings(read()), renew, now)
    service = Service(referee_for(settings), platforms, settings.health_url)
    return service


def _scheduler(given: Mapping[str, str], session: "Session") -> Timers:
    from adapters.timers import eventbridge

    return eventbridge.EventBridgeTimers(read_group(given, "schedule", eventbridge.Settings), now, session)


class _NoTimers:
    def arm(self, alarm: Alarm) -> None:
        raise RuntimeError("a request never arms an alarm: the courier does")
