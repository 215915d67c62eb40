"""A league, and the communities that play in it."""

from typing import ClassVar, Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.ports.chat import Migration
from engine.ports.store import Key
from engine.ports.world import World
from engine.rules.house_rules import HouseRules
from engine.rules.registry import GAMES
from engine.storage.records import Record, short_hash
from engine.storage.transaction import Transaction, transact
from engine.text.people import Place
from engine.text.words import DAY

DEFAULT_GAME = "dragons"
MOST_OWN_GAMES = 20
MOST_GAME_NAMES = 50
"""Those of removed games count too."""


class OwnGame(Struct, frozen=True, omit_defaults=True):
    """A game from a file, with what a list needs to know of it."""

    digest: str
    """Of its latest file."""
    title: str
    clock: int = DAY
    is_removed: bool = False
    """If so, it is named here only for the sake of its fighters, standings and old duels."""


class Ranking(Struct, frozen=True, omit_defaults=True):
    """How a season's tables are ordered."""

    by: Literal["rating", "wins"] = "rating"
    min_duels: int = 0
    """How many a player needs for a place, and so for a title."""

    @property
    def shows_ratings(self) -> bool:
        return self.by == "rating"

    def word(self, is_rated: bool = True) -> str:
        """What players are told of a duel that counts in the table, or does not."""
        return ("" if is_rated else "un") + ("rated" if self.shows_ratings else "ranked")


class League(Record):
    """Only its mods change it, so that no duel ever waits for it."""

    stored_as: ClassVar = "league"
    address: ClassVar = ("league#{league}", "league")

    league: str
    communities: list[str] = []
    """Each as `platform:id`."""
    home: Place | None = None
    """Where news that belongs to no duel is announced."""
    other_homes: list[Place] = []
    """The same, in each of its other communities."""
    joined: str = ""
    """The league that its community left it for. From then on it is read-only."""
    default_game: str = DEFAULT_GAME
    own_games: dict[str, OwnGame] = {}
    games_off: list[str] = []
    house_rules: dict[str, HouseRules] = {}
    fighter_cap: int = 5
    """How many fighters a player can keep in each game."""
    mutes: Literal["duels", "platform"] = "duels"
    """Whether a mute only stops a player from duelling, or also uses the platform's own."""
    approvals: bool = True
    """Whether the kinds of duel that need a mod's approval wait for it."""
    approve_fighters: bool = False
    """Whether every fighter that a player makes waits for a mod, and not only those over the budget."""
    kinds_off: dict[str, list[str]] = {}
    """The kinds of duel that are switched off, by game."""
    holiday_days: int = 30
    """For how many days of a calendar year each player can hold their clocks."""
    mods: list[str] = []
    """The players who get reports: those appointed, and the admins who have used a mod command."""
    season: int = 1
    ranking: Ranking = Ranking()
    """That of the open season."""
    rated_friendlies: bool = True
    pages_token: str = ""
    """What opens its spectator pages. Empty while they are off."""
    import_digest: str = ""
    """The export file that it came from, if it did."""
    imported_at: int = 0
    """When all of that file was in. Each clock that was running starts again from then."""

    @property
    def is_being_imported(self) -> bool:
        return bool(self.import_digest) and not self.imported_at

    @property
    def known_games(self) -> tuple[str, ...]:
        """Those that it plays, and those that it has switched off or removed."""
        return (*GAMES, *self.own_games)

    @property
    def added_games(self) -> list[str]:
        return [name for name, own in self.own_games.items() if not own.is_removed]

    @property
    def games(self) -> list[str]:
        return [game for game in (*GAMES, *self.added_games) if game not in self.games_off]

    def is_off(self, game: str, kind: str) -> bool:
        return kind in self.kinds_off.get(game, ())

    def file_of(self, game: str) -> str:
        """The digest of its latest file. A built-in game has none."""
        return self.own_games[game].digest if game in self.own_games else ""

    @property
    def homes(self) -> list[Place]:
        return [self.home, *self.other_homes] if self.home else []

    def includes(self, place: Place) -> bool:
        return f"{place.platform}:{place.community}" in self.communities

    def places_for_news(self, here: Place | None) -> list[Place]:
        """One in each community: its home, unless `here` is in it."""
        if here is None:
            return self.homes
        return [here, *(home for home in self.homes if len(self.communities) > 1 and not home.shares_community(here))]

    def make_home(self, place: Place) -> None:
        self.home, *self.other_homes = self.places_for_news(place)

    def offer_home(self, place: Place | None) -> None:
        """The first place that is offered in a community becomes its home."""
        if place and not any(map(place.shares_community, self.homes)):
            self.home, *self.other_homes = [*self.homes, place]


class Community(Record):
    stored_as: ClassVar = "community"
    address: ClassVar = ("community#{community}", "community")

    community: str
    league: str
    former_league: str = ""
    """The league that it left for this one."""


def likely_league(community: str) -> str:
    """A community's first league has an id that follows from its own, so both load in one round trip."""
    return short_hash(community)


def community_key(community: str) -> Key:
    return Community.key_of(community=community)


def league_key(league: str) -> Key:
    return League.key_of(league=league)


def league_of(transaction: Transaction, community: str) -> League:
    """The community's league, which is founded on first use."""
    records = transaction.records
    known = records.peek(Community, community_key(community))
    league_id = known.league if known else likely_league(community)
    league = records.peek(League, league_key(league_id))
    if known and league:
        return league
    if league:
        league_id = short_hash(transaction.world.entropy(8))
    records.add(Community(community=community, league=league_id))
    return records.add(League(league=league_id, communities=[community]))


def admit(transaction: Transaction, league: League, former: League, home: Place | None) -> None:
    """Move another league's only community into this one."""
    (name,) = former.communities
    community = transaction.records.need(Community, community_key(name))
    community.league, community.former_league = league.league, former.league
    league.communities.append(name)
    league.offer_home(former.home or home)


def migrate(world: World, news: Migration) -> None:
    """Keep a community in its league when its platform gives it a new id."""
    old, new = (f"{news.platform}:{community}" for community in (news.old, news.new))
    transact(world, lambda transaction: _rename_community(transaction, old, new))


def _rename_community(transaction: Transaction, old: str, new: str) -> None:
    records = transaction.records
    known = records.get(Community, community_key(old))
    if known is None:
        return
    renamed = records.get_or_add(Community(community=new, league=known.league))
    renamed.league, renamed.former_league = known.league, known.former_league
    league = records.need(League, league_key(known.league))
    league.communities = [*(other for other in league.communities if other not in (old, new)), new]
    if league.home:
        league.home, *league.other_homes = (_migrated(home, old, new) for home in league.homes)


def _migrated(place: Place, old: str, new: str) -> Place:
    if f"{place.platform}:{place.community}" != old:
        return place
    community = new.partition(":")[2]
    return replace(place, community=community, channel=community if place.channel == place.community else place.channel)
