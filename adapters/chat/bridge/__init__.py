"""Any other forum, through a small program of its own that speaks the contract in docs/platforms/bridge.md."""

from adapters.chat.bridge import incoming
from adapters.chat.bridge.callback import Callback
from adapters.chat.bridge.settings import NAME, Settings
from adapters.chat.bridge.signing import is_authentic
from adapters.chat.platform import Platform, Response, Webhook
from engine.ports.chat import Memo, MuteOutcome, Post, Request
from engine.text.messages import Message
from engine.text.people import Person
from engine.text.words import shortened, tidy

LONGEST_REASON = 300


class Bridge(Platform[Settings]):
    name = NAME
    settings_type = Settings

    def verify(self, webhook: Webhook) -> bool:
        return is_authentic(webhook, self.settings.keys())

    def parse(self, webhook: Webhook) -> Request | Response:
        return incoming.read(webhook)

    def respond(self, request: Request, answer: Message | None, *, more_follows: bool) -> Response:
        """No answer is inline: a bridge gets every message in one way, signed and retried."""
        return incoming.accepted()

    def send(self, post: Post, memo: Memo) -> None:
        Callback(self.settings, self.clock).post(post, memo)

    def look_up(self, community: str, person: Person) -> Person | None:
        """The bridge resolves its own mentions, so a name that came without an id is nobody's."""
        return person if person.id else None

    def mute(self, community: str, person: Person, until: int, reason: str) -> MuteOutcome:
        reason = shortened(tidy(reason), LONGEST_REASON)
        return Callback(self.settings, self.clock).change_mute("mute", community, person, until, reason=reason)

    def unmute(self, community: str, person: Person, until: int) -> MuteOutcome:
        return Callback(self.settings, self.clock).change_mute("unmute", community, person, until)


PLATFORM = Bridge
