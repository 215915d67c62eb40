"""The league's table."""

from engine.commands.core.arguments import finish_question, take_game
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.paging import PAGE, page_turner, rows_before, take_numbered
from engine.league.model.page_links import page_link
from engine.league.results.seasons import champion_line, closed_season
from engine.league.results.standings import IDLE_AFTER, table_prefix
from engine.league.results.table_layout import laid_out
from engine.league.results.tables import Extract, Row, extract
from engine.text.messages import Line, Message, Time, line, message
from engine.text.refusals import NotFound
from engine.text.words import MINUTE, duration_text


def standings(ctx: CommandContext) -> Message:
    league = ctx.league
    game, season, number = take_table(ctx)
    finish_question(ctx, *league.settings.known_games)
    page = extract(league, game, season, skip=rows_before(number), count=PAGE, player=ctx.sender_id)
    if not page.rows and number > 1:
        return no_such_page(ctx, game, number)
    rows = _with_own_row(page)
    if not rows:
        return message(nobody(ctx, game, season))
    more, buttons = page_turner(ctx, f"standings {game} season={season}", number, page.has_more)
    linked = "The table and rating history" if rows[0].ranking.shows_ratings else "The whole table"
    return message(
        heading(ctx, game, season, number),
        *laid_out(rows),
        *_state(ctx, game, season, page.own),
        *page_link(league, linked, "standings", f"{game}?season={season}"),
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


def _with_own_row(page: Extract) -> list[Row]:
    if page.own is None or page.own in page.rows:
        return page.rows
    return sorted([*page.rows, page.own], key=lambda row: row.standing.listing())


def nobody(ctx: CommandContext, game: str, season: int) -> Line:
    title, rated = ctx.league.title(game), ctx.league.settings.ranking.word()
    if season < ctx.league.settings.season:
        return line("Nobody was on the {game} table when season {season} closed.", game=title, season=season)
    if ctx.league.records.has_any(table_prefix(ctx.league.id, game, season)):
        why = line(
            "Nobody is on the {game} table. It drops whoever has no {rated} duel for {idle}, and can lag by a moment.",
            game=title,
            rated=rated,
            idle=duration_text(IDLE_AFTER),
        )
    else:
        template = "Nobody has finished a {rated} duel of {game} in season {season} yet."
        why = line(template, rated=rated, game=title, season=season)
    return line("{why} Start a duel with `challenge @player {game}`.", why=why, game=game)


def _state(ctx: CommandContext, game: str, season: int, own: Row | None) -> list[Line]:
    league, may_lag = ctx.league, line("Other players' places can lag a result by a moment.")
    if closed := closed_season(league, season):
        champion = champion_line(league, closed, game)
        final = line("The season closed on {at}. {champion}", at=Time(closed.closed_at), champion=champion)
        return [may_lag, final] if league.now < closed.closed_at + MINUTE else [final]
    if own and own.standing.is_idle:
        template = "You have been idle, so you are unranked until your next {rated} duel."
        return [may_lag, line(template, rated=own.ranking.word())]
    if own and own.needed_text:
        return [may_lag, line("You need {duels} for a place.", duels=own.needed_text)]
    return [may_lag]


COMMANDS = {"standings": Command(standings, "[game] [page] [season=N]", "Show the league's table")}
