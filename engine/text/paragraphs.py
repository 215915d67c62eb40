"""User text that runs over several lines, laid out so that none of them can pass for the referee's own."""

from collections.abc import Iterable
from itertools import groupby

from engine.text.messages import Block, Line, Span, UserText

CONTINUED = "│ "
"""It starts each line that carries on what a user wrote."""
MOST_LINES = 100
"""Any more are run together, so that a text of single letters cannot fill a channel."""


def unfolded(blocks: Iterable[Block]) -> list[Block]:
    """The same blocks, with a `Line` for each line of their user text."""
    return [row for block in blocks for row in (_rows(block) if isinstance(block, Line) else [block])]


def _rows(line: Line) -> list[Line]:
    rows: list[list[Span]] = [[]]
    for span in line.spans:
        if isinstance(span, UserText) and (typed := _lines(span.text)):
            rows[-1].append(UserText(typed[0]))
            rows += [[CONTINUED, UserText(text)] if text else [CONTINUED.strip()] for text in typed[1:]]
        else:
            rows[-1].append(span)
    return [Line(tuple(row), line.repeats_buttons) for row in rows]


def _lines(text: str) -> list[str]:
    """With one empty line between paragraphs, and none at either end."""
    if text.splitlines() == [text]:
        return [text]
    runs = groupby(map(str.strip, text.strip().splitlines()), key=bool)
    lines = [line for has_text, run in runs for line in (run if has_text else [""])] or [""]
    return [*lines[: MOST_LINES - 1], " ".join(filter(None, lines[MOST_LINES - 1 :]))][: len(lines)]
