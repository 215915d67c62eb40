"""A game's table and a player's page, each with the course of their ratings."""

from collections.abc import Sequence

import flask
from msgspec import Struct

from engine.commands.fighters import sheet_of
from engine.league.results.history import Appearance, appearances
from engine.league.results.seasons import champion_line, closed_season, ranking_of
from engine.league.results.standings import Standing
from engine.league.results.tables import Row, extract, rows_of
from handlers.pages.charts import Chart, Point, chart_of
from handlers.pages.site import Site, asked_number

ROWS_A_PAGE = 50
LAST_PAGE = 200
MOST_CHARTED = 5
HISTORY_SOUGHT = 300
"""How many of a player's latest duels are read for a chart."""
LATEST_DUELS = 25


class History(Struct, frozen=True):
    chart: Chart
    since: int
    until: int


def standings(site: Site, game: str) -> str:
    league = site.league
    if game not in league.settings.known_games:
        flask.abort(404, "There is no game of that name.")
    season = asked_number("season", league.settings.season, 1, league.settings.season)
    page = asked_number("page", 1, 1, LAST_PAGE)
    table = extract(league, game, season, skip=(page - 1) * ROWS_A_PAGE, count=ROWS_A_PAGE)
    closed = closed_season(league, season)
    ranking = ranking_of(league, season)
    leaders = table.rows[:MOST_CHARTED] if ranking.shows_ratings else []
    charted = [(row, appearances(league, row.player.id, limit=HISTORY_SOUGHT)) for row in leaders]
    return site.render(
        "standings.html",
        game=game,
        season=season,
        page=page,
        ranking=ranking,
        rows=table.rows,
        has_more=table.has_more,
        history=_history(site, charted),
        champion=champion_line(league, closed, game) if closed else None,
    )


def player_page(site: Site) -> str:
    league, asked = site.league, flask.request.args
    player = site.player_called(asked.get("name", ""), asked.get("tag", ""))
    if player is None:
        flask.abort(404, "No player of this league has that name now.")
    played = appearances(league, player.id, limit=HISTORY_SOUGHT)
    rows = rows_of(league, player.id, league.settings.known_games, league.settings.season)
    site.load_players(one.opponent for one in played[:LATEST_DUELS])
    return site.render(
        "player.html",
        name=site.named(player.id).name,
        ranking=league.settings.ranking,
        records=[(row, _history(site, [(row, played)])) for row in rows],
        latest=played[:LATEST_DUELS],
        fighters=[
            (fighter.name, fighter.game, sheet_of(league, fighter, is_own=False))
            for fighter in league.fighters_of(player)
            if fighter.standing == "active"
        ],
    )


def _history(site: Site, played: Sequence[tuple[Row, Sequence[Appearance]]]) -> History | None:
    """Duels are evenly spaced, since a league's play comes in bursts."""
    rated = [(row, own) for row, every in played if (own := _rated(row.standing, every))]
    if not rated:
        return None
    moments = sorted({one.at for _, own in rated for one in own})
    places = {at: place for place, at in enumerate(moments, start=1)}

    def course(own: Sequence[Appearance]) -> list[Point]:
        points: list[Point] = []
        for one in own:
            assert one.rating is not None
            points += [(places[one.at] - 1, one.rating - one.change), (places[one.at], one.rating)]
        return [*points, (len(places), points[-1][1])]

    series = [(site.named(row.player.id).name, course(own)) for row, own in rated]
    return History(chart_of(series), moments[0], moments[-1])


def _rated(standing: Standing, newest_first: Sequence[Appearance]) -> list[Appearance]:
    table = (standing.game, standing.season)
    return [one for one in reversed(newest_first) if one.rating is not None and (one.game, one.season) == table]
