"""Calls to the Bot API, and what its errors mean."""

import json
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

from adapters.chat import http
from adapters.chat.downloads import Download, origin_of
from adapters.chat.telegram.settings import NAME, Settings
from engine.ports.chat import TOO_LARGE, Moved, TryLater, Undeliverable
from engine.text.people import Place

UPDATE_KINDS = ("message", "callback_query", "my_chat_member")
LONG_POLL = 25

BAD_TOKEN = "bad token"
BAD_WEBHOOK = "bad webhook"
WEBHOOK_SET = "webhook is active"
SECOND_POLLER = "second poller"
TOPIC_GONE = "message thread not found"
BASIC_GROUP = "only for supergroups"
_TOO_BIG = "file is too big"

_CAUSES = (
    TOPIC_GONE,
    BASIC_GROUP,
    BAD_WEBHOOK,
    _TOO_BIG,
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
        self._files = f"{settings.api_url.rstrip('/')}/file/bot{settings.bot_token}"

    def call(self, method: str, fields: Mapping[str, object], timeout: float = http.PATIENT) -> Any:
        return _result(http.call("POST", f"{self._base}/{method}", json=fields, timeout=timeout))

    def upload(self, method: str, fields: Mapping[str, str | http.Upload]) -> Any:
        return _result(http.call("POST", f"{self._base}/{method}", multipart=fields))

    def file(self, file_id: str, download: Download) -> bytes:
        try:
            path = self.call("getFile", {"file_id": file_id}, download.seconds_left()).get("file_path")
        except Undeliverable as fault:
            raise Undeliverable(TOO_LARGE if fault.code == _TOO_BIG else fault.code) from None
        if not path:
            raise Undeliverable("no file path")
        return download.get(f"{self._files}/{quote(path)}", {origin_of(self._files): {}})

    def updates(self, offset: int | None) -> list[dict[str, Any]]:
        """Waits for some. It reads them leniently, so that one with broken text cannot hold up the rest."""
        resuming = {} if offset is None else {"offset": offset}
        fields = {"timeout": LONG_POLL, "allowed_updates": UPDATE_KINDS, **resuming}
        answer = http.call("POST", f"{self._base}/getUpdates", json=fields, timeout=LONG_POLL + http.PATIENT)
        try:
            return list(json.loads(answer.body.decode(errors="replace"))["result"])
        except (ValueError, LookupError, TypeError):
            return list(_result(answer))


def _result(answer: http.Answer) -> Any:
    body = answer.json()
    if body.get("ok") is True and "result" in body:
        return body["result"]
    hints = body.get("parameters") or {}
    if new_chat := hints.get("migrate_to_chat_id"):
        raise Moved(Place(NAME, str(new_chat), str(new_chat)))
    code = BAD_TOKEN if answer.status == 401 else f"HTTP {answer.status}"
    description = str(body.get("description")).lower()
    if answer.status == 409:
        raise TryLater(WEBHOOK_SET if "webhook" in description else SECOND_POLLER)
    if answer.status in (400, 403, 413) and body.get("ok") is False:
        raise Undeliverable(next((cause for cause in _CAUSES if cause in description), code))
    # A bad token or proxy is the operator's to mend, and what was waiting should go out once they have.
    raise TryLater(code, answer.retry_after(hints.get("retry_after")))
