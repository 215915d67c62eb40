"""A league, and the communities that play in it."""

from typing import ClassVar, Literal

from engine.games import GAMES
from engine.games.house_rules import HouseRules
from engine.people import Place
from engine.ports.store import Key
from engine.records import Record, short_hash
from engine.transaction import Transaction

DEFAULT_GAME = "dragons"


class League(Record):
    """Only its mods change it, so that no duel ever waits for it."""

    stored_as: ClassVar = "league"
    address: ClassVar = ("league#{league}", "league")

    league: str
    communities: list[str] = []
    """Each as `platform:id`."""
    home: Place | None = None
    """Where news that belongs to no duel is announced."""
    default_game: str = DEFAULT_GAME
    games_off: list[str] = []
    house_rules: dict[str, HouseRules] = {}
    fighter_cap: int = 5
    """How many fighters a player can keep in each game."""
    mutes: Literal["duels", "platform"] = "duels"
    """Whether a mute only stops a player from duelling, or also uses the platform's own."""
    approvals: bool = True
    """Whether the kinds of duel that need a mod's approval wait for it."""
    mods: list[str] = []
    """The players who get reports: those appointed, and the admins who have used a mod command."""
    season: int = 1

    @property
    def games(self) -> list[str]:
        return [game for game in GAMES if game not in self.games_off]


class Community(Record):
    stored_as: ClassVar = "community"
    address: ClassVar = ("community#{community}", "community")

    community: str
    league: str


def likely_league(community: str) -> str:
    """A community's first league has an id that follows from its own, so both load in one round trip."""
    return short_hash(community)


def community_key(community: str) -> Key:
    return Community.key_of(community=community)


def league_key(league: str) -> Key:
    return League.key_of(league=league)


def league_of(transaction: Transaction, community: str) -> League:
    """The community's league, which is founded on first use."""
    books = transaction.books
    known = books.peek(Community, community_key(community))
    league_id = known.league if known else likely_league(community)
    league = books.peek(League, league_key(league_id))
    if known and league:
        return league
    if league:
        league_id = short_hash(transaction.world.entropy(8))
    books.add(Community(community=community, league=league_id))
    return books.add(League(league=league_id, communities=[community]))


def migrate(transaction: Transaction, old: str, new: str) -> None:
    """Keep a community in its league when its platform gives it a new id."""
    books = transaction.books
    known = books.get(Community, community_key(old))
    if known is None:
        return
    books.get_or_add(Community(community=new, league=known.league)).league = known.league
    league = books.need(League, league_key(known.league))
    league.communities = [*(other for other in league.communities if other not in (old, new)), new]
