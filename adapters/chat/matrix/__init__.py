"""Matrix: rooms, threads and private rooms, as an application service or as an ordinary account."""

from collections.abc import Callable

from msgspec.structs import replace

from adapters.chat.downloads import downloaded
from adapters.chat.matrix import power, rooms, sending
from adapters.chat.matrix.api import Api
from adapters.chat.matrix.events import Event
from adapters.chat.matrix.incoming import Inbox, events_in
from adapters.chat.matrix.settings import NAME, Settings
from adapters.chat.payloads import decode, matches
from adapters.chat.platform import MEGABYTE, Batch, Platform, Response, Webhook, json_response
from engine.ports.chat import Joined, Memo, Migration, MuteOutcome, Post, Request
from engine.text.people import Person


class Matrix(Platform[Settings]):
    name = NAME
    settings_type = Settings
    mutes_expire = False
    largest_body = 13 * MEGABYTE
    """A transaction can hold 100 events of 64 KB, each with the state that it replaced. One refused would never end."""

    def __init__(self, settings: Settings, clock: Callable[[], int]) -> None:
        super().__init__(settings, clock)
        self._api = Api(settings)
        self._inbox = Inbox(settings, self._api, clock)

    def verify(self, webhook: Webhook) -> bool:
        """A homeserver signs and dates nothing: it repeats the token in our registration."""
        return matches(webhook.headers.get("authorization", "").removeprefix("Bearer "), self.settings.hs_token)

    def unpack(self, webhook: Webhook) -> Batch:
        return Batch([replace(webhook, body=event) for event in events_in(webhook.body)], json_response({}))

    def parse(self, webhook: Webhook) -> Request | Migration | Joined | Response:
        return self._inbox.read(decode(webhook.body, Event)) or Response()

    def send(self, post: Post, memo: Memo) -> None:
        sending.send(self._api, post, memo)

    def download(self, ref: str, most: int) -> bytes:
        return downloaded(most, lambda download: self._api.download(ref, download))

    def is_admin(self, community: str, person: Person) -> bool:
        return power.is_moderator(self._api, community, person.id)

    def look_up(self, community: str, person: Person) -> Person | None:
        return rooms.member(self._api, community, person.id or f"@{person.handle}")

    def mute(self, community: str, person: Person, until: int, reason: str) -> MuteOutcome:
        return power.mute(self._api, community, person.id, until, self.clock())

    def unmute(self, community: str, person: Person, until: int) -> MuteOutcome:
        return power.unmute(self._api, community, person.id, until)


PLATFORM = Matrix
