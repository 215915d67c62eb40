"""Delivering a post to a channel or a duel's thread, to a DM, or as the private follow-up to an interaction."""

from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from urllib.parse import quote

from adapters.chat.discord.api import UNKNOWN_MESSAGE, UNKNOWN_WEBHOOK, Api, Refused
from adapters.chat.discord.rendering import Body, allowed_mentions, bodies, ephemeral, thread_name
from adapters.chat.discord.shapes import Created
from adapters.chat.splitting import unsent
from engine.ports.chat import Memo, Post, TryLater, Undeliverable
from engine.text.messages import File
from engine.text.people import Destination, Direct, Place, Reply

_TOKEN_LIFE = 15 * 60
_ACKNOWLEDGED_WITHIN = 15
"""Seconds after which an interaction that Discord does not know will never be known."""
_LONGEST_NONCE = 25
_THREAD_LISTED_FOR = 7 * 24 * 60
"""In minutes without a message, and the most that Discord allows."""


class Sender:
    def __init__(self, api: Api) -> None:
        self._api = api

    def send(self, post: Post, memo: Memo) -> None:
        parts = bodies(post.message)
        for index, body in unsent(post, parts, memo):
            is_last = index == len(parts) - 1
            file = post.message.file if is_last else None
            completes = post.is_answer and index == 0
            if isinstance(post.to, Reply) and self._answered(post.to.route, body, file, completes=completes):
                continue
            channel, message_id = self._publish(post, memo, f"{post.id} {index}", body, file)
            if is_last and post.in_series:
                address = f"/channels/{channel}/messages/{message_id}"
                self._retire_buttons(memo, address if message_id and post.message.buttons else None)
                if message_id and "thread" not in memo and isinstance(post.to, Place) and not post.to.thread:
                    self._open_thread(address, thread_name(post.message))
                    memo["thread"] = message_id  # a thread has the id of the message that it starts from

    def _answered(self, route: Mapping[str, str], body: Body, file: File | None, *, completes: bool) -> bool:
        """False if the interaction is over or its thread is closed, which leaves a DM as the only private way back.

        A press is never deferred, and its `@original` is the message with the button, which may be public.
        """
        age = self._api.clock() - int(route["at"])
        if age >= _TOKEN_LIFE:
            return False
        path = f"/webhooks/{self._api.settings.application_id}/{quote(route['token'], safe='')}"
        try:
            if completes and "pressed" not in route:
                self._api.write_message("PATCH", f"{path}/messages/@original", object, body, file)
            else:
                self._api.write_message("POST", path, object, ephemeral(body), file)
        except Refused as refusal:
            if refusal.reason in (UNKNOWN_WEBHOOK, UNKNOWN_MESSAGE) and age < _ACKNOWLEDGED_WITHIN:
                raise TryLater("discord has not seen our response yet", 1) from None
            return False
        return True

    def _publish(self, post: Post, memo: Memo, key: str, body: Body, file: File | None) -> tuple[str, str | None]:
        """Where the message went, and its id. What a missing, locked or private thread refuses goes to its channel."""
        if thread := memo.get("thread", post.to.thread if isinstance(post.to, Place) else ""):
            with suppress(Refused):
                return thread, self._create(thread, key, body, file)
        channel = self._channel(post.to, memo)
        message_id = self._create(channel, key, body, file)
        if thread and post.in_series:
            memo["thread"] = ""
        return channel, message_id

    def _channel(self, to: Destination, memo: Memo) -> str:
        if isinstance(to, Place):
            return to.channel
        if "dm" not in memo:
            user = to.person.id if isinstance(to, Direct) else to.route["user"]
            memo["dm"] = self._api.call("POST", "/users/@me/channels", Created, {"recipient_id": user}).id
        return memo["dm"]

    def _create(self, channel: str, key: str, body: Body, file: File | None) -> str | None:
        """The message's id, or None if an earlier attempt sent it and someone has deleted it since."""
        path = f"/channels/{channel}/messages"
        nonce = sha256(f"{channel} {key}".encode()).hexdigest()[:_LONGEST_NONCE]
        once = {"nonce": nonce, "enforce_nonce": True}
        try:
            return self._api.write_message("POST", path, Created, body | once, file).id
        except Refused as refusal:
            if refusal.reason == UNKNOWN_MESSAGE:
                return None
            raise

    def _open_thread(self, address: str, name: str) -> None:
        """An error does not prove that there is no thread, so it is left to the duel's next post to find out."""
        with suppress(TryLater, Undeliverable):
            thread = {"name": name, "auto_archive_duration": _THREAD_LISTED_FOR}
            self._api.call("POST", f"{address}/threads", object, thread)

    def _retire_buttons(self, memo: Memo, successor: str | None) -> None:
        spent = memo.pop("buttons", None)
        if successor:
            memo["buttons"] = successor
        if spent and spent != successor:
            with suppress(TryLater, Undeliverable):  # a button that lingers is refused when it is pressed
                self._api.call("PATCH", spent, object, {"components": [], **allowed_mentions()})
