"""Cutting a long message into parts that fit a platform, and sending each part once."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from engine.messages import Block, Code, Line, Table, UserText
from engine.ports.chat import Memo, Post

T = TypeVar("T")

Fits = Callable[[Sequence[Block]], bool]


def split(blocks: Sequence[Block], fits: Fits) -> list[list[Block]]:
    """As few runs of blocks as will each fit. `fits` renders a run and measures it as the platform would."""
    if fits(blocks):
        return [list(blocks)]
    parts: list[list[Block]] = [[]]
    for block in blocks:
        for piece in _pieces(block, fits):
            if parts[-1] and not fits([*parts[-1], piece]):
                parts.append([])
            parts[-1].append(piece)
    return parts


def unsent(post: Post, parts: Sequence[T], memo: Memo) -> Iterator[tuple[int, T]]:
    """Number the parts, skipping those that an earlier attempt sent. Asking for the next marks one as sent."""
    post_id, _, done = memo.get("progress", "").partition(" ")
    for index in range(int(done) if post_id == post.id else 0, len(parts)):
        yield index, parts[index]
        memo["progress"] = f"{post.id} {index + 1}"


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", "replace")) // 2


def _pieces(block: Block, fits: Fits) -> Iterator[Block]:
    halves = () if fits([block]) else _halves(block)
    if not halves:
        yield block
    for half in halves:
        yield from _pieces(half, fits)


def _halves(block: Block) -> tuple[Block, ...]:
    match block:
        case Table(header, rows) if len(rows) > 1:
            return Table(header, rows[: len(rows) // 2]), Table(header, rows[len(rows) // 2 :])
        case Line(spans) if len(spans) > 1:
            return Line(spans[: len(spans) // 2]), Line(spans[len(spans) // 2 :])
        case Line([str(text)]) if len(text) > 1:
            return tuple(Line((half,)) for half in _cut(text))
        case Line([UserText(text) | Code(text) as span]) if len(text) > 1:
            return tuple(Line((type(span)(half),)) for half in _cut(text))
    return ()


def _cut(text: str) -> tuple[str, str]:
    """Near the middle, at a space if there is one."""
    middle = len(text) // 2
    at = text.rfind(" ", middle // 2, middle) + 1 or middle
    return text[:at], text[at:]
