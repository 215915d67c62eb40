"""Reading the audit log."""

from engine.commands.core.arguments import finish_question
from engine.commands.core.authority import signed
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.paging import one_page, page_turner
from engine.league.members.membership import player_today
from engine.league.model.players import Player, player_key
from engine.league.moderation import audit
from engine.text.messages import Message, Time, line, message

LOG_PAGE = 8


def log(ctx: CommandContext) -> Message:
    league, number = ctx.league, ctx.args.take_page()
    finish_question(ctx)
    numbers, has_more = one_page(range(audit.last_number(league), 0, -1), number, LOG_PAGE)
    if not numbers:
        return message(line("The log is empty: no mod has changed anything yet."))
    entries = audit.entries(league, numbers)
    keys = (player_key(league.id, entry.actor) for entry in entries if entry.actor)
    actors = {player.id: player_today(league, player.id) for player in league.records.peek_all(Player, keys)}
    more, buttons = page_turner(ctx, "mod log", number, has_more)
    return message(
        line("*Audit log*, page {number}, newest first", number=number),
        *(
            line("{at} · {told}", at=Time(entry.at), told=signed(actors.get(entry.actor), entry.action))
            for entry in entries
        ),
        *more,
        buttons=buttons,
    )


COMMANDS = {"log": Command(log, "[page]", "Show what mods and officials have done, newest first")}
