"""`tournament ...`: entering, following and running tournaments."""

from engine.commands.command_help import page_of_help
from engine.commands.core.arguments import finish_question
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.dispatch import run
from engine.commands.core.help_pages import listing
from engine.commands.tournament import entries, management, views
from engine.league.model.duels import TOURNAMENT_ID
from engine.league.model.fixtures import LONGEST_ABSENCE
from engine.text.messages import Message, line, message
from engine.text.words import choose, duration_text, squash

_FOR_PLAYERS = entries.COMMANDS | views.COMMANDS
VERBS = _FOR_PLAYERS | management.COMMANDS
_LIKE_SHOW = ("status", "bracket", "standings")


def tournament(ctx: CommandContext) -> Message | None:
    args = ctx.args
    start = 1 if args.words and TOURNAMENT_ID.fullmatch(squash(args.words[0])) else 0
    is_show = args.take(_LIKE_SHOW, start) or len(args.words) == start == 1
    verb = "show" if is_show else args.take([*VERBS, "help"], start)
    if verb is None and args.words and not ctx.request.wordy:
        choose(args.words[start], [*VERBS, "help"], "tournament command")
    return run(ctx, f"tournament {verb}", VERBS[verb]) if verb in VERBS else _help(ctx)


def _help(ctx: CommandContext) -> Message:
    verb = ctx.args.take(VERBS)
    finish_question(ctx)
    if verb:
        return message(*page_of_help(ctx.league, f"tournament {verb}", VERBS[verb]))
    return message(
        *listing(_FOR_PLAYERS, "tournament"),
        line("*For mods:*"),
        *listing(management.COMMANDS, "tournament"),
        line(
            "Duels start by themselves and cannot be declined. You forfeit a match by being unavailable for {absence}, "
            "or by not sending `ready` within a day when asked. The id can be left out when only one tournament fits.",
            absence=duration_text(LONGEST_ABSENCE),
        ),
    )


COMMANDS = {"tournament": Command(tournament, "join | leave | show | list | help", "Enter, follow or run a tournament")}
