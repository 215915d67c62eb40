"""The HTTP response to an interaction. It is never public, since that would show everyone what was typed."""

from adapters.chat.discord.rendering import Body, bodies, ephemeral, label, only_body
from engine.ports.chat import Request
from engine.text.messages import Message, line, message

_MESSAGE, _THINKING, _SILENCE, _CHOICES = 4, 5, 6, 8
_DONE = message(line("Done."))


def response(request: Request, answer: Message | None, *, more_follows: bool) -> Body:
    if request.suggesting:
        moves = answer.buttons if answer else ()
        choices = [{"name": label(move), "value": move.command} for move in moves]
        return {"type": _CHOICES, "data": {"choices": choices}}
    body = only_body(answer) if answer else None
    if body is None and request.pressed:
        return {"type": _SILENCE}
    if body is None and more_follows:
        return {"type": _THINKING, "data": ephemeral({})}
    # Discord tells the player that a command failed unless it gets some message.
    return {"type": _MESSAGE, "data": ephemeral(body or bodies(_DONE)[0])}
