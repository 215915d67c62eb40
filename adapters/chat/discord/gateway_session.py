"""The protocol of Discord's gateway: identifying, heartbeats, and resuming where a connection left off."""

import random
import sys
import time
from collections.abc import Callable, Generator, Iterator
from enum import IntEnum
from functools import partial

from msgspec import Raw, Struct
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import ClientConnection

from adapters.chat import sockets
from adapters.chat.discord.api import Api
from adapters.chat.discord.shapes import Created
from adapters.chat.payloads import decode
from adapters.chat.sockets import HEARD, REFRESH, Disconnect, Report
from engine.text.words import MINUTE

IDENTIFY_EVERY = 5
_GUILDS = 1 << 0
"""The one intent that we ask for. Interactions need none."""
_RESUMABLE = 4000
"""Closing with 1000 or 1001 would end the session."""
_ENDS_THE_SESSION = (4003, 4007, 4009)
BAD_TOKEN = "Discord refuses DUELBOT_DISCORD_BOT_TOKEN. Reset it on the application's Bot page, and start again."
_FATAL = {
    4004: BAD_TOKEN,
    4011: "The bot is in too many servers for one connection to Discord. Set DUELBOT_PUBLIC_URL, and use webhooks.",
} | {code: f"Discord refuses the connection ({code}). Upgrade duelbot." for code in (4010, 4012, 4013, 4014)}


class _Op(IntEnum):
    DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 7, 9, 10, 11


class _Frame(Struct):
    op: int
    d: Raw = Raw(b"null")
    s: int | None = None
    t: str | None = None


class _Hello(Struct):
    heartbeat_interval: float


class _Ready(Struct):
    session_id: str
    resume_gateway_url: str
    user: Created


class _Limit(Struct):
    remaining: int
    reset_after: float


class _Entrance(Struct):
    url: str
    session_start_limit: _Limit


class Event(Struct, frozen=True):
    name: str
    data: bytes
    bot: str
    settled: Callable[[], None]
    """To be called when it is stored, or given up. Until then, a resume asks for it again."""


class _Session(Struct):
    ready: _Ready
    received: int
    unsettled: set[int] = set()
    is_resuming: bool = False


class Sessions:
    """One session at a time, over any number of connections."""

    def __init__(self, api: Api, take: Callable[[Event], None]) -> None:
        self._api, self._take = api, take
        self._session: _Session | None = None
        self._identified_at = 0
        self.refusal = ""
        """Why Discord will take no more connections. Trying on could get the token reset."""

    def listen(self) -> Iterator[Report]:
        if self.refusal:
            raise Disconnect(self.refusal, MINUTE)
        try:
            with sockets.opened(f"{self._url().partition('?')[0]}?v=10&encoding=json") as socket:
                try:
                    last = yield from self._converse(socket)
                finally:
                    socket.close(_RESUMABLE)
            yield last
        except ConnectionClosed as closed:
            code = closed.rcvd.code if closed.rcvd else 0
            if code in _ENDS_THE_SESSION:
                self._session = None
            if code not in _FATAL:
                raise
            self.refusal = _FATAL[code]
            raise Disconnect(self.refusal, MINUTE) from None

    def _url(self) -> str:
        """A session that could not be resumed at its own address is tried at the general one."""
        if self._session and not self._session.is_resuming:
            self._session.is_resuming = True
            return self._session.ready.resume_gateway_url
        if not self._session and 0 <= (since := self._api.clock() - self._identified_at) <= IDENTIFY_EVERY:
            raise Disconnect(rest=IDENTIFY_EVERY + 1 - since)
        entrance = self._api.call("GET", "/gateway/bot", _Entrance)
        limit = entrance.session_start_limit
        if not self._session and limit.remaining <= 1:  # at the limit, Discord resets the token
            trouble = "The bot has used up the day's 1,000 connections to Discord. Waiting until it may connect."
            raise Disconnect(trouble, min(limit.reset_after / 1000, 10 * MINUTE))
        return entrance.url

    def _converse(self, socket: ClientConnection) -> Generator[Report, None, Report]:
        """Returns the connection's last report."""
        hello = sockets.next_frame(socket, _Frame, time.monotonic() + sockets.GREETED_WITHIN)
        if hello is None or hello.op != _Op.HELLO:
            raise TimeoutError
        interval = decode(bytes(hello.d), _Hello).heartbeat_interval / 1000
        self._introduce(socket)
        beat_at, is_acknowledged, is_ready = time.monotonic() + interval * random.random(), True, False
        while True:
            frame = sockets.next_frame(socket, _Frame, beat_at)
            if frame is None and not is_acknowledged:
                raise TimeoutError
            if time.monotonic() >= beat_at and is_acknowledged:
                self._beat(socket)
                beat_at, is_acknowledged = time.monotonic() + interval, False
            match frame:
                case _Frame(op=_Op.HEARTBEAT):
                    self._beat(socket)
                case _Frame(op=_Op.ACK):
                    is_acknowledged = True
                    yield Report(can_hear=is_ready)
                case _Frame(op=_Op.DISPATCH) if self._dispatch(frame):
                    is_ready = True
                    yield HEARD
                case _Frame(op=_Op.RECONNECT | _Op.INVALID_SESSION):
                    return self._sent_away(frame, is_ready)

    def _sent_away(self, frame: _Frame, is_ready: bool) -> Report:
        if frame.op == _Op.INVALID_SESSION and bytes(frame.d) != b"true":
            self._session = None
        return REFRESH if is_ready and self._session else Disconnect().report

    def _introduce(self, socket: ClientConnection) -> None:
        token = {"token": self._api.settings.bot_token}
        if session := self._session:
            stored = min(session.unsettled.copy(), default=session.received + 1) - 1
            sockets.send(
                socket, {"op": _Op.RESUME, "d": token | {"session_id": session.ready.session_id, "seq": stored}}
            )
            return
        self._identified_at = self._api.clock()
        properties = {"os": sys.platform, "browser": "duelbot", "device": "duelbot"}
        sockets.send(socket, {"op": _Op.IDENTIFY, "d": token | {"intents": _GUILDS, "properties": properties}})

    def _beat(self, socket: ClientConnection) -> None:
        sockets.send(socket, {"op": _Op.HEARTBEAT, "d": self._session.received if self._session else None})

    def _dispatch(self, frame: _Frame) -> bool:
        """Returns whether it says that the connection is ready. A replay of what we have had is dropped."""
        number = frame.s or 0
        if frame.t == "READY":
            self._session = _Session(decode(bytes(frame.d), _Ready), number)
        if (session := self._session) is None:
            return False
        if number > session.received:
            session.received = number
            session.unsettled.add(number)
            settled = partial(session.unsettled.discard, number)
            self._take(Event(frame.t or "", bytes(frame.d), session.ready.user.id, settled))
        if is_ready := frame.t in ("READY", "RESUMED"):
            session.is_resuming = False
        return is_ready
