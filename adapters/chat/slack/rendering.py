"""Messages as Block Kit.

Slack's `mrkdwn` has no escape for `*`, `_`, `~` or a backtick, so the content goes in a `rich_text` block. There,
text is never parsed, and styles, mentions and dates are elements of their own.
"""

import html
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

import msgspec

from adapters.chat.slack.settings import NAME
from adapters.chat.slack.typed import TRIGGER
from adapters.chat.splitting import split
from adapters.chat.text import account_on, clipped, isolated, utf16_length
from engine.text.messages import Block, Button, Code, CommandText, Line, Link, Mention, Message, Span, Strong, Time
from engine.text.paragraphs import unfolded
from engine.text.plain import plain_span, plain_text
from engine.text.words import shortened

Json = dict[str, Any]

INLINE = 2000
"""Plain characters in the answer to a slash command, which cannot be split."""

PRIVATELY = {"response_type": "ephemeral", "replace_original": False}
"""`in_channel` would publish the command as typed, and a replacement would overwrite a public message."""

_LONGEST_TEXT = 4000
"""Slack edits no message whose `text` is longer."""
_LONGEST_PAGE = 3500
"""It leaves room for the note about threads."""
_LARGEST_BLOCKS = 9000
"""In bytes, without buttons. Slack states no limit, but refuses blocks of over about 13,000 characters."""
_LONGEST_LABEL = 75
_FEW_COMMANDS = 4

_LITERAL = {"mrkdwn": False, "parse": "none", "unfurl_links": False, "unfurl_media": False}


def pages(message: Message) -> list[Message]:
    """The message in parts that each fit one Slack message, with the buttons on the last and without the file."""
    runs = [tuple(run) for run in split(message.beside_buttons, _fits) if plain_text(run).strip()]
    if not runs:
        return [Message((), message.buttons)] if message.buttons else []
    return [*(Message(run) for run in runs[:-1]), Message(runs[-1], message.buttons)]


def rendered(page: Message) -> Json:
    """Notifications and screen readers use `text`, so it holds the whole content too."""
    text = _fallback(page.blocks).strip() or _escaped(", ".join(button.label for button in page.buttons))
    blocks = [_rich_text(page.blocks), _actions(page.buttons)]
    return {"text": _clipped(text), "blocks": [block for block in blocks if block["elements"]], **_LITERAL}


def rendered_whole(message: Message) -> Json:
    """One message, whatever it takes: if its styles make it too large, it goes without them."""
    blocks = unfolded(message.beside_buttons)
    if _size(blocks) > _LARGEST_BLOCKS:
        blocks = [Line((plain_text(blocks, TRIGGER),))]
    return rendered(Message(tuple(blocks), message.buttons))


def _fits(blocks: Sequence[Block]) -> bool:
    return utf16_length(_fallback(blocks)) <= _LONGEST_PAGE and _size(blocks) <= _LARGEST_BLOCKS


def _size(blocks: Sequence[Block]) -> int:
    return len(msgspec.json.encode(_rich_text(blocks)))


def _rich_text(blocks: Sequence[Block]) -> Json:
    sections = []
    for is_prose, run in groupby(blocks, key=lambda block: isinstance(block, Line)):
        elements: list[Json] = []
        for block in run:
            elements += [_text("\n"), *_elements(block)]
        if merged := _merged(elements[1:]):
            sections.append({"type": "rich_text_section" if is_prose else "rich_text_preformatted", "elements": merged})
    return {"type": "rich_text", "elements": sections}


def _elements(block: Block) -> Iterator[Json]:
    if not isinstance(block, Line):
        yield _text(plain_text([block]))
        return
    is_list = sum(isinstance(span, CommandText) for span in block.spans) > _FEW_COMMANDS
    trigger = TRIGGER
    for span in block.spans:
        yield _element(span, trigger)
        if is_list and isinstance(span, CommandText):
            trigger = ""  # said once, it is understood


def _element(span: Span, trigger: str) -> Json:
    text = plain_span(span, trigger)
    match span:
        case Strong():
            return _text(isolated(text)) | {"style": {"bold": True}}
        case Code() | CommandText():
            return _text(text) | {"style": {"code": True}}
        case Link():
            return {"type": "link", "url": span.url, "text": span.text or span.url}
        case Time():
            return {"type": "date", "timestamp": span.at, "format": "{date_short} {time}", "fallback": text}
        case Mention() if user := account_on(NAME, span):
            return {"type": "user", "user_id": user}
        case _:
            return _text(isolated(text))


def _text(text: str) -> Json:
    return {"type": "text", "text": text}


def _merged(elements: Sequence[Json]) -> list[Json]:
    """Slack refuses an empty text element."""
    merged: list[Json] = []
    for is_plain, run in groupby(elements, key=lambda element: element.keys() == {"type", "text"}):
        if is_plain:
            merged.append(_text("".join(element["text"] for element in run)))
        else:
            merged.extend(run)
    return [element for element in merged if element.get("text") != ""]


def _actions(buttons: Sequence[Button]) -> Json:
    elements = [
        {
            "type": "button",
            "action_id": f"command-{index}",
            "text": {"type": "plain_text", "text": shortened(button.label, _LONGEST_LABEL), "emoji": False},
            "value": button.command,
        }
        for index, button in enumerate(buttons)
    ]
    return {"type": "actions", "elements": elements}


def _fallback(blocks: Sequence[Block]) -> str:
    return "\n".join(
        "".join(map(_fallback_span, block.spans)) if isinstance(block, Line) else _escaped(plain_text([block]))
        for block in blocks
    )


def _fallback_span(span: Span) -> str:
    if isinstance(span, Mention) and (user := account_on(NAME, span)):
        return f"<@{user}>"
    return _escaped(plain_span(span, TRIGGER))


def _escaped(text: str) -> str:
    return html.escape(text, quote=False)


def _clipped(text: str) -> str:
    """Cut short if need be, and never inside an entity or a mention."""
    return re.sub(r"(&[a-z]*|<[^>]*)…\Z", "…", clipped(text, _LONGEST_TEXT))
