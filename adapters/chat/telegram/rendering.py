"""Messages as Telegram's HTML, in which nothing pings or links unless we mean it to."""

import html
import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from adapters.chat.splitting import split
from adapters.chat.telegram.settings import NAME, USERNAME
from adapters.chat.text import WORD_JOINER, contained, contained_cells, utf16_length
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
from engine.text.plain import bar_rows, plain_span, table_rows
from engine.text.words import tidy

LONGEST_TEXT = 4096
MOST_ENTITIES = 100
"""Telegram ignores any more, which would lose pings and leave the text of a command live."""

_DETECTED = re.compile(r"[@/#$.](?=\w)")
"""Telegram finds mentions, commands, tags and addresses in plain text, and has no switch for that."""


class _Run(Struct, frozen=True):
    """A stretch of text in one style."""

    text: str
    tag: str = ""
    attributes: str = ""
    is_verbatim: bool = False


def render(blocks: Sequence[Block]) -> list[str]:
    """The HTML of each message that the blocks need. Telegram refuses a blank one."""
    parts = (_runs(part) for part in split(blocks, _fits))
    return ["".join(map(_html, runs)) for runs in parts if any(tidy(run.text) for run in runs)]


def _fits(blocks: Sequence[Block]) -> bool:
    runs = _runs(blocks)
    entities = sum(bool(run.tag or run.is_verbatim) for run in runs)
    return entities <= MOST_ENTITIES and sum(utf16_length(run.text) for run in runs) <= LONGEST_TEXT


def _html(run: _Run) -> str:
    escaped = html.escape(run.text, quote=False)
    return f"<{run.tag}{run.attributes}>{escaped}</{run.tag}>" if run.tag else escaped


def _runs(blocks: Sequence[Block]) -> list[_Run]:
    runs = [run for block in blocks for run in (_Run("\n"), *_block(block)) if run.text][1:]
    return [_defused(run, following) for run, following in zip(runs, [*runs[1:], _Run(" ")], strict=False)]


def _defused(run: _Run, following: _Run) -> _Run:
    """Breaks up whatever Telegram would detect, even where the following run would complete it."""
    if run.is_verbatim:
        return run
    text = _DETECTED.sub(rf"\g<0>{WORD_JOINER}", run.text + following.text[0])[:-1]
    return _Run(text, run.tag, run.attributes)


def _block(block: Block) -> Iterator[_Run]:
    match block:
        case Line(spans):
            yield from map(_span, spans)
        case Bars(title):
            yield _Run(contained(title) + "\n")
            yield _fixed_width("\n".join(bar_rows(block)))
        case Table():
            yield _fixed_width("\n".join(table_rows(contained_cells(block))), "pre")


def _span(span: Span) -> _Run:
    match span:
        case str():
            return _Run(span)
        case UserText(text):
            return _Run(contained(text))
        case Strong(text):
            return _Run(contained(text), "b")
        case Code(text):
            return _fixed_width(text)
        case CommandText():
            return _fixed_width(tidy(plain_span(span)))  # a tap copies all of it, where a live one would send `/duel`
        case Link(text, url):
            return _Run(text, "a", f' href="{html.escape(url)}"')
        case Mention():
            return _mention(span)
        case Time(at):
            return _Run(plain_span(span), "tg-time", f' unix="{at}" format="wDt"')


def _fixed_width(text: str, tag: str = "code") -> _Run:
    """Telegram detects nothing in it, so it can be copied exactly."""
    return _Run(text, tag, is_verbatim=True)


def _mention(mention: Mention) -> _Run:
    name = contained(mention.name)
    for person in mention.people:
        if person.platform == NAME and person.id.isdecimal():
            return _Run(name or person.id, "a", f' href="tg://user?id={person.id}"')
        if person.platform == NAME and re.fullmatch(USERNAME, person.handle):
            return _Run(f"@{person.handle}", is_verbatim=True)
    return _Run(name)
