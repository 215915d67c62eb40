"""A game's table, as ranked rows for chat, files and web pages to lay out."""

from bisect import bisect_left
from collections.abc import Iterable

from msgspec import Struct

from engine.league.model.context import LeagueContext
from engine.league.model.leagues import Ranking
from engine.league.model.players import Player
from engine.league.results.glicko import Strength
from engine.league.results.ratings import rating_text
from engine.league.results.seasons import closed_season, ranking_of
from engine.league.results.standings import IDLE, Standing, table_prefix
from engine.ports.store import Key
from engine.text.words import counted

RANKED = 100
"""How far down a player's own row is sought. Finding a lower rank would cost more as a league grew."""
NO_PLACE = "-"


class Row(Struct, frozen=True):
    rank: int | None
    """None for a player with no place, and for an own row beyond `RANKED`."""
    player: Player
    standing: Standing
    strength: Strength
    """As of now, or of its season's close."""

    @property
    def ranking(self) -> Ranking:
        return self.standing.ranking

    @property
    def rank_text(self) -> str:
        if self.standing.has_place:
            return str(self.rank or f"{RANKED}+")
        return "idle" if self.standing.is_idle else NO_PLACE

    @property
    def needed_text(self) -> str:
        """What they lack for a place, such as “2 more rated duels”."""
        needed = self.standing.duels_needed
        return counted(needed, f"more {self.ranking.word()} duel") if needed else ""

    @property
    def rating_text(self) -> str:
        return rating_text(self.strength)

    @property
    def tallies(self) -> tuple[int, int, int, int]:
        return *self.standing.totals, self.standing.forfeits

    @property
    def record_text(self) -> str:
        return "-".join(map(str, self.tallies))

    @property
    def streak_text(self) -> str:
        streak = self.standing.streak
        return f"{'W' if streak > 0 else 'L'}{abs(streak)}" if streak else ""


class Extract(Struct, frozen=True):
    rows: list[Row]
    has_more: bool
    own: Row | None
    """The row of the player who was asked about, whether or not it is among `rows`."""


def extract(
    league: LeagueContext,
    game: str,
    season: int,
    *,
    skip: int = 0,
    count: int,
    player: str = "",
    with_idle: bool = False,
) -> Extract:
    """`count` rows after the first `skip`. Those with too few duels follow the rest, and then the idle, if wanted.

    The order comes from the index, which can lag. The numbers in each row, and the place of `player`, do not.
    """
    records, end, ranking = league.records, skip + count, ranking_of(league, season)
    listed = records.listed(table_prefix(league.id, game, season).partition, limit=max(end, RANKED) + 1)
    orders = {key: order for order, key in listed}
    own_keys = [Standing.key_of(league=league.id, player=player, game=game, season=season)] if player else []
    own = _bring_up_to_date(league, ranking, orders, own_keys)
    keys = [key for key in sorted(orders, key=orders.__getitem__) if with_idle or not orders[key].startswith(IDLE)]
    shown = _bring_up_to_date(league, ranking, orders, keys[skip:end])

    closed, ladder = closed_season(league, season), sorted(orders.values())
    by_id = {one.id: one for one in league.players(standing.player for standing in (*shown, *own))}

    def row(standing: Standing) -> Row:
        rank = bisect_left(ladder, standing.merit) + 1
        is_ranked = standing.has_place and (rank <= RANKED or standing in shown)
        strength = standing.strength(closed.closed_at if closed else league.now)
        return Row(rank if is_ranked else None, by_id[standing.player], standing, strength)

    rows = [row(standing) for standing in shown if with_idle or not standing.is_idle]
    return Extract(rows, len(keys) > end, row(own[0]) if own else None)


def rows_of(league: LeagueContext, player: str, games: Iterable[str], season: int) -> list[Row]:
    """A player's own row in each of these games that they have played."""
    keys = (Standing.key_of(league=league.id, player=player, game=game, season=season) for game in games)
    played = [standing.game for standing in league.records.peek_all(Standing, keys)]
    return [row for game in played if (row := extract(league, game, season, count=0, player=player).own)]


def seeded(league: LeagueContext, game: str, players: Iterable[str]) -> list[str]:
    """Best first, by rating or by wins as the league ranks. Those who are level keep their order."""
    blanks = [Standing(league=league.id, player=player, game=game, season=league.settings.season) for player in players]
    league.records.load(blank.key for blank in blanks)

    def order(blank: Standing) -> tuple[float, ...]:
        standing = league.records.peek(Standing, blank.key) or blank
        wins, losses, draws = standing.totals
        return (-standing.rating,) if league.settings.ranking.shows_ratings else (-wins, losses, -draws)

    return [blank.player for blank in sorted(blanks, key=order)]


def _bring_up_to_date(
    league: LeagueContext, ranking: Ranking, orders: dict[Key, str], keys: list[Key]
) -> list[Standing]:
    """Put these rows' true places in `orders`, and return those that exist, best first."""
    for key in keys:
        orders.pop(key, None)
    standings = [standing.under(ranking) for standing in league.records.peek_all(Standing, keys)]
    orders.update({standing.key: standing.listing().order for standing in standings})
    return sorted(standings, key=Standing.listing)
