"""Closing a season, and finding its champions.

The close is one write to the league, which every rated result checks, so the old tables are final from that
commit on. They are then read from the store itself and not the index, one bounded transaction at a time.
"""

from typing import ClassVar

from msgspec import Struct

from engine.league.model.context import LeagueContext
from engine.league.model.leagues import Ranking
from engine.league.results.history import Appearance, appearances, history_until
from engine.league.results.standings import Standing, table_prefix
from engine.storage.records import Record
from engine.text.messages import Line, joined, line, message
from engine.text.people import Place
from engine.text.words import counted

ROWS_A_STEP = 500
CLOSE_RACED_FOR = 60
"""How long after a season's close, by another machine's clock, one of its results may be dated."""
MOST_NAMED = 3


class Title(Struct, kw_only=True):
    """The top of one table. Players who are level share it."""

    merit: str
    rating: int
    record: str = ""
    holders: int = 0
    named: list[str] = []


class Season(Record):
    """One that has been closed."""

    stored_as: ClassVar = "season"
    address: ClassVar = ("league#{league}", "season#{number}")

    league: str
    number: int
    closed_at: int
    tell: Place | None
    unread: list[str]
    """The games whose champions are still to be found."""
    after: str = ""
    """The last row that has been read in the first of them."""
    titles: dict[str, Title] = {}
    ranking: Ranking = Ranking()

    def due(self) -> int | None:
        return self.closed_at if self.unread else None


def closed_season(league: LeagueContext, number: int) -> Season | None:
    is_closed = number < league.settings.season
    return league.records.peek(Season, Season.key_of(league=league.id, number=number)) if is_closed else None


def appearances_in_season(league: LeagueContext, player: str, season: int, *, limit: int) -> list[Appearance]:
    """Newest first, however much has been played since."""
    if closed := closed_season(league, season):
        found = history_until(league, player, closed.closed_at + CLOSE_RACED_FOR, limit=limit)
    else:
        found = appearances(league, player, limit=limit)
    return [one for one in found if one.season == season]


def ranking_of(league: LeagueContext, number: int) -> Ranking:
    return (closed_season(league, number) or league.settings).ranking


def games_played(league: LeagueContext) -> list[str]:
    """Those with a rated result in the open season."""
    games, season = league.settings.known_games, league.settings.season
    return [game for game in games if league.records.has_any(table_prefix(league.id, game, season))]


def close(league: LeagueContext, tell: Place | None) -> None:
    """Every game is read, since one can get its first result while this is being decided."""
    number, games = league.settings.season, list(league.settings.known_games)
    season = Season(league=league.id, number=number, closed_at=league.now, tell=tell, unread=games)
    league.records.add(season).ranking = league.settings.ranking
    league.settings.season += 1


def find_champions(league: LeagueContext, season: Season) -> None:
    game = season.unread[0]
    prefix = table_prefix(league.id, game, season.number)
    rows = league.records.query(Standing, prefix, after=season.after, limit=ROWS_A_STEP)
    for standing in (row.under(season.ranking) for row in rows):
        if standing.has_place:
            _weigh_for_title(season.titles, standing)
    if len(rows) == ROWS_A_STEP:
        season.after = rows[-1].key.name
    else:
        season.unread, season.after = season.unread[1:], ""
    if not season.unread:
        _announce(league, season)


def champion_line(league: LeagueContext, season: Season, game: str) -> Line:
    name, title = league.title(game), season.titles.get(game)
    if game in season.unread:
        return line("The {game} champion is about to be announced.", game=name)
    if title is None:
        return line("{game} had no champion.", game=name)
    named = league.players(title.named)
    others = [counted(title.holders - len(named), "other")] if title.holders > len(named) else []
    template = "{game} {champions}: {names}, {merit}."
    champions = "champion" if title.holders == 1 else "joint champions"
    names = joined([*(player.shown for player in named), *others], last=" and ")
    merit = f"rated {title.rating}" if season.ranking.shows_ratings else f"with a record of {title.record}"
    return line(template, game=name, champions=champions, names=names, merit=merit)


def _weigh_for_title(titles: dict[str, Title], standing: Standing) -> None:
    title = titles.get(standing.game)
    if title is None or standing.merit < title.merit:
        record = "-".join(map(str, standing.totals))
        title = titles[standing.game] = Title(merit=standing.merit, rating=round(standing.rating), record=record)
    if standing.merit == title.merit:
        title.holders += 1
        title.named = [*title.named, standing.player][:MOST_NAMED]


def _announce(league: LeagueContext, season: Season) -> None:
    champions = [champion_line(league, season, game) for game in season.titles]
    game = next(iter(season.titles), league.settings.default_game)
    news = message(
        line("*Season {number} is over.*", number=season.number),
        *(champions or [line("Nobody had a place on a table, so it has no champion.")]),
        line("`standings {game} season={number}` shows a final table.", game=game, number=season.number),
    )
    league.announce(news, season.tell)
