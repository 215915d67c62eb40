"""Calls to a platform's API: short timeouts, no redirects, no hidden retries, and no URL in any error."""

import logging
import math
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from typing import Any, TypeVar, cast

import msgspec
import urllib3
from msgspec import Struct

from engine.ports.chat import TryLater

T = TypeVar("T")

PATIENT = 10.0
"""Seconds to wait in the courier."""
HURRIED = 1.5
"""Seconds to wait inside a webhook, which some platforms give three seconds in all."""
ALL_LOOK_UPS = 2.0
"""Seconds to wait for all the calls of one webhook together."""

USER_AGENT = "duelbot"

logging.getLogger("urllib3").setLevel(logging.ERROR)  # below that it logs URLs, and some of ours hold a token

Upload = tuple[str, bytes, str]
"""A file's name, content and media type."""


class Answer(Struct, frozen=True):
    status: int
    headers: Mapping[str, str]
    body: bytes

    @property
    def is_success(self) -> bool:
        return 200 <= self.status < 300

    @property
    def is_passing_fault(self) -> bool:
        return self.status in (408, 429) or self.status >= 500

    def read(self, kind: type[T]) -> T:
        """A body of any other shape raises `TryLater`, since a proxy may have written it."""
        try:
            return msgspec.json.decode(self.body, type=kind)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise TryLater("unreadable answer") from None

    def json(self) -> dict[str, Any]:
        """The body's JSON object, or an empty one: proxies and rate limiters answer in HTML."""
        try:
            return self.read(dict[str, Any])
        except TryLater:
            return {}

    def retry_after(self, from_body: object = None) -> float | None:
        """The seconds that the `Retry-After` header asks for, or else those that the body does."""
        for hint in (self.headers.get("Retry-After"), from_body):
            with suppress(ValueError):
                if 0 <= (seconds := float(str(hint))) < math.inf:
                    return seconds
        return None


class _Webhook(Struct):
    deadline: float
    learnt: dict[str, object] = {}


_webhook: ContextVar[_Webhook | None] = ContextVar("webhook", default=None)


@contextmanager
def one_deadline() -> Iterator[None]:
    """Within it, calls share `ALL_LOOK_UPS`, and `once` remembers its answers."""
    token = _webhook.set(_Webhook(time.monotonic() + ALL_LOOK_UPS))
    try:
        yield
    finally:
        _webhook.reset(token)


def once(question: str, ask: Callable[[], T]) -> T:
    """One call can answer several look-ups, such as a member's name and their role."""
    learnt = webhook.learnt if (webhook := _webhook.get()) else {}
    if question not in learnt:
        learnt[question] = ask()
    return cast("T", learnt[question])


def call(
    method: str,
    url: str,
    *,
    headers: Mapping[str, str] | None = None,
    json: object = None,
    body: bytes | None = None,
    multipart: Mapping[str, str | Upload] | None = None,
    timeout: float = PATIENT,
) -> Answer:
    """Any answer is returned, whatever its status. No answer at all raises `TryLater`."""
    if (webhook := _webhook.get()) and (timeout := min(timeout, webhook.deadline - time.monotonic())) <= 0:
        raise TryLater("out_of_time")
    sent = {"User-Agent": USER_AGENT, **(headers or {})}
    if json is not None:
        body, sent["Content-Type"] = msgspec.json.encode(json), "application/json; charset=utf-8"
    elif multipart is not None:
        body, sent["Content-Type"] = urllib3.encode_multipart_formdata(multipart)
    try:
        answer = _pool().request(
            method, url, headers=sent, body=body, timeout=urllib3.Timeout(total=timeout), redirect=False
        )
    except urllib3.exceptions.HTTPError as error:
        raise TryLater(type(error).__name__) from None  # its text holds the URL, which can hold a token
    return Answer(answer.status, answer.headers, answer.data)


@cache
def _pool() -> urllib3.PoolManager:
    return urllib3.PoolManager(retries=False, maxsize=8)
