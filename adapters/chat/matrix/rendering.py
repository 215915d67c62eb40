"""Messages as Matrix's plain text and HTML, in which nothing pings or links unless we mean it to."""

import html
import re
from collections.abc import Sequence
from urllib.parse import quote

import msgspec
from msgspec import Struct

from adapters.chat.matrix.api import Json
from adapters.chat.matrix.settings import NAME
from adapters.chat.splitting import split
from adapters.chat.text import WORD_JOINER, account_on, contained, contained_cells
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

TRIGGER = "!duel"
LARGEST_CONTENT = 40_000
"""Bytes. A whole event can have 65,536."""

_DETECTED = re.compile(r"\A!|@(?=room)|(?<=\S)[.:](?=[^\W\d]|//)")
"""Clients make links of addresses and ids in any text, and other bots obey a message that opens with `!`."""


class _Text(Struct, frozen=True):
    plain: str
    html: str
    pings: tuple[str, ...] = ()


def render(blocks: Sequence[Block], *, notifies: bool) -> list[Json]:
    """The content of each message that the blocks need."""

    def fits(run: Sequence[Block]) -> bool:
        return len(msgspec.json.encode(_content(run, notifies))) <= LARGEST_CONTENT

    contents = (_content(part, notifies) for part in split(blocks, fits))
    return [content for content in contents if tidy(content["body"])]


def _content(blocks: Sequence[Block], notifies: bool) -> Json:
    """A notice notifies nobody, even whom it mentions. Without `m.mentions`, any name in the text would ping."""
    rows = [_block(block) for block in blocks]
    pings = list(dict.fromkeys(user for row in rows for user in row.pings))
    return {
        "msgtype": "m.text" if pings or notifies else "m.notice",
        "body": "\n".join(row.plain for row in rows),
        "format": "org.matrix.custom.html",
        "formatted_body": "<br>".join(row.html for row in rows).replace("</pre><br>", "</pre>"),
        "m.mentions": {"user_ids": pings} if pings else {},
    }


def _block(block: Block) -> _Text:
    match block:
        case Line(spans):
            return _joined([_span(span) for span in spans])
        case Bars(title):
            rows = [(_Text("\n", "<br>"), _tagged(row.replace(" ", "\xa0"), "code")) for row in bar_rows(block)]
            return _joined([_typed(title), *(piece for row in rows for piece in row)])
        case Table():
            text = "\n".join(table_rows(contained_cells(block)))
            return _Text(text, f"<pre><code>{html.escape(text)}</code></pre>")


def _span(span: Span) -> _Text:
    match span:
        case str():
            return _tagged(span)
        case UserText(text):
            return _typed(text)
        case Strong(text):
            return _typed(text, "strong")
        case Code(text):
            return _tagged(text, "code")
        case CommandText():
            return _tagged(tidy(plain_span(span, TRIGGER)), "code")
        case Link(text, url):
            return _Text(plain_span(span), _anchor(url, text))
        case Mention():
            name, user = _typed(span.name), account_on(NAME, span)
            return (
                _Text(name.plain, _anchor(f"https://matrix.to/#/{quote(user, '@:')}", name.plain), (user,))
                if user
                else name
            )
        case Time():
            return _tagged(plain_span(span))


def _typed(text: str, tag: str = "") -> _Text:
    return _tagged(_DETECTED.sub(rf"{WORD_JOINER}\g<0>{WORD_JOINER}", contained(text)), tag)


def _tagged(text: str, tag: str = "") -> _Text:
    return _Text(text, f"<{tag}>{html.escape(text)}</{tag}>" if tag else html.escape(text))


def _anchor(url: str, text: str) -> str:
    return f'<a href="{html.escape(url)}">{html.escape(text)}</a>'


def _joined(pieces: Sequence[_Text]) -> _Text:
    pings = tuple(user for piece in pieces for user in piece.pings)
    return _Text("".join(piece.plain for piece in pieces), "".join(piece.html for piece in pieces), pings)
