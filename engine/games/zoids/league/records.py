"""What a league keeps about its pilots, teams and registrations."""

from typing import ClassVar, Literal

from engine.league.model.context import LeagueContext
from engine.league.model.names import Named
from engine.ports.store import Listing
from engine.storage.records import Record
from engine.text.messages import UserText
from engine.text.words import DAY

GAME = "zoids"

RankTable = Literal["winning", "losing", "team"]

_CEILING = 999_999


class Pilot(Record):
    stored_as: ClassVar = "zoids.pilot"
    address: ClassVar = ("player#{league}#{player}", "zoids#pilot")

    league: str
    player: str
    team: str = ""
    day: int = 0
    """The UTC day, counted from 1970, to which `battles` belongs."""
    battles: int = 0

    def battles_on(self, moment: int) -> int:
        return self.battles if self.day == moment // DAY else 0

    def count_battle(self, moment: int) -> None:
        self.day, self.battles = moment // DAY, self.battles_on(moment) + 1


class Rank(Record):
    """A pilot's row in the winning ranks or in the losing ranks."""

    stored_as: ClassVar = "zoids.rank"
    address: ClassVar = ("player#{league}#{player}", "zoids#rank#{table}")

    league: str
    player: str
    table: RankTable
    battles: int = 0

    def listing(self) -> Listing | None:
        order = f"{_CEILING - self.battles:06d}#{self.player}"
        return Listing(ranks_list(self.league, self.table), order) if self.battles else None


class Team(Named):
    """It outlives its last pilot, so that founding it anew brings its losses back."""

    stored_as: ClassVar = "zoids.team"
    address: ClassVar = ("zoids-team#{league}#{id}", "team")

    league: str
    id: str
    name: str
    pilots: list[str] = []
    """In the order in which they joined. The first is the captain."""
    invited: list[str] = []
    wins: int = 0
    losses: int = 0

    @property
    def shown(self) -> UserText:
        return UserText(self.name)

    def listing(self) -> Listing | None:
        order = f"{_CEILING - self.wins:06d}#{self.losses:06d}#{self.id}"
        return Listing(ranks_list(self.league, "team"), order) if self.pilots else None


class Registration(Record):
    """A number that has been given out. It is never given again."""

    stored_as: ClassVar = "zoids.registration"
    address: ClassVar = ("zoids-registration#{league}#{number}", "registration")

    league: str
    number: str


def pilot_of(league: LeagueContext, player: str) -> Pilot:
    return league.records.get_or_add(Pilot(league=league.id, player=player))


def team_by_id(league: LeagueContext, team: str) -> Team | None:
    return league.records.get(Team, Team.key_of(league=league.id, id=team)) if team else None


def team_of(league: LeagueContext, player: str) -> Team | None:
    return team_by_id(league, pilot_of(league, player).team)


def ranks_list(league: str, table: str) -> str:
    return f"zoids-ranks#{league}#{table}"
