"""A mod's full table, on screen and as a CSV file, and posting the top of it for all to see."""

from typing import Annotated

from msgspec import Meta

from engine.commands.core.arguments import finish, finish_question, take_game
from engine.commands.core.authority import announce_action
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.paging import PAGE, page_turner, rows_before
from engine.commands.standings import heading, no_such_page, nobody, take_table
from engine.league.members.conditions import UNTIL_LIFTED, in_force
from engine.league.model.context import LeagueContext
from engine.league.model.players import Fighter
from engine.league.results.seasons import ranking_of
from engine.league.results.table_layout import legend, posted, record_cells, record_header
from engine.league.results.tables import Extract, Row, extract
from engine.text.convert import convert
from engine.text.csv_files import csv_file, text_cell
from engine.text.messages import Message, line, message, table
from engine.text.plain import utc_text
from engine.text.refusals import NotFound, Unreadable
from engine.text.words import shortened

ROWS_A_FILE = 250
LONGEST_PENALTIES = 200
"""With `ROWS_A_FILE`, this keeps a file's outbox item under the store's item limit, whatever the names."""

FileNumber = Annotated[int, Meta(ge=1, le=400)]


def standings(ctx: CommandContext) -> Message:
    league, file_number = ctx.league, ctx.args.take_option("file")
    game, season, number = take_table(ctx)
    finish_question(ctx, *league.settings.known_games)
    if file_number is not None:
        return _with_file(ctx, game, season, convert(file_number, FileNumber, "file"))
    page = _extract(league, game, season, rows_before(number), PAGE)
    if not page.rows:
        template = "Nobody has a {rated} {game} result in season {season}."
        none = line(template, rated=ranking_of(league, season).word(), game=league.title(game), season=season)
        return no_such_page(ctx, game, number) if number > 1 else message(none)
    header = ("#", "Player", *record_header(page.rows[0].ranking), "Last duel", "Penalties")
    more, buttons = page_turner(ctx, f"mod standings {game} season={season}", number, page.has_more)
    attached = _with_file(ctx, game, season, 1) if number == 1 else message()
    return message(
        heading(ctx, game, season, number),
        table(header, (_on_screen(league, row) for row in page.rows)),
        line("{legend} Places can lag a result by a moment.", legend=legend(page.rows)),
        *more,
        *attached.blocks,
        buttons=[*buttons, *attached.buttons],
        file=attached.file,
    )


def post(ctx: CommandContext) -> None:
    league, settings = ctx.league, ctx.league.settings
    is_named, game = ctx.args.take_anywhere(["standings"]), take_game(ctx) or settings.default_game
    finish(ctx, "standings", *settings.known_games)
    if not is_named:
        raise Unreadable("Say what to post: `mod post standings`.")
    rows = extract(league, game, settings.season, count=PAGE).rows
    if not rows:
        raise NotFound("{why}", why=nobody(ctx, game, settings.season))
    action = line("posted the {game} standings of season {season}.", game=league.title(game), season=settings.season)
    announce_action(ctx, action, (), *posted(league, rows))


def _with_file(ctx: CommandContext, game: str, season: int, number: int) -> Message:
    league, skipped = ctx.league, (number - 1) * ROWS_A_FILE
    part = _extract(league, game, season, skipped, ROWS_A_FILE)
    if not part.rows:
        raise NotFound("The table ends before row {first}, so there is no file {n}.", first=skipped + 1, n=number)
    is_whole = number == 1 and not part.has_more
    name = f"{game}-standings-season-{season}" + ("" if is_whole else f"-part-{number}")
    lines = [_in_file(league, row) for row in part.rows]
    file = csv_file(name, list(lines[0]), (list(cells.values()) for cells in lines))
    if is_whole:
        return message(line("The file holds the whole table, with the end of each penalty."), file=file)
    following, last = f"mod standings {game} season={season} file={number + 1}", skipped + len(part.rows)
    rest = line("`{following}` gives the next.", following=following) if part.has_more else line("It is the last.")
    told = line("The file holds rows {first} to {last}. {rest}", first=skipped + 1, last=last, rest=rest)
    return message(told, buttons=[ctx.button("Next file", following)] if part.has_more else [], file=file)


def _extract(league: LeagueContext, game: str, season: int, skip: int, count: int) -> Extract:
    """It also fetches, in one go, the fighters whose penalties will be asked for."""
    found = extract(league, game, season, skip=skip, count=count, with_idle=True)
    league.records.load(
        Fighter.key_of(league=league.id, owner=row.player.id, id=fighter)
        for row in found.rows
        for fighter in row.player.fighters
    )
    return found


def _on_screen(league: LeagueContext, row: Row) -> tuple[object, ...]:
    penalties = shortened(", ".join(_penalties(league, row)), 30)
    return row.rank_text, row.player.name, *record_cells(row), _last_duel(row)[:10], penalties


def _in_file(league: LeagueContext, row: Row) -> dict[str, object]:
    """Its cells, by their column."""
    rating = {"Rating": round(row.strength.rating), "Deviation": round(row.strength.deviation)}
    return {
        "Rank": row.rank_text,
        "Player": text_cell(row.player.name),
        **(rating if row.ranking.shows_ratings else {}),
        **dict(zip(("Won", "Lost", "Drawn", "Forfeits"), row.tallies, strict=True)),
        "Streak": row.streak_text,
        "Last duel": _last_duel(row),
        "Penalties": text_cell(_in_full(_penalties(league, row))),
    }


def _penalties(league: LeagueContext, row: Row) -> dict[str, int]:
    """Each with its end."""
    player = row.player
    penalties = {"banned": UNTIL_LIFTED} if player.banned else {}
    if player.muted_until > league.now:
        penalties["muted"] = player.muted_until
    for fighter in league.fighters_of(player, row.standing.game):
        penalties |= {f"{fighter.name} {what}": until for what, until in in_force(fighter, league.now).items()}
    return penalties


def _in_full(penalties: dict[str, int]) -> str:
    told = (what if until == UNTIL_LIFTED else f"{what} until {utc_text(until)}" for what, until in penalties.items())
    return shortened(", ".join(told), LONGEST_PENALTIES)


def _last_duel(row: Row) -> str:
    return utc_text(row.standing.last_played_at) if row.standing.last_played_at else ""


COMMANDS = {
    "standings": Command(standings, "[game] [page] [season=N]", "Show the full table, and attach it as a CSV file"),
    "post": Command(post, "standings [game]", "Show the table to everyone here"),
}
