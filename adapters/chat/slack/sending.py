"""Delivering a post: to a channel or a duel's thread, to a direct conversation, or back to a sender."""

from collections.abc import Callable
from contextlib import suppress

import msgspec

from adapters.chat.payloads import Malformed, decode
from adapters.chat.slack.api import Api, in_thread, required
from adapters.chat.slack.rendering import PRIVATELY, pages, rendered
from adapters.chat.slack.routes import Route
from adapters.chat.slack.typed import TRIGGER
from adapters.chat.splitting import unsent
from adapters.chat.text import spans_in
from engine.ports.chat import Memo, Post, TryLater, Undeliverable
from engine.text.messages import Block, CommandText, File, Message, UserText, line, message
from engine.text.people import Direct, Place, Reply
from engine.text.words import MINUTE

_RESPONSE_URL_USES = 5
_RESPONSE_URL_LIFE = 30 * MINUTE

_NO_THREADS = "restricted_action_non_threadable_channel"
_THREAD_IS_CLOSED = ("thread_not_found", "cannot_reply_to_message", "restricted_action_thread_locked", _NO_THREADS)

_ABOUT_THREADS = line(
    "Slack takes no slash commands in a thread. Here, press a button, or mention me in place of {trigger}.",
    trigger=TRIGGER,
)
_SEE_DIRECT = message(line("I have sent you the answer as a direct message."))


class _Card(msgspec.Struct, array_like=True):
    """A message that still has its buttons. An edit replaces all of a message, so its content is kept."""

    channel: str
    ts: str
    blocks: tuple[Block, ...]


class Sending:
    """One attempt at one post."""

    def __init__(self, api: Api, post: Post, memo: Memo, now: int) -> None:
        self.api = api
        self.post = post
        self.memo = memo
        self.now = now
        self.pages = pages(post.message)
        self.parts: list[Message | File] = [*self.pages, *filter(None, [post.message.file])]

    def send(self) -> None:
        match self.post.to:
            case Place() as place:
                self._to_place(place)
            case Direct(person=person):
                self._to_user(person.id)
            case Reply() as reply:
                self._to_sender(Route.of(reply))

    def _to_place(self, place: Place) -> None:
        for _, part in unsent(self.post, self.parts, self.memo):
            if self.post.in_series:
                self._continue_duel(part, place)
            else:
                self._publish_near(part, place.channel, place.thread)

    def _to_user(self, user: str) -> None:
        for _, part in unsent(self.post, self.parts, self.memo):
            self._publish(part, self._conversation_with(user))

    def _to_sender(self, route: Route) -> None:
        if route.is_direct and not route.response_url:
            for _, part in unsent(self.post, self.parts, self.memo):
                self._publish_near(part, route.channel, route.thread)
        elif self.post.message.file or len(self.pages) > _RESPONSE_URL_USES:
            self._to_user(route.user)
            if route.channel != self.memo["conversation"]:
                with suppress(TryLater):
                    self._whispered(_SEE_DIRECT, route)
        else:
            can_whisper = True
            for _, page in unsent(self.post, self.pages, self.memo):
                can_whisper = can_whisper and self._whispered(page, route)
                if not can_whisper:
                    self._publish(page, self._conversation_with(route.user))

    def _whispered(self, page: Message, route: Route) -> bool:
        """Try to show a page to the sender alone, where they asked. A response URL cannot do that in a thread."""
        body = rendered(page)
        if route.thread or not route.response_url:
            where = {"channel": route.channel, "user": route.user} | in_thread(route.thread)
            if _works(lambda: self.api.call("chat.postEphemeral", body | where)):
                return True
        is_open = bool(route.response_url) and self.now - route.issued_at < _RESPONSE_URL_LIFE
        return is_open and _works(lambda: self.api.respond(route.response_url, body | PRIVATELY))

    def _conversation_with(self, user: str) -> str:
        if "conversation" not in self.memo:
            opened = self.api.call("conversations.open", {"users": user})
            self.memo["conversation"] = required(opened, "channel", "id")
        return self.memo["conversation"]

    def _continue_duel(self, part: Message | File, place: Place) -> None:
        thread = self.memo.get("thread", place.thread)
        needs_note = bool(thread) and "noted" not in self.memo and _invites_command(part)
        noted = Message((*part.blocks, _ABOUT_THREADS), part.buttons) if isinstance(part, Message) else part
        if thread and self._joined_thread(noted if needs_note else part, place.channel, thread):
            self.memo["thread"] = thread
            if needs_note:
                self.memo["noted"] = "threads"
        else:
            ts = self._publish(part, place.channel)
            self.memo["thread"] = "" if self.memo.get("refused") == _NO_THREADS else ts

    def _publish_near(self, part: Message | File, channel: str, thread: str) -> None:
        if not (thread and self._joined_thread(part, channel, thread)):
            self._publish(part, channel)

    def _joined_thread(self, part: Message | File, channel: str, thread: str) -> bool:
        try:
            self._publish(part, channel, thread)
        except Undeliverable as fault:
            if fault.code not in _THREAD_IS_CLOSED:
                raise
            self.memo["refused"] = fault.code
            return False
        return True

    def _publish(self, part: Message | File, channel: str, thread: str = "") -> str:
        """Returns the new message's `ts`. A file has none."""
        if isinstance(part, File):
            self._upload(part, channel, thread)
            return ""
        posted = self.api.call("chat.postMessage", rendered(part) | {"channel": channel} | in_thread(thread))
        ts = required(posted, "ts")
        if self.post.in_series:
            self._remove_spent_buttons()
            if part.buttons:
                self.memo["card"] = msgspec.json.encode(_Card(channel, ts, part.blocks)).decode()
        return ts

    def _upload(self, file: File, channel: str, thread: str) -> None:
        """A workspace can forbid files. Whoever waits for this one is then told why it is missing."""
        try:
            self.api.upload(file, channel, thread)
        except Undeliverable as fault:
            note = line(
                "Slack would not take the file {name} ({code}). A workspace admin can check that apps may upload.",
                name=UserText(file.name),
                code=fault.code,
            )
            self.api.call("chat.postMessage", rendered(message(note)) | {"channel": channel} | in_thread(thread))

    def _remove_spent_buttons(self) -> None:
        """A failure is harmless, since a press on an old button changes nothing."""
        if kept := self.memo.pop("card", None):
            with suppress(Malformed, TryLater, Undeliverable):
                card = decode(kept, _Card)
                content = rendered(Message(card.blocks or (line("…"),)))
                self.api.call("chat.update", content | {"channel": card.channel, "ts": card.ts})


def _works(attempt: Callable[[], object]) -> bool:
    """Only a rate limit is worth waiting for, where there is another way."""
    try:
        attempt()
    except TryLater as fault:
        if fault.seconds is not None:
            raise
        return False
    except Undeliverable:
        return False
    return True


def _invites_command(part: Message | File) -> bool:
    if isinstance(part, File):
        return False
    return bool(part.buttons) or any(isinstance(span, CommandText) for span in spans_in(part.blocks))
