"""Calls to the Bot API, and what its errors mean."""

from collections.abc import Mapping
from typing import Any

from adapters.chat import http
from adapters.chat.telegram.settings import NAME, Settings
from engine.people import Place
from engine.ports.chat import Moved, TryLater, Undeliverable

TOPIC_GONE = "message thread not found"
BASIC_GROUP = "only for supergroups"

_CAUSES = (
    TOPIC_GONE,
    BASIC_GROUP,
    "blocked by the user",
    "bot was kicked",
    "can't initiate conversation",
    "can't parse entities",
    "chat not found",
    "message is too long",
    "not enough rights",
    "topic_closed",
    "user is deactivated",
)
"""A description can quote the message, so only these phrases from one become an error's code."""


class Api:
    """A call returns Telegram's `result`, or raises `TryLater`, `Undeliverable` or `Moved`."""

    def __init__(self, settings: Settings) -> None:
        self._base = f"{settings.api_url.rstrip('/')}/bot{settings.bot_token}"

    def call(self, method: str, fields: Mapping[str, object], timeout: float = http.PATIENT) -> Any:
        return _result(http.call("POST", f"{self._base}/{method}", json=fields, timeout=timeout))

    def upload(self, method: str, fields: Mapping[str, str | http.Upload]) -> Any:
        return _result(http.call("POST", f"{self._base}/{method}", multipart=fields))


def _result(answer: http.Answer) -> Any:
    body = answer.json()
    if body.get("ok") is True and "result" in body:
        return body["result"]
    hints = body.get("parameters") or {}
    if new_chat := hints.get("migrate_to_chat_id"):
        raise Moved(Place(NAME, str(new_chat), str(new_chat)))
    code = "bad token" if answer.status == 401 else f"HTTP {answer.status}"
    if answer.status in (400, 403, 413) and body.get("ok") is False:
        description = str(body.get("description")).lower()
        raise Undeliverable(next((cause for cause in _CAUSES if cause in description), code))
    # A bad token or proxy is the operator's to mend, and what was waiting should go out once they have.
    raise TryLater(code, answer.retry_after(hints.get("retry_after")))
