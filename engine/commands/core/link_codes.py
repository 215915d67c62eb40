"""Using up a link code, whether by linking with it or by letting others see it."""

from msgspec.structs import replace

from engine.commands.core.context import Call
from engine.league.linking.link_codes import LIFETIME, Adds, LinkCode, issue_code, live_codes
from engine.ports.chat import Request
from engine.storage.transaction import Transaction
from engine.text.messages import Code, Line, Message, Time, line, message
from engine.text.refusals import NotFound, Unreadable
from engine.text.words import duration_text

_COMMANDS: dict[Adds, str] = {"account": "link", "community": "mod link"}
_LONG_WORD = 16


def is_redeeming(call: Call) -> bool:
    """Whether anything follows the command. Where people must pad their posts, only a long word counts."""
    return any(len(word) >= _LONG_WORD or not call.request.wordy for word in (*call.said.words, *call.said.quotes))


def hand_out(call: Call, adds: Adds, *advice: Line) -> Message:
    call.finish()
    code = issue_code(call.scene, adds, call.player.id)
    terms = line("It works once, until {at}.", at=Time(call.scene.now + LIFETIME))
    return call.confide(message(line("Your code: {code}", code=Code(code)), terms, *advice))


def redeem(call: Call, adds: Adds) -> LinkCode:
    """The code that the command holds. It is used up if the command goes through."""
    code = next(iter(live_codes(call.scene.transaction, call.request.parts)), None)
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
    call.said.words, call.said.quotes = [], []
    call.finish()
    call.scene.books.remove(code.key)
    return code


def burn_exposed(transaction: Transaction, request: Request, answer: Message | None = None) -> Message | None:
    """Cancel each code that was typed in public and would still work, and add that to the answer."""
    exposed = [] if request.private else live_codes(transaction, request.parts)
    if not exposed:
        return answer
    for code in exposed:
        transaction.books.remove(code.key)
    warning = line(
        "Others could read that code, so I have cancelled it. Get a new one with `{command}`.",
        command=_COMMANDS[exposed[0].adds],
    )
    return replace(answer, blocks=(*answer.blocks, warning)) if answer else message(warning)
