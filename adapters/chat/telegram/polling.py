"""Fetching updates by long polling, for a machine that Telegram cannot call."""

import json
import secrets
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus

from msgspec.structs import replace

from adapters.chat.platform import Deliver, Platform, Response
from adapters.chat.telegram import SECRET_HEADER, Telegram
from adapters.chat.telegram.api import BAD_TOKEN, SECOND_POLLER, WEBHOOK_SET, Api
from adapters.chat.telegram.settings import Settings
from adapters.chat.troubles import Troubles
from engine.ports.chat import Moved, TryLater, Undeliverable

_ADVICE = {
    WEBHOOK_SET: "Telegram sends this bot's updates to a webhook, so they cannot be polled. If nothing uses that "
    "webhook any more, run `duelbot setup telegram --remove-webhook`. Otherwise make a second bot for this machine.",
    SECOND_POLLER: "Another program is polling Telegram with this bot's token, and takes some of its updates. Stop it.",
    BAD_TOKEN: "Telegram refuses DUELBOT_TELEGRAM_BOT_TOKEN. Get the token from @BotFather, and start again.",
}


class TelegramPoller:
    """An update takes the way of a webhook, under a secret that never leaves this process."""

    def __init__(self, settings: Settings, clock: Callable[[], int], tell: Callable[[str], None]) -> None:
        secret = secrets.token_urlsafe()
        self.platform: Platform[Settings] = Telegram(replace(settings, webhook_secret=secret), clock)
        self._headers = {SECRET_HEADER: secret}
        self._api = Api(settings)
        self._troubles = Troubles("Telegram", _ADVICE, tell)
        self._offset: int | None = None
        """Sending it tells Telegram to forget every earlier update."""
        self.can_hear = True

    def poll(self, deliver: Deliver) -> float:
        self.can_hear = False
        try:
            updates = self._api.updates(self._offset)
        except (TryLater, Undeliverable) as fault:
            return self._troubles.cannot_poll(fault)
        self._troubles.can_poll()
        self._offset = None  # after a quiet week ids start anywhere, and an old offset could discard new updates
        for update in updates:
            response = deliver(self._headers, json.dumps(update).encode())
            if response.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
                return self._troubles.rest()
            self._offset, self._troubles.failures = update["update_id"] + 1, 0
            self._answer(response)
        self._troubles.failures, self.can_hear = 0, True
        return 0 if updates else 0.1

    def _answer(self, response: Response) -> None:
        """Make the call that Telegram would have read from a webhook's response."""
        fields = json.loads(response.body or "{}")
        if method := fields.pop("method", None):
            with suppress(TryLater, Undeliverable, Moved):  # the press has counted, and only its notice is lost
                self._api.call(method, fields)
