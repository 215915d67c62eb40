"""A table as chat shows it, narrow enough for a phone."""

from collections.abc import Mapping

from engine.league.model.context import LeagueContext
from engine.league.model.leagues import Ranking
from engine.league.model.page_links import page_link
from engine.league.results.ratings import is_uncertain
from engine.league.results.standings import OpeningRecord
from engine.league.results.tables import NO_PLACE, Row
from engine.text.messages import Block, Line, UserText, joined, line, table
from engine.text.words import abridged, counted

NAME_WIDTH = 12
COLUMNS_EXPLAINED = "W-L-D-F is wins, losses, draws and forfeits, and Run is the streak."


def laid_out(rows: list[Row]) -> list[Block]:
    names = _short_names(rows)
    cells = ((row.rank_text, names[row.player.name], *record_cells(row)) for row in rows)
    return [table(("#", "Player", *record_header(rows[0].ranking)), cells), legend(rows)]


def posted(league: LeagueContext, rows: list[Row]) -> list[Block]:
    """The top of a table, for a whole channel."""
    game = rows[0].standing.game
    own = line("`standings {game}` shows your own place.", game=game)
    return [*laid_out(rows), own, *page_link(league, "The whole table", "standings", game)]


def record_header(ranking: Ranking) -> tuple[str, ...]:
    return *(["Rating"] if ranking.shows_ratings else []), "W-L-D-F", "Run"


def record_cells(row: Row) -> tuple[str, ...]:
    return *([row.rating_text] if row.ranking.shows_ratings else []), row.record_text, row.streak_text


def legend(rows: list[Row]) -> Line:
    return joined([line(COLUMNS_EXPLAINED), *footnotes(rows, _short_names(rows))], " ")


def footnotes(rows: list[Row], names: Mapping[str, str]) -> list[Line]:
    """What these rows' numbers need explained. `names` has each player's name as it is to be shown."""
    ranking, told = rows[0].ranking, []
    if ranking.shows_ratings and any(is_uncertain(row.strength) for row in rows):
        told.append(line("A rating with ? is uncertain."))
    if any(row.rank_text == NO_PLACE for row in rows):
        least = counted(ranking.min_duels, "duel")
        told.append(line("A place takes {least}, and {mark} marks those with fewer.", least=least, mark=NO_PLACE))
    opened = [
        line("{name} {record}", name=UserText(names[row.player.name]), record=row.standing.opening.shown(ranking))
        for row in rows
        if row.standing.opening != OpeningRecord()
    ]
    if opened:
        told.append(line("Opening records are included: {all}.", all=joined(opened, "; ")))
    return told


def _short_names(rows: list[Row]) -> dict[str, str]:
    return abridged((row.player.name for row in rows), NAME_WIDTH)
