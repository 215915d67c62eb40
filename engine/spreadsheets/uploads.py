"""A spreadsheet that a mod has sent, while it is checked, waits for their word, and is loaded."""

from typing import ClassVar

from engine.league.moderation.uploads import Upload
from engine.ports.world import Row
from engine.spreadsheets.dates import DateOrder
from engine.spreadsheets.entries import Progress
from engine.spreadsheets.import_plan import Planned, Status
from engine.spreadsheets.rows import Entry
from engine.storage.records import Record
from engine.text.messages import Line
from engine.text.people import Place
from engine.text.words import DAY

LOADING_KEPT = DAY


class SheetUpload(Upload, kw_only=True):
    """One alarm fetches it and splits it into parts. Each later one checks a part or, once confirmed, loads one."""

    stored_as: ClassVar = "sheet-upload"
    address: ClassVar = ("upload#{league}", "sheet#{id}")

    tab: str = ""
    game: str | None = None
    order: DateOrder | None = None
    progress: Progress | None = None
    parts: int = 0
    parts_done: int = 0
    rivals: list[Entry] = []
    """The rows so far that take something which a later row could want too."""
    counts: dict[Status, int] = {}
    faulty_rows: int = 0
    problems: dict[int, Line] = {}
    warnings: list[Line] = []
    samples: list[Line] = []
    """Of these three, only the first few are kept."""
    is_confirmed: bool = False
    tell: Place | None = None
    """Where it was confirmed."""

    @property
    def news(self) -> int:
        return self.counts.get("new", 0) + self.counts.get("changed", 0)

    def due(self) -> int | None:
        return self.at if self.is_confirmed else super().due()

    def expires(self) -> int:
        return self.at + LOADING_KEPT if self.is_confirmed else super().expires()


class SheetPart(Record):
    stored_as: ClassVar = "sheet-part"
    address: ClassVar = ("upload#{league}", "part#{upload}#{number}")

    league: str
    upload: str
    number: int
    at: int
    rows: list[Row] = []
    """Until they have been checked."""
    planned: list[Planned] = []

    def expires(self) -> int:
        return self.at + LOADING_KEPT
