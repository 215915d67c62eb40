"""Changing how the open season is ranked. Each row holds its own place in the index, so all are rewritten, in steps."""

from typing import ClassVar

from engine.league.model.context import LeagueContext
from engine.league.model.leagues import Ranking
from engine.league.results.standings import Standing, table_prefix
from engine.storage.records import Record

ROWS_A_STEP = 80


class Reordering(Record):
    """It goes on if its season closes meanwhile, and starts again if the ranking changes again."""

    stored_as: ClassVar = "reordering"
    address: ClassVar = ("league#{league}", "reordering#{season}")

    league: str
    season: int
    ranking: Ranking
    since: int
    unread: list[str]
    """The games whose rows are still to be rewritten."""
    after: str = ""
    """The last row that has been rewritten in the first of them."""

    def due(self) -> int:
        return self.since


def set_ranking(league: LeagueContext, ranking: Ranking) -> None:
    """Every game is read, since one can get its first result while this is being decided."""
    settings = league.settings
    if ranking != settings.ranking:
        settings.ranking, games = ranking, list(settings.known_games)
        job = Reordering(league=league.id, season=settings.season, ranking=ranking, since=league.now, unread=games)
        league.records.load([job.key])
        league.records.add(job)


def reorder(league: LeagueContext, job: Reordering) -> None:
    prefix = table_prefix(league.id, job.unread[0], job.season)
    rows = league.records.query(Standing, prefix, after=job.after, limit=ROWS_A_STEP)
    for standing in rows:
        standing.ranking = job.ranking
    if len(rows) == ROWS_A_STEP:
        job.after = rows[-1].key.name
    else:
        job.unread, job.after = job.unread[1:], ""
    if not job.unread:
        league.records.remove(job.key)
