"""Reading what players have reported."""

from engine.commands.core.arguments import finish_question
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.paging import LAST_PAGE, one_page, page_turner
from engine.league.members.membership import player_today
from engine.league.moderation.reports import REPORTS_KEPT, Report, reports_prefix, told
from engine.text.messages import Message, line, message
from engine.text.words import duration_text

REPORTS_A_PAGE = 5


def reports(ctx: CommandContext) -> Message:
    league, number = ctx.league, ctx.args.take_page()
    finish_question(ctx)
    wanted = min(number, LAST_PAGE) * REPORTS_A_PAGE + 1
    newest = league.records.query(Report, reports_prefix(league.id), limit=wanted, backwards=True)
    shown, has_more = one_page([report for report in newest if report.expires() > league.now], number, REPORTS_A_PAGE)
    more, buttons = page_turner(ctx, "mod reports", number, has_more)
    heading = (
        "*Reports*, newest first. Each is kept for {kept}." if shown else "There is no report from the last {kept}."
    )
    listed = [told(report, player_today(league, report.reporter)) for report in shown]
    return ctx.answer_privately(
        message(line(heading, kept=duration_text(REPORTS_KEPT)), *listed, *more, buttons=buttons)
    )


COMMANDS = {"reports": Command(reports, "[page]", "Read what players have reported")}
