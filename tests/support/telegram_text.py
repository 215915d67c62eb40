"""How Telegram reads a message's HTML, and what it then finds in the plain text by itself."""

import html
import re
from dataclasses import dataclass

_TOKEN = re.compile(
    r'<(?P<opens>[a-z-]+)(?P<attributes>(?: [a-z]+="[^"<>]*")*)>|</(?P<closes>[a-z-]+)>'
    r"|(?P<text>[^<>&]+|&(?:lt|gt|amp|quot|#[0-9]+|#x[0-9a-f]+);)|."
)
_TAGS = {
    "a": "text_link",
    "b": "bold",
    "code": "code",
    "i": "italic",
    "pre": "pre",
    "s": "strikethrough",
    "tg-time": "date_time",
    "u": "underline",
}
_DETECTED = re.compile(
    r"(?P<url>\b(?:https?|tg)://\w\S*|[\w-]+(?:\.[\w-]+)*\.[^\W\d_]{2,})"
    r"|(?P<bot_command>(?<![\w/<>])/[A-Za-z0-9_]+(?:@[A-Za-z0-9_]+)?)"
    r"|(?P<mention>(?<!\w)@[A-Za-z0-9_]{4,32}(?!\w))"
    r"|(?P<hashtag>(?<!\w)#\w*[^\W\d]\w*)"
    r"|(?P<cashtag>(?<!\w)\$[A-Z]{1,8}(?!\w))"
)


@dataclass
class Marked:
    """A stretch of text, by Python's indexes."""

    type: str
    start: int
    end: int
    url: str = ""


def units(text):
    return len(text.encode("utf-16-le")) // 2


def visible(text):
    return re.sub("[\u2060\u2068\u2069]", "", text)


def read_html(source):
    """The plain text and its marked stretches. It raises `ValueError` for what Telegram cannot parse."""
    text, marks, unclosed = "", [], []
    for token in _TOKEN.finditer(source):
        if token["text"]:
            text += html.unescape(token["text"])
        elif token["opens"] in _TAGS:
            attributes = dict(re.findall(r'([a-z]+)="([^"]*)"', token["attributes"]))
            if token["opens"] == "tg-time" and not _is_time(attributes):
                raise ValueError("invalid date")
            unclosed.append((token["opens"], len(text), html.unescape(attributes.get("href", ""))))
        elif unclosed and token["closes"] == unclosed[-1][0]:
            tag, start, url = unclosed.pop()
            marks.append(Marked(_TAGS[tag], start, len(text), url))
        else:
            raise ValueError(f"unexpected {token[0]!r}")
    if unclosed:
        raise ValueError(f"can't find end tag corresponding to start tag {unclosed[-1][0]!r}")
    return text, marks


def detect(text, marks=()):
    """The mentions, commands, tags and addresses in a text. Detection yields to code."""
    code = [mark for mark in marks if mark.type in ("code", "pre")]
    return [
        Marked(found.lastgroup, *found.span())
        for found in _DETECTED.finditer(text)
        if not any(mark.start < found.end() and found.start() < mark.end for mark in code)
    ]


def _is_time(attributes):
    return attributes.get("unix", "").isdecimal() and re.fullmatch("r|w?[dD]?[tT]?", attributes.get("format", ""))
