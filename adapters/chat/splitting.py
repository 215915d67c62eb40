"""Cutting a long message into parts that fit a platform, and sending each part once."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from engine.ports.chat import Memo, Post
from engine.text.messages import Bars, Block, Code, CommandText, Line, Link, Mention, Span, Strong, Table, UserText
from engine.text.paragraphs import CONTINUED, unfolded
from engine.text.plain import bar_rows

T = TypeVar("T")

_PROSE = 100
"""User text of more characters than this is no name, and is the best place to cut a line."""

Fits = Callable[[Sequence[Block]], bool]


def split(blocks: Sequence[Block], fits: Fits) -> list[list[Block]]:
    """As few runs of blocks as will each fit. `fits` renders a run and measures it as the platform would."""
    blocks = unfolded(blocks)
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


def _pieces(block: Block, fits: Fits) -> Iterator[Block]:
    smaller = () if fits([block]) else _smaller(block)
    if not smaller:
        yield block
    for piece in smaller:
        yield from _pieces(piece, fits)


def _smaller(block: Block) -> Sequence[Block]:
    """Blocks that say the same between them, each of them shorter."""
    match block:
        case Table(header, rows) if len(rows) > 1:
            return [Table(header, half) for half in _halves(rows)]
        case Table(header, [row]):
            return [Line((UserText(name), ": ", UserText(cell))) for name, cell in zip(header, row, strict=True)]
        case Table(header):
            return [Line((UserText(name),)) for name in header]
        case Bars(title):
            return [Line((Strong(title),)), *(Line((Code(row),)) for row in bar_rows(block))]
        case Line(spans) if halves := _cut_in_prose(spans):
            return halves
        case Line([span]):
            return [Line((half,)) for half in _span_halves(span)]
        case Line(spans) if spans:
            return [Line(half) for half in _halves(spans)]
    return ()


def _cut_in_prose(spans: Sequence[Span]) -> Sequence[Line]:
    texts = {at: span.text for at, span in enumerate(spans) if isinstance(span, UserText) and len(span.text) > _PROSE}
    if not texts:
        return ()
    at = max(texts, key=lambda at: len(texts[at]))
    start, rest = _cut(texts[at])
    return Line((*spans[:at], UserText(start))), Line((CONTINUED, UserText(rest), *spans[at + 1 :]))


def _span_halves(span: Span) -> Sequence[Span]:
    match span:
        case str() if len(span) > 1:
            return _cut(span)
        case UserText(text) | Strong(text) | Code(text) if len(text) > 1:
            return [type(span)(half) for half in _cut(text)]
        case CommandText(text) if len(text) > 1:  # only the start takes the platform's trigger
            start, rest = _cut(text)
            return CommandText(start), Code(rest)
        case Mention(name, people) if len(name) > 1:
            start, rest = _cut(name)
            return Mention(start, people), UserText(rest)
        case Link(text, url):
            return UserText(text), Code(url)
    return ()


def _halves(items: tuple[T, ...]) -> tuple[tuple[T, ...], tuple[T, ...]]:
    return items[: len(items) // 2], items[len(items) // 2 :]


def _cut(text: str) -> tuple[str, str]:
    """Near the middle, at a space if there is one."""
    middle = len(text) // 2
    at = text.rfind(" ", middle // 2, middle) + 1 or middle
    return text[:at], text[at:]
