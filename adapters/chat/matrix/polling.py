"""Fetching events as an ordinary account, for a machine that the homeserver cannot call."""

import secrets
from collections.abc import Callable
from http import HTTPStatus

import msgspec
from msgspec.structs import replace

from adapters.chat.matrix import Matrix
from adapters.chat.matrix.api import BAD_TOKEN, Api
from adapters.chat.matrix.events import Event
from adapters.chat.matrix.settings import Settings
from adapters.chat.matrix.syncing import news_since
from adapters.chat.platform import Deliver, Platform
from adapters.chat.troubles import Troubles
from engine.ports.chat import TryLater, Undeliverable

_POSITION = "position"
_ADVICE = {BAD_TOKEN: "Matrix refuses DUELBOT_MATRIX_TOKEN. Sign the bot in for a new one, and start again."}


class MatrixPoller:
    """An event takes the way of a transaction, under a token that never leaves this process."""

    def __init__(self, settings: Settings, clock: Callable[[], int], tell: Callable[[str], None]) -> None:
        token = secrets.token_urlsafe()
        self.platform: Platform[Settings] = Matrix(replace(settings, hs_token=token), clock)
        self._headers = {"Authorization": f"Bearer {token}"}
        self._api = Api(settings)
        self._troubles = Troubles("Matrix", _ADVICE, tell)
        self._position = ""
        """All before it has been dealt with. The homeserver keeps a copy for our next start."""
        self._read_at = 0
        """When what follows that position was first read."""
        self.can_hear = True

    def poll(self, deliver: Deliver) -> float:
        self.can_hear = False
        try:
            self._position = self._position or self._api.note(_POSITION).get("since", "")
            events, position = news_since(self._api, self._position)
            self._read_at = self._read_at or self.platform.clock()
            for event in map(self._dated, events):
                response = deliver(self._headers, msgspec.json.encode({"events": [event]}))
                if response.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
                    return self._troubles.rest()
            if events or not self._position:
                self._api.keep_note(_POSITION, {"since": position})
        except (TryLater, Undeliverable) as fault:
            return self._troubles.cannot_poll(fault)
        self._troubles.can_poll()
        self._position, self._read_at, self._troubles.failures, self.can_hear = position, 0, 0, True
        return 0 if events else 0.1

    def _dated(self, event: Event) -> Event:
        """We try to join only while an invitation is fresh, and one that is polled can be old, or have no date."""
        return replace(event, origin_server_ts=1000 * self._read_at) if event.invites(self._api.user) else event
