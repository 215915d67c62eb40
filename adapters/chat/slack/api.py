"""Slack's Web API, its response URLs and its uploads, with each failure sorted into passing or lasting."""

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from adapters.chat import http
from adapters.chat.downloads import origin_of
from adapters.chat.slack.settings import Settings
from engine.ports.chat import TryLater, Undeliverable
from engine.text.messages import File

_SLACKS_HOSTS = r"https://(?:[a-z0-9-]+\.)+slack\.com"
"""A response URL is on hooks.slack.com, or on the workspace's own host."""
_PASSING = (
    "fatal_error",
    "internal_error",
    "org_login_required",
    "rate_limited",
    "ratelimited",
    "request_timeout",
    "service_unavailable",
    "team_added_to_org",
)
"""The two that name an org last while a workspace moves into an Enterprise organisation."""


class Api:
    def __init__(self, settings: Settings) -> None:
        self._base = settings.api_url.rstrip("/")
        self._authorization = {"Authorization": f"Bearer {settings.bot_token}"}

    def call(self, method: str, arguments: Mapping[str, object]) -> dict[str, Any]:
        return _result(http.call("POST", f"{self._base}/{method}", headers=self._authorization, json=arguments))

    def call_with_form(
        self, method: str, arguments: Mapping[str, object], timeout: float = http.PATIENT
    ) -> dict[str, Any]:
        """For the methods that do not read JSON."""
        headers = self._authorization | {"Content-Type": "application/x-www-form-urlencoded"}
        body = urlencode(arguments).encode()
        return _result(http.call("POST", f"{self._base}/{method}", headers=headers, body=body, timeout=timeout))

    def identify(self) -> tuple[dict[str, Any], list[str]]:
        """Whose token this is, and its scopes."""
        answer = http.call("POST", f"{self._base}/auth.test", headers=self._authorization, json={})
        return _result(answer), answer.headers.get("X-OAuth-Scopes", "").replace(",", " ").split()

    def trusts(self, response_url: str) -> bool:
        """The slash ends the host, so no URL parser can read another host into the address."""
        return bool(re.match(f"(?:{_SLACKS_HOSTS}|{origin_of(self._base)})/", response_url))

    def respond(self, response_url: str, body: Mapping[str, object]) -> None:
        if not self.trusts(response_url):
            raise Undeliverable("foreign_response_url")
        _check(http.call("POST", response_url, json=body))

    def upload(self, file: File, channel: str, thread: str = "") -> None:
        content = file.text.encode()
        slot = self.call_with_form("files.getUploadURLExternal", {"filename": file.name, "length": len(content)})
        headers = {"Content-Type": "application/octet-stream"}
        _check(http.call("POST", required(slot, "upload_url"), headers=headers, body=content))
        files = [{"id": required(slot, "file_id"), "title": file.name}]
        self.call("files.completeUploadExternal", {"files": files, "channel_id": channel} | in_thread(thread))


def in_thread(thread: str) -> dict[str, Any]:
    return {"thread_ts": thread} if thread else {}


def required(result: object, *path: str) -> str:
    """A string that every successful answer holds."""
    for name in path:
        result = result.get(name) if isinstance(result, dict) else None
    if not result or not isinstance(result, str):
        raise TryLater("incomplete_answer")
    return result


def _result(answer: http.Answer) -> dict[str, Any]:
    _check(answer)
    result = answer.json()
    if result.get("ok") is not True:
        raise TryLater("unreadable_answer")
    return result


def _check(answer: http.Answer) -> None:
    """Most failures come with status 200."""
    result = answer.json()
    if answer.status == 200 and result.get("ok") is not False:
        return
    error = str(result.get("error", ""))
    code = error if re.fullmatch(r"[a-z0-9_]{1,64}", error) else f"http_{answer.status}"
    if code in _PASSING or answer.is_passing_fault:
        raise TryLater(code, answer.retry_after())
    raise Undeliverable(code)
