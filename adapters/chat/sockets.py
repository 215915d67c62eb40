"""Hearing a platform over a WebSocket that we open, for a machine that the platform cannot call.

Each connection is read by a thread of its own, and each event is carried out by another, so nothing slow holds up
the rest. A poll only waits for their next report.
"""

import logging
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, suppress
from http import HTTPStatus
from queue import SimpleQueue
from threading import Thread
from typing import Any, ClassVar, TypeVar
from weakref import WeakValueDictionary

import msgspec
from msgspec import Raw, Struct
from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from adapters.chat.platform import Deliver, Platform, Response
from adapters.chat.troubles import rest_after
from engine.ports.chat import TryLater, Undeliverable

T = TypeVar("T")

GREETED_WITHIN = 10
RETRY_AFTER = (0.1, 0.4, 1, 2, 4, 8, 15, 30)
"""The seconds between tries at an event that could not be stored."""
_KEEPS_ORDER_FOR = 1
"""Seconds for which a member's command waits for their last one."""
_LARGEST_FRAME = 64 * 2**20

logging.getLogger("websockets").setLevel(logging.CRITICAL)  # it logs frames and URLs, which hold tokens


class Report(Struct, frozen=True):
    can_hear: bool
    trouble: str = ""
    """For the operator."""
    reconnect: bool = False
    rest: float = 0
    """The least that the platform wants us to wait first."""


HEARD = Report(can_hear=True)
REFRESH = Report(can_hear=True, reconnect=True)
"""The platform asks for a new connection, which is routine, and no outage."""


class Disconnect(Exception):
    """Ends a connection, or an attempt at one."""

    def __init__(self, trouble: str = "", rest: float = 0) -> None:
        self.report = Report(can_hear=False, trouble=trouble, reconnect=True, rest=rest)


class SocketPoller(ABC):
    title: ClassVar[str]

    def __init__(self, platform: Platform[Any], tell: Callable[[str], None]) -> None:
        """The socket itself is authenticated, so `platform` verifies everything. No HTTP route may lead to it."""
        self.platform = platform
        self.can_hear = False
        self._tell = tell
        self._told = ""
        self._reports: SimpleQueue[Report | Exception] = SimpleQueue()
        self._is_connected = False
        self._works = False
        """What the connection last said of itself."""
        self._reconnections = 0
        """Since a connection last proved to be steady."""
        self._retrying: set[object] = set()
        self._latest: WeakValueDictionary[str, Thread] = WeakValueDictionary()

    @abstractmethod
    def listen(self) -> Iterator[Report]:
        """Open one connection and read it until it ends, with a report whenever it shows that it works."""

    def poll(self, deliver: Deliver) -> float:
        self._deliver = deliver
        was_connected, self._is_connected = self._is_connected, True
        if not was_connected:
            Thread(target=self._run_connection, name=f"{self.title} socket", daemon=True).start()
        report = self._reports.get()
        if isinstance(report, Exception):
            self._is_connected = False
            raise report
        self.can_hear = report.can_hear and not self._retrying
        self.note(f"Connected to {self.title}." if report.can_hear else report.trouble)
        if not report.reconnect:
            if was_connected and report.can_hear:
                self._reconnections = 0
            return 0
        back_off = rest_after(self._reconnections)
        self._is_connected, self._reconnections = False, self._reconnections + 1
        self.can_hear &= not back_off
        return max(back_off, report.rest)

    def note(self, news: str) -> None:
        """Tell the operator, unless it is what they were told last."""
        if news and news != self._told:
            self._told = news
            self._tell(news)

    def carry_out(
        self, member: str, headers: Mapping[str, str], body: bytes, then: Callable[[Response | None], None]
    ) -> None:
        """Hand an event over as a webhook. `then` gets the response once it is stored, or None if it never is."""
        earlier = self._latest.get(member)

        def work() -> None:
            if earlier:
                earlier.join(_KEEPS_ORDER_FOR)
            then(self._stored(headers, body))

        thread = self._latest[member] = Thread(target=work, name=f"{self.title} event", daemon=True)
        thread.start()

    def _stored(self, headers: Mapping[str, str], body: bytes) -> Response | None:
        event = object()
        try:
            for tries, rest in enumerate((0, *RETRY_AFTER)):
                time.sleep(rest)
                response = self._deliver(headers, body)
                if response.status < HTTPStatus.INTERNAL_SERVER_ERROR:
                    return response
                if tries:  # a bug has had its apology by now, so it is the store or the platform that fails
                    self._retrying.add(event)
                    self._reports.put(Report(can_hear=False))
            return None
        finally:
            if event in self._retrying:
                self._retrying.remove(event)
                self._reports.put(Report(can_hear=self._works))

    def _run_connection(self) -> None:
        """After it has asked for a successor, a connection can still bring events, but has no more to report."""
        is_current = True
        for report in self._reports_of_one_connection():
            if is_current:
                is_current = isinstance(report, Report) and not report.reconnect
                self._works = is_current and report == HEARD
                self._reports.put(report)

    def _reports_of_one_connection(self) -> Iterator[Report | Exception]:
        has_worked = False
        try:
            for report in self.listen():
                has_worked |= report.can_hear
                yield report
            yield Disconnect().report
        except Disconnect as end:
            yield end.report
        except (TryLater, Undeliverable, WebSocketException, OSError) as fault:
            code = fault.code if isinstance(fault, TryLater | Undeliverable) else type(fault).__name__
            trouble = "" if has_worked else f"{self.title} cannot be reached ({code}). Trying again."
            yield Disconnect(trouble, getattr(fault, "seconds", None) or 0).report
        except Exception as bug:
            yield bug


def answer_in(response: Response) -> Raw | None:
    """What a webhook's response has for the platform. A note that the event was of no use is nothing."""
    is_answer = response.status == HTTPStatus.OK and response.body and not response.body.startswith(b'{"ignored":')
    return Raw(response.body) if is_answer else None


def opened(url: str) -> AbstractContextManager[ClientConnection]:
    """Like our other calls, it uses no proxy. An exception closes it with code 1011."""
    return connect(url, proxy=None, close_timeout=1, ping_interval=10, ping_timeout=10, max_size=_LARGEST_FRAME)


def next_frame(socket: ClientConnection, kind: type[T], until: float) -> T | None:
    """None if nothing readable has come by that time on the monotonic clock."""
    with suppress(TimeoutError):
        while True:
            text = socket.recv(max(until - time.monotonic(), 0), decode=False)
            with suppress(msgspec.DecodeError, UnicodeError, RecursionError):
                return msgspec.json.decode(text, type=kind)
    return None


def send(socket: ClientConnection, frame: Mapping[str, object]) -> None:
    socket.send(msgspec.json.encode(frame), text=True)
