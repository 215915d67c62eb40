"""Calls to Discord's API, and what its errors and rate limits mean."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import msgspec

from adapters.chat import http
from adapters.chat.discord.rendering import Body
from adapters.chat.discord.settings import Settings
from engine.ports.chat import TryLater, Undeliverable
from engine.text.messages import File

T = TypeVar("T")

UNKNOWN_MEMBER = 10007
UNKNOWN_MESSAGE = 10008
UNKNOWN_USER = 10013
UNKNOWN_WEBHOOK = 10015
_TOO_MANY_EDITS = 30046
_TOO_MANY_DMS = 40003

_USER_AGENT = f"DiscordBot ({http.USER_AGENT}, 1)"  # Discord's proxy blocks agents of any other form


class Refused(Undeliverable):
    """Discord said no, and would again. Enough repeats of a 401 or a 403 get our address banned."""

    def __init__(self, status: int, reason: int | None) -> None:
        super().__init__(f"discord {status} {reason}" if reason else f"discord {status}")
        self.status = status
        self.reason = reason


class Api:
    def __init__(self, settings: Settings, clock: Callable[[], int]) -> None:
        self.settings = settings
        self.clock = clock
        self._spent_until: Mapping[str, float] = {}
        """The routes whose allowance is used up. Threads share it, so it is replaced and never changed."""

    def call(self, method: str, path: str, returns: type[T], body: object = None, **options: Any) -> T:
        """It takes the options of `http.call`."""
        route = f"{method} {path}"
        if (wait := self._spent_until.get(route, 0) - self.clock()) > 0:
            raise TryLater("discord rate limit", wait)
        ours = {"Authorization": f"Bot {self.settings.bot_token}", "User-Agent": _USER_AGENT}
        options["headers"] = ours | options.get("headers", {})
        answer = http.call(method, self.settings.api_url.rstrip("/") + path, json=body, **options)
        self._note_allowance(route, answer)
        _raise_for_error(answer)
        return msgspec.structs.replace(answer, body=answer.body or b"{}").read(returns)

    def write_message(self, method: str, path: str, returns: type[T], body: Body, file: File | None) -> T:
        if file is None:
            return self.call(method, path, returns, body)
        payload = msgspec.json.encode(body | {"attachments": [{"id": "0", "filename": file.name}]}).decode()
        upload = (file.name, file.text.encode(errors="replace"), file.media_type)
        return self.call(method, path, returns, multipart={"payload_json": payload, "files[0]": upload})

    def _note_allowance(self, route: str, answer: http.Answer) -> None:
        if answer.headers.get("X-RateLimit-Remaining") != "0":
            return
        now = self.clock()
        wait = answer.retry_after(answer.headers.get("X-RateLimit-Reset-After")) or 0
        self._spent_until = {other: at for other, at in self._spent_until.items() if at > now} | {route: now + wait}


def _raise_for_error(answer: http.Answer) -> None:
    if answer.is_success:
        return
    error = answer.json()
    reason = error["code"] if isinstance(error.get("code"), int) else None
    if answer.is_passing_fault or reason in (_TOO_MANY_EDITS, _TOO_MANY_DMS):
        raise TryLater(f"discord {answer.status}", answer.retry_after(error.get("retry_after")))
    raise Refused(answer.status, reason)
