"""Laying a message out as the bodies of posts that the forum will accept."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from adapters.chat.discourse.escaping import backticks_around, inline
from adapters.chat.splitting import split
from engine.text.messages import Bars, Block, File, Line, Strong, Table, UserText, line
from engine.text.plain import bar_rows

SHORTEST_POST = 20
LONGEST_POST = 32_000

_LONGEST_BODY = LONGEST_POST - 500
"""Leaves room for an attachment's link and the post's mark."""
_LONGEST_LISTING = _LONGEST_BODY // 3
"""A listing of nothing but backticks needs two fences as long as itself."""

_PADDING = inline(line("For the commands, post `help` with a few words on the next line.").spans)
_UNCOUNTED = re.compile(r"<!--.*?-->|:[\w+-]+:|[\s.,-]")
"""What Discourse drops or collapses before it measures a post."""


def bodies(blocks: Sequence[Block], file: File | None = None, uploaded_to: str | None = None) -> list[str]:
    """A file is attached to the last post if it was uploaded, and otherwise follows as code."""
    written = cache(_block)

    def body(run: Sequence[Block]) -> str:
        return re.sub(r"\n{3,}", "\n\n", "\n".join(map(written, run))).strip()

    posts = [body(run) for run in split(blocks, lambda run: len(body(run)) <= _LONGEST_BODY)]
    if file and uploaded_to:
        posts[-1] += f"\n\n[{re.sub(r'[^A-Za-z0-9.-]+', '-', file.name)}|attachment]({uploaded_to})"
    elif file:
        posts += [f"{inline([UserText(file.name)])}\n{_fenced(listing)}" for listing in _listings(file.text)]
    return [post if _is_substantial(post) else f"{post}\n\n{_PADDING}".strip() for post in posts]


def _is_substantial(body: str) -> bool:
    """Whether it passes the forum's checks on length, variety and shouting."""
    counted = _UNCOUNTED.sub("", body)
    return len(counted) >= SHORTEST_POST and len(set(counted)) >= 7 and counted != counted.upper()


def _block(block: Block) -> str:
    match block:
        case Line(spans):
            return inline(spans)
        case Bars(title, gauges):
            heading = f"\n{inline([Strong(title)])}\n"
            return heading + _fenced("\n".join(bar_rows(block))) + "\n" if gauges else heading
        case Table(header, rows):
            return "\n".join(["", _row(header), "|" + " --- |" * len(header), *map(_row, rows), ""])


def _row(cells: Iterable[str]) -> str:
    return "| " + " | ".join(inline([UserText(cell)]).replace("|", r"\|") for cell in cells) + " |"


def _fenced(text: str) -> str:
    fence = backticks_around(text, fewest=3)
    return f"{fence}text\n{text}\n{fence}"


def _listings(text: str) -> Iterator[str]:
    """Cut at the ends of lines where there are any."""
    rest = text.removeprefix("\ufeff").replace("\r\n", "\n").encode(errors="replace").decode()
    while rest:
        end = len(rest) if len(rest) <= _LONGEST_LISTING else rest.rfind("\n", 0, _LONGEST_LISTING) + 1
        end = end or _LONGEST_LISTING
        yield rest[:end].removesuffix("\n")
        rest = rest[end:]
