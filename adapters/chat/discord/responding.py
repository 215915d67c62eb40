"""The HTTP response to an interaction. It is never public, since that would show everyone what was typed."""

from adapters.chat.discord.rendering import Body, bodies, ephemeral, label, only_body
from engine.messages import Message, line, message
from engine.ports.chat import Request
from engine.words import squash

_MESSAGE, _THINKING, _SILENCE, _CHOICES = 4, 5, 6, 8
_DONE = message(line("Done."))


def response(request: Request, answer: Message | None, *, more_follows: bool) -> Body:
    if request.suggesting:
        return {"type": _CHOICES, "data": {"choices": _choices(request, answer) if answer else []}}
    body = only_body(answer) if answer else None
    if body is None and more_follows:
        return {"type": _THINKING, "data": ephemeral({})}
    if body is None and request.pressed:
        return {"type": _SILENCE}
    # Discord tells the player that a command failed unless it gets some message.
    return {"type": _MESSAGE, "data": ephemeral(body or bodies(_DONE)[0])}


def _choices(request: Request, answer: Message) -> list[Body]:
    """The moves that match what has been typed after `move`, or all of them if none does."""
    text = "".join(part for part in request.parts if isinstance(part, str))
    typed = squash(text.partition(" ")[2].partition('"')[0])
    matching = [button for button in answer.buttons if typed in squash(button.label)]
    return [{"name": label(button), "value": button.command} for button in matching or answer.buttons]
