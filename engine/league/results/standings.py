"""Each player's rating and record in a game and season."""

from typing import ClassVar, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from engine.league.model.context import LeagueContext
from engine.league.model.leagues import League, Ranking
from engine.league.results import ratings
from engine.league.results.glicko import NEWCOMER, Strength
from engine.ports.store import Key, Listing
from engine.storage.records import Record
from engine.text.messages import Line, line
from engine.text.words import DAY

IDLE_AFTER = 90 * DAY
IDLE = "idle"
"""It starts an idle player's place in the listing, and sorts after the digits that start everyone else's."""
UNPLACED = "few"
"""The same for a player with too few duels. It sorts between the digits and `IDLE`."""

_CEILING = 999_999


class OpeningRecord(Struct, frozen=True, omit_defaults=True):
    """What a player brought from a spreadsheet. It is kept apart from the counted results, which duels bear out."""

    wins: int = 0
    losses: int = 0
    draws: int = 0
    rating: int | None = None

    @property
    def text(self) -> str:
        return f"{self.wins}-{self.losses}-{self.draws}" + (f", rated {self.rating}" if self.rating else "")

    def shown(self, ranking: Ranking) -> str:
        return (self if ranking.shows_ratings else replace(self, rating=None)).text


class Standing(Record):
    """A table's rows share a partition, so that its champion can be found without the index."""

    stored_as: ClassVar = "standing"
    address: ClassVar = ("standings#{league}#{game}#{season}", "standing#{player}")
    punctual: ClassVar = False

    league: str
    player: str
    game: str
    season: int
    rating: float = NEWCOMER.rating
    deviation: float = NEWCOMER.deviation
    volatility: float = NEWCOMER.volatility
    rated_at: int = 0
    """When those three last changed."""
    wins: int = 0
    losses: int = 0
    draws: int = 0
    forfeits: int = 0
    """The losses that were on time, or by not turning up."""
    unstarted: int = 0
    """The results, won or lost, of duels that never started. They do not count toward a place."""
    voided: int = 0
    """The results that were counted, and have been reversed to void. Their numbers are not given again."""
    streak: int = 0
    """Wins in a row, or if negative, losses."""
    last_played_at: int = 0
    presence: Literal["active", "idle", "final"] = "active"
    """`final` is a row that was on the table when its season closed, and so stays there."""
    opening: OpeningRecord = OpeningRecord()
    opened_at: int = 0
    """When they had last played, by their opening record."""
    paid_in_groups: dict[str, list[int]] = {}
    """When they lately took points from each player in a group fight, which has no room to write each `Rivalry`."""
    ranking: Ranking = Ranking()
    """A copy of its season's, since its place in the listing must follow from the row alone."""

    def due(self) -> int | None:
        return self.last_played_at + IDLE_AFTER if self.presence == "active" else None

    def listing(self) -> Listing:
        return Listing(self.key.partition, f"{self.merit}#{self.player}")

    @property
    def merit(self) -> str:
        """It sorts the best first, and is the same for players who share a rank."""
        wins, losses, draws = self.totals
        record = f"{max(_CEILING - wins, 0):06d}#{losses:06d}"
        if self.ranking.shows_ratings:
            record = f"{_CEILING - round(self.rating):07d}#{record}"
        else:
            record = f"{record}#{max(_CEILING - draws, 0):06d}"
        return record if self.has_place else f"{IDLE if self.is_idle else UNPLACED}#{record}"

    @property
    def has_place(self) -> bool:
        return not (self.is_idle or self.duels_needed)

    @property
    def fought(self) -> int:
        return sum(self.totals) - self.unstarted

    @property
    def duels_needed(self) -> int:
        return max(self.ranking.min_duels - self.fought, 0)

    @property
    def totals(self) -> tuple[int, int, int]:
        """Wins, losses and draws, with the opening record."""
        return self.wins + self.opening.wins, self.losses + self.opening.losses, self.draws + self.opening.draws

    @property
    def is_idle(self) -> bool:
        return self.presence == "idle"

    @property
    def played(self) -> int:
        return self.wins + self.losses + self.draws

    def under(self, ranking: Ranking) -> Self:
        """A copy to read, since the stored row can be a moment behind a change of ranking."""
        return replace(self, ranking=ranking)

    @property
    def last_number(self) -> int:
        """That of their latest `Appearance` in this table."""
        return self.played + self.voided

    def strength(self, at: int) -> Strength:
        return ratings.aged(Strength(self.rating, self.deviation, self.volatility), at - self.rated_at)


def table_prefix(league: str, game: str, season: int) -> Key:
    """Where a table's rows are stored. Its partition also names their list in the index."""
    return Standing.key_of(league=league, game=game, season=season, player="")


def open_season(league: LeagueContext) -> int:
    """The season, which must still be open at the commit. So nothing enters a table after its close."""
    return league.records.need(League, league.settings.key).season


def row_to_change(league: LeagueContext, player: str, game: str) -> Standing:
    """A player's row in the open season, new if need be. Every row is made here, so that it has the season's order."""
    blank = Standing(league=league.id, player=player, game=game, season=open_season(league))
    standing = league.records.get_or_add(blank)
    standing.ranking = league.settings.ranking
    return standing


def go_idle(league: LeagueContext, standing: Standing) -> None:
    standing.presence = "idle" if standing.season == open_season(league) else "final"


def bring_in(league: LeagueContext, player: str, game: str, record: OpeningRecord, last_played_at: int) -> Line:
    """A player's rows add up. The first rating is where theirs starts, unless they have a result here already."""
    standing = row_to_change(league, player, game)
    old = standing.opening
    rating = old.rating or (None if standing.played else record.rating)
    wins, losses, draws = old.wins + record.wins, old.losses + record.losses, old.draws + record.draws
    standing.opening = OpeningRecord(wins, losses, draws, rating)
    if not standing.played:
        standing.rating = float(rating or standing.rating)
        standing.last_played_at = standing.opened_at = max(standing.last_played_at, last_played_at or league.now)
        standing.presence = "active" if standing.last_played_at + IDLE_AFTER > league.now else "idle"
    return line("Opening record: {record}.", record=standing.opening.shown(standing.ranking))
