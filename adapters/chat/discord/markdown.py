"""Blocks in Discord's Markdown, with everything that is text kept as text."""

import re
from collections.abc import Iterable, Sequence

from adapters.chat.discord.settings import NAME
from adapters.chat.discord.slash_command import spelling
from adapters.chat.text import account_on, contained, contained_cells, spans_in
from engine.text.messages import (
    Bars,
    Block,
    Code,
    CommandText,
    Line,
    Link,
    Mention,
    Span,
    Strong,
    Table,
    Time,
    UserText,
)
from engine.text.plain import bar_rows, table_rows
from engine.text.words import tidy

# A colon can start a link or an emoji, and Discord links its own invitations without a scheme.
_MARKUP = re.compile(r"[\\*_~|`\[\]<@]|:(?!\s)|\.(?=gg/|com/)", re.IGNORECASE)
_LINE_MARKUP = re.compile(r"^( *)(?=[>#+-])|^( *[0-9]+)(?=\.)", re.MULTILINE)
_BACKTICK_RUN = re.compile("`(?=`)")


def markdown(blocks: Iterable[Block]) -> str:
    return "\n".join(map(_block, blocks))


def notified(blocks: Iterable[Block]) -> list[str]:
    accounts = (account_on(NAME, span) for span in spans_in(blocks) if isinstance(span, Mention))
    return list(dict.fromkeys(filter(None, accounts)))


def fenced(rows: Sequence[str]) -> str:
    """Backslashes do nothing in a fence, so a zero-width space keeps backticks from closing it."""
    return "```\n" + _BACKTICK_RUN.sub("`\u200b", "\n".join(rows)) + "\n```"


def _block(block: Block) -> str:
    match block:
        case Line(spans):
            return _escaped_starts("".join(map(_span, spans)))
        case Bars(title):
            return f"{_strong(title)}\n{fenced(bar_rows(block))}"
        case Table():
            return fenced(table_rows(contained_cells(block)))


def _span(span: Span) -> str:
    match span:
        case str():
            return _escaped(span)
        case UserText(text):
            return _escaped(contained(text))
        case Strong(text):
            return _strong(text)
        case Code(text):
            return _code(tidy(text))
        case CommandText(text):
            return _code(spelling(tidy(text)))
        case Link(text, url):
            return f"[{_escaped(tidy(text))}](<{url}>)"
        case Mention(name):
            return f"<@{account}>" if (account := account_on(NAME, span)) else _escaped(contained(name))
        case Time(at):
            return f"<t:{at}:f> (<t:{at}:R>)"


def _strong(text: str) -> str:
    inside = _escaped_starts(_escaped(contained(text)))
    return inside and f"**{inside}**"


def _code(text: str) -> str:
    """Nothing can escape a backtick inside code, so text that has one is shown without the styling."""
    return _escaped(text) if "`" in text or not text else f"`{text}`"


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def _escaped_starts(text: str) -> str:
    """Headings, quotes and lists are markup only at the start of a line."""
    return _LINE_MARKUP.sub(r"\g<0>\\", text)
