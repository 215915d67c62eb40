"""A game's table and a player's page, each with the course of their ratings."""

from collections import Counter
from collections.abc import Sequence

import flask
from msgspec import Struct

from engine.commands.fighters import sheet_of
from engine.league.results.history import Appearance, appearances
from engine.league.results.seasons import appearances_in_season, champion_line, closed_season, ranking_of
from engine.league.results.standings import Standing
from engine.league.results.table_layout import COLUMNS_EXPLAINED, footnotes
from engine.league.results.tables import Row, extract, rows_of
from engine.text.messages import Line, joined
from handlers.pages.charts import Chart, Point, chart_of
from handlers.pages.site import Site, asked_number

ROWS_A_PAGE = 50
LAST_PAGE = 200
MOST_CHARTED = 5
HISTORY_SOUGHT = 300
"""How many of a player's latest duels are read for a chart."""
LATEST_DUELS = 25
MOST_FOUND = 48

Moment = tuple[int, int]
"""A second, and which of a player's results in that second."""


class History(Struct, frozen=True):
    chart: Chart
    since: int
    until: int


def standings(site: Site, game: str) -> str:
    league = site.league
    if game not in league.settings.known_games:
        flask.abort(404, "There is no game of that name.")
    season = _asked_season(site)
    page = asked_number("page", 1, 1, LAST_PAGE)
    table = extract(league, game, season, skip=(page - 1) * ROWS_A_PAGE, count=ROWS_A_PAGE)
    closed = closed_season(league, season)
    ranking = ranking_of(league, season)
    leaders = table.rows[:MOST_CHARTED] if ranking.shows_ratings else []
    charted = [(row, appearances_in_season(league, row.player.id, season, limit=HISTORY_SOUGHT)) for row in leaders]
    return site.render(
        "standings.html",
        game=game,
        season=season,
        page=page,
        ranking=ranking,
        rows=table.rows,
        legend=joined([COLUMNS_EXPLAINED, _footnotes(site, table.rows)], " ") if table.rows else None,
        has_more=table.has_more,
        history=_history(site, charted),
        champion=champion_line(league, closed, game) if closed else None,
    )


def player_page(site: Site) -> str:
    league, asked = site.league, flask.request.args
    player = site.player_called(asked.get("name", ""), asked.get("tag", ""))
    if player is None:
        flask.abort(404, "No player of this league has that name now.")
    season = _asked_season(site)
    played = appearances_in_season(league, player.id, season, limit=HISTORY_SOUGHT)
    latest = played[:LATEST_DUELS] if "season" in asked else appearances(league, player.id, limit=LATEST_DUELS)
    rows = rows_of(league, player.id, league.settings.known_games, season)
    site.load_players(one.opponent for one in latest)
    return site.render(
        "player.html",
        named=site.named(player.id),
        season=season,
        ranking=ranking_of(league, season),
        records=[(row, _footnotes(site, [row]), _history(site, [(row, played)])) for row in rows],
        latest=latest,
        fighters=[
            (fighter.name, fighter.game, sheet_of(league, fighter, is_own=False))
            for fighter in league.fighters_of(player)
            if fighter.standing == "active"
        ],
    )


def players(site: Site) -> str:
    typed = flask.request.args.get("name", "").strip()
    found = [site.named(player.id) for player in site.players_starting(typed, MOST_FOUND + 1)]
    # The index has each player's id after their name, and a search must not confirm a guess at it.
    linked = [named for named in found if named.href and named.name.casefold().startswith(typed.casefold())]
    return site.render("players.html", typed=typed, found=linked[:MOST_FOUND], has_more=len(linked) > MOST_FOUND)


def _asked_season(site: Site) -> int:
    return asked_number("season", site.league.settings.season, 1, site.league.settings.season)


def _footnotes(site: Site, rows: list[Row]) -> Line:
    return joined(footnotes(rows, {row.player.name: site.named(row.player.id).name for row in rows}), " ")


def _history(site: Site, played: Sequence[tuple[Row, Sequence[Appearance]]]) -> History | None:
    """Duels are evenly spaced, since a league's play comes in bursts."""
    rated = [(row, own) for row, every in played if (own := _rated(row.standing, every))]
    if not rated:
        return None
    moments = sorted({moment for _, own in rated for moment in own})
    places = {moment: place for place, moment in enumerate(moments, start=1)}

    def course(own: dict[Moment, Appearance]) -> list[Point]:
        points: list[Point] = []
        for moment, one in own.items():
            assert one.rating is not None
            points += [(places[moment] - 1, one.rating - one.change), (places[moment], one.rating)]
        return [*points, (len(places), points[-1][1])]

    series = [(site.named(row.player.id).name, course(own)) for row, own in rated]
    return History(chart_of(series), moments[0][0], moments[-1][0])


def _rated(standing: Standing, newest_first: Sequence[Appearance]) -> dict[Moment, Appearance]:
    rated, in_second = {}, Counter[int]()
    for one in reversed(newest_first):
        if one.rating is not None and one.game == standing.game:
            in_second[one.at] += 1
            rated[one.at, in_second[one.at]] = one
    return rated
