"""The three tables: winning ranks, losing ranks and team ranks."""

from typing import get_args

from engine.commands.core.arguments import finish_question
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.paging import page_of, page_turner, rows_before
from engine.games.zoids.league.records import Rank, RankTable, Team, ranks_list
from engine.league.model.context import LeagueContext
from engine.ports.store import Key
from engine.text.messages import Block, Message, Table, line, message, table

TABLES: tuple[str, ...] = get_args(RankTable)
PODIUM = 5

_SPELLINGS = {**{name: name for name in TABLES}, "wins": "winning", "losses": "losing", "teams": "team"}


def ranks(ctx: CommandContext) -> Message:
    spelled, number = ctx.args.take_anywhere(_SPELLINGS), ctx.args.take_page()
    finish_question(ctx, *TABLES)
    if spelled is None and number == 1:
        return _tops(ctx)
    name = _SPELLINGS[spelled or "winning"]
    keys, has_more = page_of(ctx.league, ranks_list(ctx.league.id, name), number)
    more, buttons = page_turner(ctx, f"zoids ranks {name}", number, has_more)
    footer = line("Page {number}. A new result can take a moment to show.", number=number)
    return message(*_titled(ctx.league, name, keys, first=rows_before(number) + 1), footer, *more, buttons=buttons)


def _tops(ctx: CommandContext) -> Message:
    league = ctx.league
    tops = {name: page_of(league, ranks_list(league.id, name), 1)[0][:PODIUM] for name in TABLES}
    return message(
        *(block for name, keys in tops.items() for block in _titled(league, name, keys, first=1)),
        line("In full: `zoids ranks winning` · `zoids ranks losing` · `zoids ranks team`"),
        buttons=[ctx.button(f"{name.capitalize()} ranks", f"zoids ranks {name}") for name in TABLES],
    )


def _titled(league: LeagueContext, name: str, keys: list[Key], first: int) -> list[Block]:
    title = line("*{name} ranks*", name=name.capitalize())
    shown = _team_table(league, keys, first) if name == "team" else _pilot_table(league, name, keys, first)
    return [title, shown] if shown.rows else [line("{title}: nobody here yet.", title=title)]


def _pilot_table(league: LeagueContext, name: str, keys: list[Key], first: int) -> Table:
    battles = {rank.player: rank.battles for rank in league.records.peek_all(Rank, keys)}
    pilots = league.players(battles)
    rows = [(place, pilot.name, battles[pilot.id]) for place, pilot in enumerate(pilots, first)]
    return table(("#", "Pilot", "Won" if name == "winning" else "Lost"), rows)


def _team_table(league: LeagueContext, keys: list[Key], first: int) -> Table:
    teams = enumerate(league.records.peek_all(Team, keys), first)
    return table(("#", "Team", "Won", "Lost"), [(place, team.name, team.wins, team.losses) for place, team in teams])


COMMANDS = {"ranks": Command(ranks, "[winning|losing|team] [page]", "Show the rank tables")}
