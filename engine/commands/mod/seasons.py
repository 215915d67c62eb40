"""Closing a season, in two steps: a look at who leads, and a confirmation that names the season."""

from engine.commands.core.arguments import finish
from engine.commands.core.authority import announce_action
from engine.commands.core.confirmation import ask_first, take_confirmation
from engine.commands.core.context import Command, CommandContext
from engine.commands.standings import take_season
from engine.league.model.context import LeagueContext
from engine.league.results import seasons
from engine.league.results.tables import extract
from engine.text.messages import Line, Message, joined, line, message
from engine.text.refusals import Illegal

_WHAT_CARRIES = line(
    "Ratings, records and streaks start afresh. Everything else carries over, such as fighters, gold, penalties and "
    "head-to-head, and a duel that is still running counts in the new season."
)


def season(ctx: CommandContext) -> Message | None:
    league, args, number = ctx.league, ctx.args, ctx.league.settings.season
    is_closing = args.take(["close", "end"]) is not None
    named = take_season(ctx) if is_closing else None
    is_confirmed = is_closing and take_confirmation(ctx)
    finish(ctx, "close")
    if named not in (None, number):
        raise Illegal("That season is closed already, and season {number} is open.", number=number)
    games = seasons.games_played(league)
    if is_closing and not games:
        raise Illegal("Season {number} has no rated result yet, so there is nothing to close.", number=number)
    if is_confirmed and named:
        seasons.close(league, None if ctx.request.cannot_post else ctx.request.place)
        announce_action(
            ctx, line("closed season {old}, and season {new} begins.", old=number, new=number + 1), (), _WHAT_CARRIES
        )
        return None
    leaders = [_leaders(league, game) for game in games]
    if is_closing:
        return _ask_before_closing(ctx, leaders)
    how = "`mod season close` ends it." if games else "It has no rated result yet."
    return message(line("*Season {number}* is open. {how}", number=number, how=line(how)), *leaders)


def _ask_before_closing(ctx: CommandContext, leaders: list[Line]) -> Message:
    number = ctx.league.settings.season
    return ask_first(
        ctx,
        line("*Close season {number}?* Whoever then leads each table is its champion.", number=number),
        *leaders,
        _WHAT_CARRIES,
        line("The tables are kept, and their results can no longer be reversed."),
        caution=line("It cannot be undone."),
        label=f"Yes, close season {number}",
        command=f"mod season close season={number}",
    )


def _leaders(league: LeagueContext, game: str) -> Line:
    rows = extract(league, game, league.settings.season, count=seasons.MOST_NAMED).rows
    top = [
        line("{rank}. {name} {rating}", rank=row.rank_text, name=row.player.shown, rating=row.rating_text)
        for row in rows
    ]
    return line("{game}: {top}", game=league.title(game), top=joined(top or ["nobody is on the table"], " · "))


COMMANDS = {"season": Command(season, "[close]", "See who leads the season, or close it and start the next")}
