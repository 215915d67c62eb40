"""Slack's Socket Mode. An envelope is put back into the form of its webhook, and acknowledged once it is stored."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import urlencode

from msgspec import Raw, Struct
from msgspec.structs import replace
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import ClientConnection

from adapters.chat import sockets
from adapters.chat.payloads import Malformed, decode
from adapters.chat.platform import Response, Webhook
from adapters.chat.slack import Slack, incoming
from adapters.chat.slack.api import Api, required
from adapters.chat.slack.settings import Settings
from adapters.chat.sockets import HEARD, REFRESH, Disconnect, Report, SocketPoller
from adapters.chat.troubles import LONGEST_REST
from engine.ports.chat import Undeliverable

PING_EVERY = 5
_LINGERS_FOR = 15
"""Seconds. Slack warns about ten before it closes a connection, and can use it until then."""

_TURNED_OFF = "Socket Mode is off in the Slack app. Turn it on, under the app's Socket Mode."
_SHARED = (
    "The Slack app has another connection, which takes some of its commands. If another program has it, stop that."
)


class _Frame(Struct):
    type: str = ""
    envelope_id: str = ""
    payload: Raw = Raw(b"{}")
    accepts_response_payload: bool = False
    reason: str = ""
    num_connections: int = 1


class _OverSocket(Slack):
    def verify(self, webhook: Webhook) -> bool:
        return True


def socket_url(settings: Settings) -> str:
    """It is good for one connection, and holds a secret."""
    as_the_app = Api(replace(settings, bot_token=settings.app_token))
    return required(as_the_app.call_with_form("apps.connections.open", {}), "url")


class SocketMode(SocketPoller):
    title = "Slack"

    def __init__(self, settings: Settings, clock: Callable[[], int], tell: Callable[[str], None]) -> None:
        super().__init__(_OverSocket(settings, clock), tell)
        self._settings = settings
        self._newest: ClientConnection | None = None

    def listen(self) -> Iterator[Report]:
        with sockets.opened(self._url()) as socket:
            hello = sockets.next_frame(socket, _Frame, time.monotonic() + sockets.GREETED_WITHIN)
            if hello is None or hello.type != "hello":
                raise Disconnect(_TURNED_OFF) if hello and hello.reason == "link_disabled" else TimeoutError
            if hello.num_connections > 1 and self._newest is None:
                self.note(_SHARED)
            self._newest = socket
            yield HEARD
            yield from self._until_refresh(socket)
            yield REFRESH
            closing_at = time.monotonic() + _LINGERS_FOR
            while frame := sockets.next_frame(socket, _Frame, closing_at):
                self._take(socket, frame)

    def _url(self) -> str:
        try:
            return socket_url(self._settings)
        except Undeliverable as refusal:
            trouble = f"Slack refuses DUELBOT_SLACK_APP_TOKEN ({refusal.code}). `duelbot doctor` says how to mend it."
            raise Disconnect(trouble, LONGEST_REST) from None

    def _until_refresh(self, socket: ClientConnection) -> Iterator[Report]:
        """The library closes a connection whose pings go unanswered."""
        pong, look_at = socket.ping(), time.monotonic() + PING_EVERY
        while True:
            frame = sockets.next_frame(socket, _Frame, look_at)
            if frame is None:
                look_at = time.monotonic() + PING_EVERY
                if pong.is_set():
                    pong = socket.ping()
                    yield HEARD
            elif frame.type != "disconnect":
                self._take(socket, frame)
            elif frame.reason == "link_disabled":
                raise Disconnect(_TURNED_OFF)
            else:
                return

    def _take(self, socket: ClientConnection, frame: _Frame) -> None:
        if frame.envelope_id:
            headers = {incoming.TIMESTAMP: str(self.platform.clock()), incoming.SIGNATURE: frame.envelope_id}
            member, body = _as_webhook(frame)
            self.carry_out(member or frame.envelope_id, headers, body, partial(self._acknowledge, socket, frame))

    def _acknowledge(self, socket: ClientConnection, frame: _Frame, response: Response | None) -> None:
        if response is None:
            return
        acknowledgement: dict[str, object] = {"envelope_id": frame.envelope_id}
        if frame.accepts_response_payload and (answer := sockets.answer_in(response)):
            acknowledgement["payload"] = answer
        for each in (socket, self._newest or socket):
            with suppress(ConnectionClosed):
                sockets.send(each, acknowledgement)
                return


def _as_webhook(frame: _Frame) -> tuple[str, bytes]:
    """Who typed it, and the body. A press names its own turn, so its order does not matter."""
    payload = bytes(frame.payload)
    if frame.type == "interactive":
        return "", urlencode({"payload": payload}).encode()
    try:
        fields = decode(payload, dict[str, Any])
    except Malformed:
        return "", payload
    if frame.type == "slash_commands":
        return str(fields.get("user_id", "")), urlencode(fields).encode()
    event = fields.get("event")
    return str(event.get("user", "")) if isinstance(event, dict) else "", payload
