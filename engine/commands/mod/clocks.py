"""Watching the running duels' clocks, and extending, pausing and resuming one."""

from engine.commands.core.arguments import finish, finish_question
from engine.commands.core.authority import audit
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.paging import one_page, page_turner
from engine.commands.mod.arguments import (
    answer_elsewhere,
    because,
    check_phase,
    finish_with_reason,
    named_duel,
    oldest_open_duels,
    take_reason,
)
from engine.commands.status import summary
from engine.league.duels import clocks, timeouts
from engine.league.duels.hooks import DuelHooks
from engine.league.duels.prompts import prompted
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel
from engine.rules.parts import LONGEST_CLOCK
from engine.text.messages import Line, Message, line, message
from engine.text.refusals import Illegal, Unreadable
from engine.text.words import duration_text, read_duration


def duels(ctx: CommandContext) -> Message:
    number, now = ctx.args.take_page(), ctx.league.now
    finish_question(ctx)
    everything, warning = oldest_open_duels(ctx)
    running = sorted(
        (duel for duel in everything if duel.is_running),
        key=lambda duel: (duel.paused_with is not None, duel.deadline),
    )
    if not running:
        return message(line("No duel is running. `duels` lists challenges, and `mod queue` approvals."), *warning)
    shown, has_more = one_page(running, number)
    more, buttons = page_turner(ctx, "mod duels", number, has_more)
    return message(
        line(
            "*Running duels:* {count}, of which {overdue} overdue and {paused} paused. The most urgent come first.",
            count=len(running),
            overdue=sum(_is_overdue(duel, now) for duel in running),
            paused=sum(duel.paused_with is not None for duel in running),
        ),
        *(_entry(ctx.league, duel) for duel in shown),
        line("`mod help duels` shows how to extend, pause or end one."),
        *warning,
        *more,
        buttons=buttons,
    )


def extend(ctx: CommandContext) -> Message | None:
    duel, reason = named_duel(ctx), take_reason(ctx)
    check_phase(duel, ["running", "challenged", "awaiting approval", "readying"], "it has no clock to extend")
    ctx.args.take(["by"])
    text = ctx.args.take_option("by") or ctx.args.take_text()
    finish(ctx)
    if not text:
        raise Unreadable("Say by how long, like this: `mod extend {id} 12h`.", id=duel.id)
    seconds = read_duration(text)
    if not 0 < seconds <= LONGEST_CLOCK:
        raise Unreadable("An extension must be from 1 second to {most}.", most=duration_text(LONGEST_CLOCK))
    clocks.extend(ctx.league, duel, seconds)
    action = line("added {time} to the clock of duel {id}.", time=duration_text(seconds), id=duel.id)
    return _tell(ctx, duel, because(action, reason))


def pause(ctx: CommandContext) -> Message | None:
    duel, reason = named_duel(ctx), finish_with_reason(ctx)
    check_phase(duel, ["running"], "it has no clock to pause")
    if not DuelHooks.of(ctx.league, duel).can_pause:
        template = "Duels of {game} cannot be paused. `mod extend {id} <time>` adds time, and `mod void {id}` ends it."
        raise Illegal(template, game=ctx.league.title(duel.game), id=duel.id)
    if duel.paused_with is not None:
        raise Illegal("Duel {id} is paused already. `mod resume {id}` starts its clock again.", id=duel.id)
    clocks.pause(ctx.league, duel, timeouts.time_owed(ctx.league, duel))
    action = line("paused the clock of duel {id}, with {left} left.", id=duel.id, left=_left(duel))
    return _tell(
        ctx, duel, because(action, reason), line("Moves still count. `mod resume {id}` restarts it.", id=duel.id)
    )


def resume(ctx: CommandContext) -> Message | None:
    duel = named_duel(ctx)
    finish(ctx)
    check_phase(duel, ["running"], "it has no clock to resume")
    if duel.paused_with is None:
        raise Illegal("Duel {id} is not paused. See `status {id}`.", id=duel.id)
    told = audit(ctx, line("resumed duel {id}, with {left} on the clock.", id=duel.id, left=_left(duel)), duel=duel)
    clocks.resume(ctx.league, duel)
    ctx.league.post(duel, prompted(ctx.league, duel, told), is_notice=True)
    return answer_elsewhere(ctx, duel, told)


def _tell(ctx: CommandContext, duel: Duel, action: Line, *more: Line) -> Message | None:
    told = audit(ctx, action, duel=duel)
    ctx.league.post(duel, prompted(ctx.league, duel, told, *more, notify=False))
    return answer_elsewhere(ctx, duel, told)


def _entry(league: LeagueContext, duel: Duel) -> Line:
    if not _is_overdue(duel, league.now):
        return summary(league, duel)
    return line(
        "{summary} · *overdue* by {late}", summary=summary(league, duel), late=duration_text(league.now - duel.deadline)
    )


def _is_overdue(duel: Duel, now: int) -> bool:
    return duel.paused_with is None and duel.deadline <= now


def _left(duel: Duel) -> str:
    return duration_text(duel.paused_with or 0)


COMMANDS = {
    "duels": Command(duels, "[page]", "List running duels, with the overdue ones first"),
    "extend": Command(extend, '<id> <time> ["reason"]', "Add time to a duel's clock"),
    "pause": Command(pause, '<id> ["reason"]', "Stop a duel's clock"),
    "resume": Command(resume, "<id>", "Start a paused clock again"),
}
