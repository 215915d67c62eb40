"""Writing one line of spans as Discourse Markdown in which all text stays text.

Discourse looks for mentions, links, emoji and dates after it has undone backslashes, so a backslash cannot
defuse them. It leaves code alone, so whatever could come alive is written as code, and the rest as it is.
"""

import html
import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from itertools import groupby
from typing import Literal

from adapters.chat.discourse.settings import NAME, is_username
from adapters.chat.discourse.typed import TRIGGER
from adapters.chat.text import contained, isolated
from engine.text.messages import Code, CommandText, Link, Mention, Span, Strong, Time, UserText
from engine.text.plain import plain_span
from engine.text.words import tidy

Kind = Literal["text", "code", "mention", "date", "html"]
Piece = tuple[Kind, str]

_LIVE = re.compile(
    r"""[`*_~\[\]<>\\|$^@]  # Markdown, BBCode, HTML, maths and mentions
    | [&\#]\S               # entities and hashtags
    | (?<![0-9]):\S | :[^\s0-9] | ;-?[()]  # emoji and URL schemes, but not a time of day
    | \.[^\W\d]{2} | //     # bare addresses
    """,
    re.VERBOSE,
)
_BLOCK_START = re.compile(r"^(?:[0-9]+(?=[.)](?: |$))|(?=[-+=#]))")


def inline(spans: Iterable[Span]) -> str:
    """The spans as one line, which starts no list, heading or rule."""
    return _BLOCK_START.sub(r"\g<0>\\", _written(spans).strip())


def backticks_around(text: str, fewest: int = 1) -> str:
    """A run of backticks longer than any in the text."""
    return "`" * max([fewest, *(len(run) + 1 for run in re.findall("`+", text))])


def _written(spans: Iterable[Span]) -> str:
    written = ""
    previous: Kind = "html"
    for kind, text in _merged(_defused(_merged(map(_piece, spans)))):
        markdown = _code(text) if kind == "code" else text
        written += _separator(previous, written, kind, markdown) + markdown
        previous = kind
    return written


def _piece(span: Span) -> Piece:
    match span:
        case str():
            return "text", " ".join(map(tidy, re.split(r"\s+", span)))
        case UserText(text):
            return "code" if _LIVE.search(tidy(text)) else "text", contained(text)
        case Code() | CommandText():
            return "code", tidy(plain_span(span, TRIGGER))
        case Strong(text):
            return "html", f"<strong>{isolated(_written([text]))}</strong>"  # stars fail beside punctuation
        case Link(text, url):
            return "html", f'<a href="{html.escape(url)}">{_written([text])}</a>'
        case Mention(name, people):
            handles = [one.handle for one in people if one.platform == NAME and is_username(one.handle)]
            return ("mention", f"@{handles[0]}") if handles else _piece(UserText(name))
        case Time(at):
            return "date", datetime.fromtimestamp(at, UTC).strftime('[date=%Y-%m-%d time=%H:%M:%S timezone="UTC"]')


def _merged(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Neighbouring texts could spell markup between them, and neighbouring code spans would run together."""
    for kind, run in groupby((piece for piece in pieces if piece[1]), key=lambda piece: piece[0]):
        if kind in ("text", "code"):
            yield kind, "".join(text for _, text in run)
        else:
            yield from run


def _defused(pieces: Iterable[Piece]) -> Iterator[Piece]:
    for kind, text in pieces:
        if kind == "text":
            yield from (("code" if _LIVE.search(word) else "text", word) for word in re.split("( )", text))
        else:
            yield kind, text


def _separator(previous: Kind, before: str, kind: Kind, after: str) -> str:
    """What keeps a mention from running into its neighbours, and a date from becoming a link."""
    if kind == "mention" and re.match(r"[^\s(“>]", before[-1:]):
        return " "
    if previous == "mention" and re.match(r"[.-]*[\w\[\u2068]", after):
        return " "
    return "\\" if previous == "date" and after[0] in "(:" else ""


def _code(text: str) -> str:
    ticks = backticks_around(text)
    return f"{ticks} {text} {ticks}" if "`" in text else f"{ticks}{text}{ticks}"
