"""Downloading an attachment: from the platform's own hosts alone, up to a size, and by a deadline."""

import re
import threading
import time
from collections.abc import Callable, Mapping
from queue import Empty, SimpleQueue
from urllib.parse import urljoin

import urllib3
from msgspec import Struct

from adapters.chat.http import USER_AGENT, Answer
from engine.ports.chat import NO_ACCESS, TOO_LARGE, TryLater, Undeliverable

SECONDS = 5.0
"""For all of one download, with its look-ups and redirects."""
FOREIGN_HOST = "foreign host"

_TOO_SLOW = "too slow"
_MOST_REDIRECTS = 3
_CHUNK = 2**16

Hosts = Mapping[str, Mapping[str, str]]
"""A pattern for each origin that may be asked, with the headers that it alone is sent."""


def origin_of(url: str) -> str:
    """As a pattern for `Hosts`."""
    return re.escape("/".join(url.split("/")[:3]))


class Download(Struct, frozen=True):
    most: int
    deadline: float

    def get(self, url: str, hosts: Hosts) -> bytes:
        for _ in range(1 + _MOST_REDIRECTS):
            # The slash ends the host, so no URL parser can read another host into the address.
            headers = next((sent for origin, sent in hosts.items() if re.match(f"(?:{origin})/", url)), None)
            if headers is None:
                raise Undeliverable(FOREIGN_HOST)
            answer = self._ask(url, headers)
            if answer.status == 200:
                return answer.body
            if answer.is_passing_fault:
                raise TryLater(f"HTTP {answer.status}", answer.retry_after())
            if answer.status >= 400 or "Location" not in answer.headers:
                raise Undeliverable(f"HTTP {answer.status}")
            try:
                url = urljoin(url, answer.headers["Location"])
            except ValueError:
                raise Undeliverable(FOREIGN_HOST) from None
        raise Undeliverable("too many redirects")

    def seconds_left(self) -> float:
        if (left := self.deadline - time.monotonic()) <= 0:
            raise TryLater(_TOO_SLOW)
        return left

    def _ask(self, url: str, headers: Mapping[str, str]) -> Answer:
        sent = {"User-Agent": USER_AGENT, **headers}
        try:
            with (
                urllib3.PoolManager(retries=False, timeout=self.seconds_left()) as pool,
                pool.request("GET", url, headers=sent, redirect=False, preload_content=False) as response,
            ):
                body = self._body(response) if response.status == 200 else b""
                return Answer(response.status, response.headers, body)
        except urllib3.exceptions.HTTPError as error:
            raise TryLater(type(error).__name__) from None  # its text holds the URL, which can hold a token

    def _body(self, response: urllib3.BaseHTTPResponse) -> bytes:
        if response.headers.get("Content-Type", "").startswith("text/html"):  # a page for signing in
            raise Undeliverable(NO_ACCESS)
        body = bytearray()
        while chunk := response.read1(min(_CHUNK, self.most + 1 - len(body)), decode_content=False):
            body += chunk
            if len(body) > self.most:
                raise Undeliverable(TOO_LARGE)
            self.seconds_left()
        return bytes(body)


def downloaded(most: int, steps: Callable[[Download], bytes]) -> bytes:
    """The steps have a thread of their own, since no socket timeout covers a slow look-up or dripping headers."""
    download = Download(most, time.monotonic() + SECONDS)
    outcomes: SimpleQueue[bytes | Exception] = SimpleQueue()

    def run() -> None:
        try:
            outcomes.put(steps(download))
        except Exception as fault:
            outcomes.put(fault)

    threading.Thread(target=run, daemon=True).start()
    try:
        outcome = outcomes.get(timeout=SECONDS)
    except Empty:
        raise TryLater(_TOO_SLOW) from None
    if isinstance(outcome, Exception):
        raise outcome
    return outcome
