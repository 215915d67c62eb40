"""What every platform's rendering does to text: measuring it, cutting it short, and keeping it in its place."""

import unicodedata
from collections.abc import Iterable, Iterator

from engine.text.messages import Block, Line, Mention, Span, Table
from engine.text.words import tidy

WORD_JOINER = "\u2060"
"""It is unseen, and keeps a chat from finding a link or a mention in text."""


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", "replace")) // 2


def clipped(text: str, longest: int) -> str:
    """At most `longest` UTF-16 units, ending in an ellipsis if anything was cut."""
    if utf16_length(text) <= longest:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * (longest - 1)].decode("utf-16-le", "ignore") + "…"


def isolated(text: str) -> str:
    """Fenced off if it runs from right to left, so that it cannot reorder the numbers beside it."""
    if text.isascii() or not any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text):
        return text
    return f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"


def contained(text: str) -> str:
    """User text on one line, and isolated."""
    return isolated(tidy(text))


def contained_cells(table: Table) -> Table:
    return Table(tuple(map(contained, table.header)), tuple(tuple(map(contained, row)) for row in table.rows))


def spans_in(blocks: Iterable[Block]) -> Iterator[Span]:
    return (span for block in blocks if isinstance(block, Line) for span in block.spans)


def account_on(platform: str, mention: Mention) -> str:
    """The id of the mentioned player's account there, if they have one."""
    return next((person.id for person in mention.people if person.platform == platform), "")
