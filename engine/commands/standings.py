"""The league's table, narrow enough for a phone."""

from engine.commands.core.arguments import finish_question, take_game
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.paging import PAGE, page_turner, rows_before, take_numbered
from engine.league.model.page_links import page_link
from engine.league.results.ratings import is_uncertain
from engine.league.results.seasons import champion_line, closed_season
from engine.league.results.standings import IDLE_AFTER, OpeningRecord, table_prefix
from engine.league.results.tables import Extract, Row, extract
from engine.text.messages import Line, Message, Time, UserText, joined, line, message, table
from engine.text.refusals import NotFound
from engine.text.words import MINUTE, abridged, duration_text

NAME_WIDTH = 12
RECORD_HEADER = ("Rating", "W-L-D-F", "Run")


def standings(ctx: CommandContext) -> Message:
    league = ctx.league
    game, season, number = take_table(ctx)
    finish_question(ctx, *league.settings.known_games)
    asker = ctx.sender.id if ctx.sender else ""
    page = extract(league, game, season, skip=rows_before(number), count=PAGE, player=asker)
    if not page.rows and number > 1:
        return no_such_page(ctx, game, number)
    rows = _with_own_row(page)
    if not rows:
        return message(_nobody(ctx, game, season))
    more, buttons = page_turner(ctx, f"standings {game} season={season}", number, page.has_more)
    names = _short_names(rows)
    cells = ((row.rank_text, names[row.player.name], *record_cells(row)) for row in rows)
    return message(
        heading(ctx, game, season, number),
        table(("#", "Player", *RECORD_HEADER), cells),
        legend(rows),
        *_state(ctx, game, season, page.own),
        *page_link(league, "The table and rating history", "standings", f"{game}?season={season}"),
        *more,
        buttons=buttons,
    )


def take_table(ctx: CommandContext) -> tuple[str, int, int]:
    """The game, season and page that are asked for."""
    settings = ctx.league.settings
    game, season = take_game(ctx) or settings.default_game, take_season(ctx)
    return game, season or settings.season, ctx.args.take_page()


def take_season(ctx: CommandContext) -> int | None:
    season, latest = take_numbered(ctx, "season"), ctx.league.settings.season
    if season and season > latest:
        raise NotFound("There is no season {season}: this league is in season {latest}.", season=season, latest=latest)
    return season


def heading(ctx: CommandContext, game: str, season: int, page: int) -> Line:
    title = ctx.league.title(game)
    return line("*{game} standings*, season {season}, page {page}", game=title, season=season, page=page)


def no_such_page(ctx: CommandContext, game: str, page: int) -> Message:
    return message(line("The {game} standings have no page {page}.", game=ctx.league.title(game), page=page))


def record_cells(row: Row) -> tuple[str, str, str]:
    return row.rating_text, row.record_text, row.streak_text


def legend(rows: list[Row]) -> Line:
    uncertain = " A rating with ? is uncertain." if any(is_uncertain(row.strength) for row in rows) else ""
    told = line("W-L-D-F is wins, losses, draws and forfeits, and Run is the streak.{mark}", mark=uncertain)
    names = _short_names(rows)
    opened = [
        line("{name} {record}", name=UserText(names[row.player.name]), record=row.standing.opening.text)
        for row in rows
        if row.standing.opening != OpeningRecord()
    ]
    return line("{told} Opening records are included: {all}.", told=told, all=joined(opened, "; ")) if opened else told


def _short_names(rows: list[Row]) -> dict[str, str]:
    return abridged((row.player.name for row in rows), NAME_WIDTH)


def _with_own_row(page: Extract) -> list[Row]:
    if page.own is None or page.own in page.rows:
        return page.rows
    return sorted([*page.rows, page.own], key=lambda row: row.standing.listing())


def _nobody(ctx: CommandContext, game: str, season: int) -> Line:
    title = ctx.league.title(game)
    if season < ctx.league.settings.season:
        return line("Nobody was on the {game} table when season {season} closed.", game=title, season=season)
    if ctx.league.records.has_any(table_prefix(ctx.league.id, game, season)):
        why = line(
            "Nobody is on the {game} table. It drops whoever has no rated duel for {idle}, and can lag by a moment.",
            game=title,
            idle=duration_text(IDLE_AFTER),
        )
    else:
        why = line("Nobody has finished a rated duel of {game} in season {season} yet.", game=title, season=season)
    return line("{why} Start a duel with `challenge @player {game}`.", why=why, game=game)


def _state(ctx: CommandContext, game: str, season: int, own: Row | None) -> list[Line]:
    league, may_lag = ctx.league, line("Other players' places can lag a result by a moment.")
    if closed := closed_season(league, season):
        champion = champion_line(league, closed, game)
        final = line("The season closed on {at}. {champion}", at=Time(closed.closed_at), champion=champion)
        return [may_lag, final] if league.now < closed.closed_at + MINUTE else [final]
    if own and own.standing.is_idle:
        return [may_lag, line("You have been idle, so you are unranked until your next rated duel.")]
    return [may_lag]


COMMANDS = {"standings": Command(standings, "[game] [page] [season=N]", "Show the league's table")}
