"""Calls to the homeserver, and what its errors mean."""

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote, urlencode

from adapters.chat import http
from adapters.chat.downloads import Download, origin_of
from adapters.chat.matrix.settings import Settings
from engine.ports.chat import TryLater, Undeliverable
from engine.text.messages import File

BAD_TOKEN = "bad token"
FORBIDDEN = "M_FORBIDDEN"
NOT_FOUND = "M_NOT_FOUND"

Json = dict[str, Any]

_ERROR_CODE = re.compile("M_[A-Z_]{1,40}")
_MEDIA = re.compile(r"mxc://(\w[\w.:-]*/[\w-]+)", re.ASCII)


def path(*segments: str, **query: str) -> str:
    """An address in the client API. Ids can hold any character, a slash among them."""
    address = "/".join(["client/v3", *(quote(segment, safe="") for segment in segments)])
    return f"{address}?{urlencode(query)}" if query else address


class Api:
    """A call raises `TryLater` or `Undeliverable` if it fails."""

    def __init__(self, settings: Settings) -> None:
        self.user = settings.user
        self._base = f"{settings.url.rstrip('/')}/_matrix"
        self._headers = {"Authorization": f"Bearer {settings.token}"}

    def call(self, method: str, address: str, content: object = None) -> Json:
        return self.answer(method, address, content).json()

    def answer(self, method: str, address: str, content: object = None, timeout: float = http.PATIENT) -> http.Answer:
        url = f"{self._base}/{address}"
        return _checked(http.call(method, url, headers=self._headers, json=content, timeout=timeout))

    def find(self, address: str) -> Json:
        """Empty if there is no such thing."""
        try:
            return self.call("GET", address)
        except Undeliverable as fault:
            if fault.code != NOT_FOUND:
                raise
            return {}

    def note(self, name: str, room: str = "") -> Json:
        """One of our notes, which the homeserver keeps as the bot's account data and shows to nobody else."""
        return self.find(self._note_path(name, room))

    def keep_note(self, name: str, content: Mapping[str, object], room: str = "") -> None:
        self.call("PUT", self._note_path(name, room), content)

    def upload(self, file: File) -> Json:
        """The content of a message that offers the file."""
        content = file.text.encode(errors="replace") or b"\n"
        headers = {**self._headers, "Content-Type": file.media_type}
        stored = _checked(http.call("POST", f"{self._base}/media/v3/upload", headers=headers, body=content)).json()
        info = {"mimetype": file.media_type, "size": len(content)}
        return {"msgtype": "m.file", "body": file.name, "url": stored["content_uri"], "info": info}

    def download(self, uri: str, download: Download) -> bytes:
        """Our own homeserver fetches a file from whichever server holds it."""
        if not (media := _MEDIA.fullmatch(uri)):
            raise Undeliverable("no file address")
        return download.get(f"{self._base}/client/v1/media/download/{media[1]}", {origin_of(self._base): self._headers})

    def _note_path(self, name: str, room: str) -> str:
        return path("user", self.user, *(("rooms", room) if room else ()), "account_data", f"duelbot.{name}")


def _checked(answer: http.Answer) -> http.Answer:
    if answer.status == 200:
        return answer
    body = answer.json()
    code = str(body.get("errcode"))
    if answer.status == 401:  # the operator's to mend, and what was waiting should go out once they have
        raise TryLater(BAD_TOKEN)
    if not _ERROR_CODE.fullmatch(code) or code == "M_UNRECOGNIZED":  # so is a proxy, or a wrong address
        raise TryLater(f"HTTP {answer.status}", answer.retry_after())
    if answer.status in (400, 403, 404, 413):
        raise Undeliverable(code)
    wait = body.get("retry_after_ms")
    raise TryLater(code, answer.retry_after(wait / 1000 if isinstance(wait, int) else None))
