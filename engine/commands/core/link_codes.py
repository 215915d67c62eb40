"""Using up a link code, whether by linking with it or by letting others see it."""

from msgspec.structs import replace

from engine.commands.core.arguments import finish
from engine.commands.core.context import CommandContext
from engine.league.linking.link_codes import LIFETIME, Adds, LinkCode, issue_code, live_codes
from engine.ports.chat import Request
from engine.storage.transaction import Transaction
from engine.text.messages import Code, Line, Message, Time, line, message
from engine.text.refusals import NotFound, Unreadable
from engine.text.words import duration_text

_COMMANDS: dict[Adds, str] = {"account": "link", "community": "mod link"}
_LONG_WORD = 16


def is_redeeming(ctx: CommandContext) -> bool:
    """Whether anything follows the command. Where people must pad their posts, only a long word counts."""
    return any(len(word) >= _LONG_WORD or not ctx.request.wordy for word in (*ctx.args.words, *ctx.args.quotes))


def hand_out(ctx: CommandContext, adds: Adds, *advice: Line) -> Message:
    finish(ctx)
    code = issue_code(ctx.league, adds, ctx.player.id)
    terms = line("It works once, until {at}.", at=Time(ctx.league.now + LIFETIME))
    return ctx.answer_privately(message(line("Your code: {code}", code=Code(code)), terms, *advice))


def redeem(ctx: CommandContext, adds: Adds) -> LinkCode:
    """The code that the command holds. It is used up if the command goes through."""
    code = next(iter(live_codes(ctx.league.transaction, ctx.request.parts)), None)
    if code is None:
        raise NotFound(
            "That is no code that works. A code works once, for {lifetime}, and must be copied whole. "
            "`{command}` by itself gives a new one.",
            lifetime=duration_text(LIFETIME),
            command=_COMMANDS[adds],
        )
    if code.adds != adds:
        raise Unreadable(
            "That code is for `{right} <code>`, and not for `{wrong} <code>`.",
            right=_COMMANDS[code.adds],
            wrong=_COMMANDS[adds],
        )
    ctx.args.take_words()
    finish(ctx)
    ctx.league.records.remove(code.key)
    return code


def burn_exposed(transaction: Transaction, request: Request, answer: Message | None = None) -> Message | None:
    """Cancel each code that was typed in public and would still work, and add that to the answer."""
    exposed = [] if request.private else live_codes(transaction, request.parts)
    if not exposed:
        return answer
    for code in exposed:
        transaction.records.remove(code.key)
    warning = line(
        "Others could read that code, so I have cancelled it. Get a new one with `{command}`.",
        command=_COMMANDS[exposed[0].adds],
    )
    return replace(answer, blocks=(*answer.blocks, warning)) if answer else message(warning)
