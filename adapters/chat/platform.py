"""What every platform adapter does: verify, parse, render and send. It knows no game and no command."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, ClassVar, Generic, TypeVar, cast

import msgspec
from msgspec import Struct

from adapters.chat.attachments import inline_content
from engine.ports.chat import TOO_LARGE, Attachment, Joined, Memo, Migration, MuteOutcome, Post, Request, Undeliverable
from engine.text.messages import Message
from engine.text.people import Person

if TYPE_CHECKING:
    from adapters.chat.installing import Installer

S = TypeVar("S", bound=Struct)

MEGABYTE = 2**20


class Webhook(Struct, frozen=True):
    headers: Mapping[str, str]
    """Names are in lower case."""
    body: bytes
    """Exactly as it was sent."""
    received_at: int


class Response(Struct, frozen=True):
    status: int = 200
    body: bytes = b""
    content_type: str = "text/plain; charset=utf-8"


Deliver = Callable[[Mapping[str, str], bytes], Response]
"""How a poller hands over an event: as a webhook's headers and body."""


class Batch(Struct, frozen=True):
    """What one webhook holds, where it can hold several events."""

    webhooks: Sequence[Webhook]
    """One for each event, in order. Its body must be the same on every redelivery, since a crash is known by it."""
    response: Response
    """The response to the whole, once every event has been dealt with."""


def json_response(payload: object, status: int = 200) -> Response:
    return Response(status, msgspec.json.encode(payload), "application/json")


class BareChat:
    """What the `Chat` port answers where a platform can do nothing but send."""

    mutes_expire = True

    def is_admin(self, community: str, person: Person) -> bool:
        return False

    def omits_names(self) -> bool:
        return False

    def look_up(self, community: str, person: Person) -> Person | None:
        return person

    def mute(self, community: str, person: Person, until: int, reason: str) -> MuteOutcome:
        return "unsupported"

    def unmute(self, community: str, person: Person, until: int) -> MuteOutcome:
        return "unsupported"

    def fetch(self, attachment: Attachment, most: int) -> bytes:
        if attachment.size > most:
            raise Undeliverable(TOO_LARGE)
        content = inline_content(attachment)
        if content is None:
            return self.download(attachment.ref, most)
        if len(content) > most:
            raise Undeliverable(TOO_LARGE)
        return content

    def fetch_text(self, attachment: Attachment, most: int) -> str:
        from adapters.files import decode_text  # no webhook needs it

        return decode_text(self.fetch(attachment, most), warn=str)

    def download(self, ref: str, most: int) -> bytes:
        """The content of an attachment that did not come inline. See `downloads.downloaded`."""
        raise Undeliverable("unsupported")

    def missed(self, since: int) -> Sequence[Request]:
        return ()


class Platform(BareChat, ABC, Generic[S]):
    """The engine's `Chat` port, and the webhook that feeds it."""

    name: ClassVar[str]
    settings_type: type[S]
    """Its field `bot_token` is read from `DUELBOT_<NAME>_BOT_TOKEN`. A field without a default is required.

    `__post_init__` raises `ValueError` for a bad value, naming the setting and never showing the value.
    """
    largest_body: ClassVar[int] = MEGABYTE

    def __init__(self, settings: S, clock: Callable[[], int]) -> None:
        """It does no I/O."""
        self.settings = settings
        self.clock = clock

    @classmethod
    def installer(cls) -> "type[Installer[S]]":
        """The `INSTALLER` in the folder's `installer.py`, which only the command line pays to import."""
        return cast("type[Installer[S]]", import_module(f"{cls.__module__}.installer").INSTALLER)

    @abstractmethod
    def verify(self, webhook: Webhook) -> bool:
        """Whether the platform really sent this, and recently. It never raises."""

    def unpack(self, webhook: Webhook) -> Batch | None:
        """None if the webhook is one event, and goes to `parse` as it is. It can raise `payloads.Malformed`."""
        return None

    @abstractmethod
    def parse(self, webhook: Webhook) -> Request | Migration | Joined | Response:
        """A request, or the whole response to a handshake or to something that we do not use.

        It raises `payloads.Malformed` for what it cannot read.
        """

    def respond(self, request: Request, answer: Message | None, *, more_follows: bool) -> Response:
        """The HTTP response to a request, with the answer if there is one that fits `Request.inline`.

        `more_follows` says that an answer is on its way to `Request.reply`.
        """
        return Response()

    @abstractmethod
    def send(self, post: Post, memo: Memo) -> None: ...
