"""A message as the bodies of one or more Discord messages."""

from collections.abc import Sequence
from typing import Any

from adapters.chat.discord import slash_command
from adapters.chat.discord.markdown import fenced, markdown, notified
from adapters.chat.splitting import split
from adapters.chat.text import clipped, utf16_length
from engine.text.messages import Block, Button, Message
from engine.text.plain import plain_text
from engine.text.words import tidy

Body = dict[str, Any]

LONGEST_CONTENT = 2000
INLINE = 900
"""The plain characters that still fit in one message when every one of them needs escaping."""

_LONGEST_LABEL = 80
_LONGEST_THREAD_NAME = 100
_BUTTONS_IN_A_ROW = 5
_ROW, _BUTTON = 1, 2
_GREY = 2
_NO_PREVIEWS, _EPHEMERAL = 4, 64
_ANY_COMMAND = f"/{slash_command.NAME} {slash_command.CATCH_ALL}"


def bodies(message: Message) -> list[Body]:
    """The last one has the buttons. There is none if the message shows nothing, since Discord refuses that."""
    runs = split(message.beside_buttons, _fits)
    parts = [_body(content, notified(run)) for run in runs if (content := markdown(run)).strip()]
    if message.buttons or message.file:
        parts = parts or [_body("", [])]
        parts[-1]["components"] = _rows(message.buttons)
    return parts


def only_body(message: Message) -> Body | None:
    """An answer of at most `INLINE` plain characters as one message: as plain text, if its markup will not fit."""
    parts = bodies(message)
    if len(parts) > 1:
        text = plain_text(message.beside_buttons, _ANY_COMMAND)
        return _body(fenced([text]), []) | {"components": _rows(message.buttons)}
    return parts[0] if parts else None


def ephemeral(body: Body) -> Body:
    return body | {"flags": body.get("flags", 0) | _EPHEMERAL}


def allowed_mentions(users: Sequence[str] = ()) -> Body:
    """Every send and edit needs this, or Discord notifies whoever the text seems to name."""
    return {"allowed_mentions": {"parse": [], "users": list(users)}}


def label(button: Button) -> str:
    return clipped(tidy(button.label) or "…", _LONGEST_LABEL)


def thread_name(message: Message) -> str:
    """The first line of a duel's first post, which says who fights. Discord reads no markup in a name."""
    return clipped(tidy(plain_text(message.blocks[:1])) or "Duel", _LONGEST_THREAD_NAME)


def command_behind(custom_id: str) -> str:
    return custom_id.partition(":")[2]


def _body(content: str, users: Sequence[str]) -> Body:
    return {"content": content, "flags": _NO_PREVIEWS, **allowed_mentions(users)}


def _rows(buttons: Sequence[Button]) -> list[Body]:
    """Each id starts with the button's position, because two buttons may send one command and ids must differ."""
    all_buttons = [
        {"type": _BUTTON, "style": _GREY, "label": label(button), "custom_id": f"{index}:{button.command}"}
        for index, button in enumerate(buttons)
    ]
    return [
        {"type": _ROW, "components": all_buttons[start : start + _BUTTONS_IN_A_ROW]}
        for start in range(0, len(buttons), _BUTTONS_IN_A_ROW)
    ]


def _fits(blocks: Sequence[Block]) -> bool:
    return utf16_length(markdown(blocks)) <= LONGEST_CONTENT
