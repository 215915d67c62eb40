"""A spreadsheet's rows while they wait in a league, and the claims on them."""

from typing import ClassVar

from msgspec import Struct

from engine.league.model.names import key_spelling
from engine.league.results.standings import OpeningRecord
from engine.ports.store import Key, Listing
from engine.spreadsheets.columns import Cells
from engine.storage.records import Record, short_hash
from engine.text.messages import Line, UserText
from engine.text.people import Place

_DIGEST_LENGTH = 10


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What one row says."""

    game: str
    fighter: str = ""
    """Empty in a row that has only a player's record or purse."""
    player: str = ""
    """Whose the spreadsheet says it is. That helps a mod to judge a claim, and proves nothing."""
    cells: Cells = {}
    record: OpeningRecord | None = None
    last_played_at: int = 0
    muted_until: int = 0
    gold: int | None = None
    items: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        """What it is claimed by."""
        return self.fighter or self.player

    @property
    def shown(self) -> UserText:
        return UserText(self.name)

    @property
    def id(self) -> str:
        return f"{name_digest(self.name)}{self.game}"


class SpreadsheetRow(Record):
    stored_as: ClassVar = "sheet-row"
    address: ClassVar = ("sheet#{league}", "{id}")

    league: str
    id: str
    entry: Entry | None
    """None once it has been given to a player. What is left names nobody, and stops it from being loaded again."""
    remarks: list[Line] = []
    """What it brings that `create` would not, for the mod who approves it."""
    claimants: list[str] = []

    def listing(self) -> Listing | None:
        return Listing(unclaimed_rows(self.league), f"{self.entry.name.casefold()}#{self.id}") if self.entry else None

    @property
    def game(self) -> str:
        return self.id[_DIGEST_LENGTH:]

    @property
    def short_id(self) -> str:
        """For buttons. It need only tell one player's claims apart."""
        return f"c{short_hash(self.id, length=6)}"


class Claim(Record):
    stored_as: ClassVar = "claim"
    address: ClassVar = ("player#{league}#{player}", "claim#{row}")

    league: str
    player: str
    row: str
    at: int

    def listing(self) -> Listing:
        return Listing(waiting_claims(self.league), f"{self.at:012d}#{self.player}#{self.row}")


class Approving(Record):
    """`mod approve all`, while it goes through the claims that were made by `at`."""

    stored_as: ClassVar = "approving"
    address: ClassVar = ("approving#{league}", "approving")

    league: str
    at: int
    mod: str
    """Empty for an anonymous admin."""
    tell: Place | None
    after: str = ""
    """Its place in the list of claims."""
    granted: int = 0
    left: int = 0
    granted_shown: list[tuple[str, list[Line]]] = []
    left_shown: list[tuple[str, list[Line]]] = []
    """The first of each: the player, and what to say after their name."""
    notices: list[Line] = []

    def due(self) -> int:
        return self.at


class MovedPurse(Record):
    """A player's purse in which a spreadsheet's gold has taken the place of the opening gold."""

    stored_as: ClassVar = "moved-purse"
    address: ClassVar = ("player#{league}#{player}", "moved-purse#{game}")

    league: str
    player: str
    game: str


def name_digest(name: str) -> str:
    return short_hash(key_spelling(name), length=_DIGEST_LENGTH)


def row_key(league: str, row: str) -> Key:
    return SpreadsheetRow.key_of(league=league, id=row)


def unclaimed_rows(league: str) -> str:
    return f"unclaimed#{league}"


def waiting_claims(league: str) -> str:
    return f"claims#{league}"
