"""Closing a season, in two steps: a look at who leads, and a confirmation that names the season."""

from engine.commands.core.arguments import finish
from engine.commands.core.authority import announce_action
from engine.commands.core.confirmation import ask_first, take_confirmation
from engine.commands.core.context import Command, CommandContext
from engine.commands.standings import take_season
from engine.league.model.context import LeagueContext
from engine.league.results import recounts, seasons
from engine.league.results.table_layout import record_cells
from engine.league.results.tables import Row, extract
from engine.text.messages import Line, Message, joined, line, message
from engine.text.refusals import Illegal
from engine.text.words import counted

FEW_DUELS = 5
"""A mod is warned of a champion who has fought fewer."""


def season(ctx: CommandContext) -> Message | None:
    league, args, number = ctx.league, ctx.args, ctx.league.settings.season
    is_closing = args.take(["close", "end"]) is not None
    named = take_season(ctx) if is_closing else None
    is_confirmed = is_closing and take_confirmation(ctx)
    finish(ctx, "close")
    if named not in (None, number):
        raise Illegal("That season is closed already, and season {number} is open.", number=number)
    if is_closing:
        recounts.check_none_under_way(league)
    games, rated = seasons.games_played(league), league.settings.ranking.word()
    if is_closing and not games:
        raise Illegal(
            "Season {number} has no {rated} result yet, so there is nothing to close.", number=number, rated=rated
        )
    if is_confirmed and named:
        seasons.close(league, ctx.request.postable_place)
        action = line("closed season {old}, and season {new} begins.", old=number, new=number + 1)
        announce_action(ctx, action, (), _what_carries(league))
        return None
    tops = {game: extract(league, game, number, count=seasons.MOST_NAMED).rows for game in games}
    leaders = [_leaders(league, game, rows) for game, rows in tops.items()]
    if is_closing:
        return _ask_before_closing(ctx, [*leaders, *_warnings(league, [row for top in tops.values() for row in top])])
    how = line("`mod season close` ends it.") if games else line("It has no {rated} result yet.", rated=rated)
    return message(line("*Season {number}* is open. {how}", number=number, how=how), *leaders)


def _ask_before_closing(ctx: CommandContext, leaders: list[Line]) -> Message:
    number = ctx.league.settings.season
    return ask_first(
        ctx,
        line("*Close season {number}?* Whoever then leads each table is its champion.", number=number),
        *leaders,
        _what_carries(ctx.league),
        line("The tables are kept, and their results can no longer be reversed."),
        caution=line("It cannot be undone."),
        label=f"Yes, close season {number}",
        command=f"mod season close season={number}",
    )


def _what_carries(league: LeagueContext) -> Line:
    return line(
        "{records} and streaks start afresh. Everything else carries over, such as fighters, gold, penalties and "
        "head-to-head, and a duel that is still running counts in the new season.",
        records="Ratings, records" if league.settings.ranking.shows_ratings else "Records",
    )


def _leaders(league: LeagueContext, game: str, rows: list[Row]) -> Line:
    top = [
        line("{rank}. {name} {merit}", rank=row.rank, name=row.player.shown, merit=record_cells(row)[0])
        for row in rows
        if row.rank
    ]
    none = "nobody has enough duels for a place, or a title" if rows else "nobody is on the table"
    return line("{game}: {top}", game=league.title(game), top=joined(top or [none], " · "))


def _warnings(league: LeagueContext, rows: list[Row]) -> list[Line]:
    told = [
        line(
            "*Warning:* {name} would be {game} champion after fighting {duels}.",
            name=row.player.shown,
            game=league.title(row.standing.game),
            duels=f"only {counted(row.standing.fought, 'duel')}" if row.standing.fought else "no duel",
        )
        for row in rows
        if row.rank == 1 and row.standing.fought < FEW_DUELS
    ]
    advice = line("`mod set min_duels={few}` keeps titles for those who have fought that many.", few=FEW_DUELS)
    return [*told, advice] if told else []


COMMANDS = {"season": Command(season, "[close]", "See who leads the season, or close it and start the next")}
