"""Telegram: groups, topics, private chats and buttons, over the Bot API."""

from msgspec.structs import replace

from adapters.chat.downloads import downloaded
from adapters.chat.payloads import matches
from adapters.chat.platform import Platform, Response, Webhook
from adapters.chat.telegram import incoming, moderation, presses, sending
from adapters.chat.telegram.api import Api
from adapters.chat.telegram.settings import NAME, Settings
from engine.ports.chat import Joined, Memo, Migration, MuteOutcome, Post, Request
from engine.text.messages import Message
from engine.text.people import Person

SECRET_HEADER = "x-telegram-bot-api-secret-token"


class Telegram(Platform[Settings]):
    name = NAME
    settings_type = Settings

    @property
    def api(self) -> Api:
        return Api(self.settings)

    def verify(self, webhook: Webhook) -> bool:
        """Telegram signs and dates nothing: it repeats the secret that the webhook was registered with."""
        return matches(webhook.headers.get(SECRET_HEADER, ""), self.settings.webhook_secret)

    def parse(self, webhook: Webhook) -> Request | Migration | Joined | Response:
        return incoming.read_update(webhook.body, self.settings)

    def respond(self, request: Request, answer: Message | None, *, more_follows: bool) -> Response:
        if not request.pressed:
            return Response()
        return presses.respond(request, answer, self.settings, more_follows=more_follows)

    def send(self, post: Post, memo: Memo) -> None:
        sending.send(self.api, post, memo)

    def download(self, ref: str, most: int) -> bytes:
        return downloaded(most, lambda download: self.api.file(ref, download))

    def is_admin(self, community: str, person: Person) -> bool:
        return moderation.is_admin(self.api, community, person)

    def look_up(self, community: str, person: Person) -> Person | None:
        """No call resolves a username, so the only one that we can place is our own. A bare id can be asked about."""
        if self.settings.is_us(person.handle):
            return replace(person, id=self.settings.bot_id, is_bot=True)
        return moderation.look_up(self.api, community, person) if person.id.isdecimal() and not person.name else person

    def mute(self, community: str, person: Person, until: int, reason: str) -> MuteOutcome:
        return moderation.mute(self.api, community, person, until, self.clock)

    def unmute(self, community: str, person: Person, until: int) -> MuteOutcome:
        return moderation.unmute(self.api, community, person, until)


PLATFORM = Telegram
