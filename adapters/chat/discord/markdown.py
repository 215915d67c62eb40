"""Blocks in Discord's Markdown, with everything that is text kept as text."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from adapters.chat.discord.settings import NAME
from adapters.chat.discord.slash_command import spelling
from engine.messages import Bars, Block, Code, Command, Line, Link, Mention, Span, Strong, Table, Time, UserText, table
from engine.plain import bar_rows, table_rows
from engine.words import tidy

# A colon can start a link or an emoji, and Discord links its own invitations without a scheme.
_MARKUP = re.compile(r"[\\*_~|`\[\]<@]|:(?!\s)|\.(?=gg/|com/)", re.IGNORECASE)
_LINE_MARKUP = re.compile(r"^( *)(?=[>#+-])|^( *[0-9]+)(?=\.)", re.MULTILINE)
_BACKTICK_RUN = re.compile("`(?=`)")


def markdown(blocks: Iterable[Block]) -> str:
    return "\n".join(map(_block, blocks))


def notified(blocks: Iterable[Block]) -> list[str]:
    spans = (span for block in blocks if isinstance(block, Line) for span in block.spans)
    accounts = (_account(span) for span in spans if isinstance(span, Mention))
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
        case Table(header, rows):
            cells = table([_isolated(cell) for cell in header], ([_isolated(cell) for cell in row] for row in rows))
            return fenced(table_rows(cells))


def _span(span: Span) -> str:
    match span:
        case str():
            return _escaped(span)
        case UserText(text):
            return _escaped(_isolated(text))
        case Strong(text):
            return _strong(text)
        case Code(text):
            return _code(tidy(text))
        case Command(text):
            return _code(spelling(tidy(text)))
        case Link(text, url):
            return f"[{_escaped(tidy(text))}](<{url}>)"
        case Mention(name):
            return f"<@{account}>" if (account := _account(span)) else _escaped(_isolated(name))
        case Time(at):
            return f"<t:{at}:f> (<t:{at}:R>)"


def _account(mention: Mention) -> str | None:
    return next((person.id for person in mention.people if person.platform == NAME), None)


def _strong(text: str) -> str:
    inside = _escaped_starts(_escaped(_isolated(text)))
    return inside and f"**{inside}**"


def _code(text: str) -> str:
    """Nothing can escape a backtick inside code, so text that has one is shown without the styling."""
    return _escaped(text) if "`" in text or not text else f"`{text}`"


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def _escaped_starts(text: str) -> str:
    """Headings, quotes and lists are markup only at the start of a line."""
    return _LINE_MARKUP.sub(r"\g<0>\\", text)


def _isolated(text: str) -> str:
    """On one line, and fenced off if it runs right to left, so that it cannot reorder the numbers beside it."""
    shown = tidy(text)
    runs_backwards = not shown.isascii() and any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in shown)
    return f"\u2068{shown}\u2069" if runs_backwards else shown
