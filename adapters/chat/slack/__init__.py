"""Slack, over HTTP request URLs: the slash command, mentions, direct messages and buttons."""

import hmac

from adapters.chat.downloads import downloaded
from adapters.chat.payloads import is_recent, matches
from adapters.chat.platform import Platform, Response, Webhook, json_response
from adapters.chat.slack import files, incoming, members, sending
from adapters.chat.slack.api import Api
from adapters.chat.slack.rendering import PRIVATELY, rendered_whole
from adapters.chat.slack.settings import NAME, Settings
from engine.ports.chat import Joined, Memo, Post, Request
from engine.text.messages import Message
from engine.text.people import Person


class Slack(Platform[Settings]):
    """Slack gives a bot no way to mute a member, so mutes stay "unsupported"."""

    name = NAME
    settings_type = Settings

    def verify(self, webhook: Webhook) -> bool:
        timestamp = webhook.headers.get(incoming.TIMESTAMP, "")
        if not (self.settings.signing_secret and is_recent(timestamp, webhook.received_at)):
            return False
        given = webhook.headers.get(incoming.SIGNATURE, "")
        return matches(given, signature(self.settings, timestamp, webhook.body))

    def parse(self, webhook: Webhook) -> Request | Joined | Response:
        return incoming.parse(webhook)

    def respond(self, request: Request, answer: Message | None, *, more_follows: bool) -> Response:
        if answer is None or not request.inline:
            return Response()
        return json_response(rendered_whole(answer) | PRIVATELY)

    def send(self, post: Post, memo: Memo) -> None:
        sending.Sending(Api(self.settings), post, memo, self.clock()).send()

    def download(self, ref: str, most: int) -> bytes:
        return downloaded(most, lambda download: files.content(self.settings, ref, download))

    def is_admin(self, community: str, person: Person) -> bool:
        return members.is_admin(Api(self.settings), community, person)

    def omits_names(self) -> bool:
        return True

    def look_up(self, community: str, person: Person) -> Person | None:
        return members.look_up(Api(self.settings), person)


def signature(settings: Settings, timestamp: str, body: bytes) -> str:
    return "v0=" + hmac.digest(settings.signing_secret.encode(), f"v0:{timestamp}:".encode() + body, "sha256").hex()


PLATFORM = Slack
