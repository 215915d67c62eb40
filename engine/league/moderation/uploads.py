"""A file that a mod has sent, until they confirm it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import ClassVar, Self

from engine.league.model.context import LeagueContext
from engine.ports.chat import NO_ACCESS, TOO_LARGE, Attachment, TryLater, Undeliverable
from engine.storage.records import Record
from engine.text.people import Reply
from engine.text.refusals import Unreadable
from engine.text.words import HOUR, squash

UPLOAD_KEPT = HOUR
LARGEST_INLINE = 350_000
"""A file that comes inside its message is stored until its alarm, and an item holds little more."""


class Upload(Record, kw_only=True):
    """Fetching and checking can take seconds, so they wait for its alarm, which is due at once."""

    stored_as: ClassVar = "upload"
    address: ClassVar = ("upload#{league}", "{id}")

    league: str
    id: str
    at: int
    name: str
    """The game that it adds, if it is a game file."""
    attachment: Attachment
    """Once it has been checked, a game file's holds its text."""
    reply: Reply | None
    """The way back to the mod, until they have had the preview."""
    replaces: str = ""
    """The digest that the name had in the preview."""

    def due(self) -> int | None:
        return self.at if self.reply else None

    def expires(self) -> int:
        return self.at + UPLOAD_KEPT

    def begin(self, league: LeagueContext) -> None:
        if len(self.body().encode(errors="replace")) > LARGEST_INLINE:
            raise Unreadable("That file is too large to come inside a message. Send a smaller one.")
        league.records.add(self)

    @classmethod
    def previewed(cls, league: LeagueContext, code: str) -> Self | None:
        """The one that a code confirms."""
        upload = league.records.get(cls, cls.key_of(league=league.id, id=squash(code)[:20] or "-"))
        return upload if upload and upload.due() is None and upload.expires() > league.now else None


def only_file(what: str, attachments: Sequence[Attachment]) -> Attachment | None:
    if len(attachments) > 1:
        raise Unreadable(
            "A {what} is one file, and you gave {count}. Send just one.", what=what, count=len(attachments)
        )
    return attachments[0] if attachments else None


@contextmanager
def fetching(what: str, limit: str) -> Iterator[None]:
    """Turns a failed download into a refusal."""
    try:
        yield
    except (TryLater, Undeliverable) as fault:
        templates = {
            TOO_LARGE: "A {what} can be at most {limit}, and that one is larger.",
            NO_ACCESS: "I am not allowed to read files here. Ask whoever runs the bot, "
            "or paste the file in a code block.",
        }
        template = templates.get(fault.code, "I could not fetch that file ({code}).")
        raise Unreadable(template, what=what, limit=limit, code=fault.code) from None
