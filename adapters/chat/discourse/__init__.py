"""Discourse: commands arrive as posts and personal messages (PMs), and the referee answers as a forum user."""

import hmac
from collections.abc import Callable, Sequence

from adapters.chat.discourse import moderation, sending
from adapters.chat.discourse.api import Forum
from adapters.chat.discourse.incoming import Inbox
from adapters.chat.discourse.settings import NAME, Settings
from adapters.chat.downloads import downloaded
from adapters.chat.payloads import matches
from adapters.chat.platform import Platform, Response, Webhook
from engine.ports.chat import Memo, MuteOutcome, Post, Request
from engine.text.people import Person

SIGNATURE_HEADER = "x-discourse-event-signature"


class Discourse(Platform[Settings]):
    name = NAME
    settings_type = Settings

    def __init__(self, settings: Settings, clock: Callable[[], int]) -> None:
        super().__init__(settings, clock)
        self._forum = Forum(settings)
        self._inbox = Inbox(self._forum, clock)

    def verify(self, webhook: Webhook) -> bool:
        """Discourse signs no timestamp, so it is the delivery key and `sent_at` that stop a replay."""
        return matches(webhook.headers.get(SIGNATURE_HEADER, ""), signature(self.settings, webhook.body))

    def parse(self, webhook: Webhook) -> Request | Response:
        return self._inbox.read(webhook) or Response()

    def missed(self, since: int) -> Sequence[Request]:
        return self._inbox.missed(since)

    def send(self, post: Post, memo: Memo) -> None:
        sending.send(self._forum, post, memo)

    def download(self, ref: str, most: int) -> bytes:
        return downloaded(most, lambda download: self._forum.uploaded(ref, download))

    def is_admin(self, community: str, person: Person) -> bool:
        user = self._forum.user(person)
        return user is not None and user.is_staff

    def look_up(self, community: str, person: Person) -> Person | None:
        user = self._forum.user(person)
        return user.as_person(self.settings) if user else None

    def mute(self, community: str, person: Person, until: int, reason: str) -> MuteOutcome:
        return moderation.silence(self._forum, person, until, reason, self.clock())

    def unmute(self, community: str, person: Person, until: int) -> MuteOutcome:
        return moderation.unsilence(self._forum, person, until, self.clock())


def signature(settings: Settings, body: bytes) -> str:
    return "sha256=" + hmac.digest(settings.webhook_secret.encode(), body, "sha256").hex()


PLATFORM = Discourse
