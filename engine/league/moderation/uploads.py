"""A game file that a mod has sent, until they confirm it."""

from typing import ClassVar

from engine.ports.chat import Attachment
from engine.storage.records import Record
from engine.text.people import Reply
from engine.text.words import HOUR

UPLOAD_KEPT = HOUR


class Upload(Record, kw_only=True):
    """Fetching and checking can take seconds, so they wait for its alarm, which is due at once."""

    stored_as: ClassVar = "upload"
    address: ClassVar = ("upload#{league}", "{id}")

    league: str
    id: str
    at: int
    name: str
    attachment: Attachment
    """Once it has been checked, it holds its text."""
    reply: Reply | None
    """The way back to the mod, until they have had the preview."""
    replaces: str = ""
    """The digest that the name had in the preview."""

    def due(self) -> int | None:
        return self.at if self.reply else None

    def expires(self) -> int:
        return self.at + UPLOAD_KEPT
