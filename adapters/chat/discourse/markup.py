"""Finding the command in a post's Markdown, among prose, quotations and code."""

import re
from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from adapters.chat.discourse.settings import NAME, USERNAME
from engine.text.people import Person

TRIGGER = "/duel"

_COVER = "\0"
_FENCE = re.compile(r"\s*+(?:[-+*]\s++|[0-9]++[.)]\s++)?(`{3,}+(?!.*`)|~{3,}+)")
_PARAGRAPH_BREAK = re.compile(r"(\n[ \t]*+(?=\n|>|\[/?(?:quote|code)\b))", re.IGNORECASE)
_BACKTICKS = re.compile(r"(?<![\\`])`+")
_ENCLOSURE = re.compile(
    r"\[(?P<square>/?(?:quote|code))(?=[]=\s])|<(?P<angle>/?(?:blockquote|aside|pre|code))(?=[>\s])|<!--|-->",
    re.IGNORECASE,
)
_INDENTED = re.compile(r" {4}| {0,3}\t")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~]|$)")
_MENTION = re.compile(rf"(?<![\w@/])@({USERNAME})(?![^\W_])")


class TypedCommand(Struct, frozen=True):
    parts: tuple[str | Person, ...]
    is_bare: bool
    """Whether it had no trigger, and so is a command only in a PM with the referee."""


def find_command(raw: str, referee: str) -> TypedCommand | None:
    """The author's first line that starts with a trigger, or failing that, their first line."""
    triggers = re.compile(rf"(?:(?:{TRIGGER}|@{re.escape(referee)})(?![.-]?\w)[\s,:.]*)+", re.IGNORECASE)
    lines = list(_own_lines(raw))
    for text in lines:
        if trigger := triggers.match(text):
            return TypedCommand(_parts(text[trigger.end() :]), is_bare=False)
    return TypedCommand(_parts(lines[0]), is_bare=True) if lines else None


def _parts(text: str) -> tuple[str | Person, ...]:
    parts: list[str | Person] = []
    position = 0
    for mention in _MENTION.finditer(_cover_code_spans(text)):
        parts += [text[position : mention.start()], Person(NAME, handle=mention[1].lower())]
        position = mention.end()
    return tuple(part for part in [*parts, text[position:]] if part != "")


def _own_lines(raw: str) -> Iterator[str]:
    """The lines that start outside every quotation and piece of code, without Markdown's backslashes."""
    lines = list(_without_fences(re.split(r"\r\n?|\n", raw)))
    paragraphs = _PARAGRAPH_BREAK.split("\n".join(lines))
    covered = _cover_enclosures("".join(map(_cover_code_spans, paragraphs)))
    is_quoted = False
    for text, showing in zip(lines, covered.split("\n"), strict=True):
        start = showing.lstrip()[:1]
        is_quoted = start == ">" or (is_quoted and bool(start))  # a `>` quotes the rest of its paragraph
        if start not in ("", _COVER) and not is_quoted and not _INDENTED.match(text):
            yield _ESCAPE.sub(r"\1", text).strip()


def _without_fences(lines: list[str]) -> Iterator[str]:
    fence = ""
    for text in lines:
        if fence:
            if text.strip().startswith(fence) and not text.strip().strip(fence[0]):
                fence = ""
            yield ""
        elif opening := _FENCE.match(text):
            fence = opening[1]
            yield ""
        else:
            yield text


def _cover_code_spans(paragraph: str) -> str:
    """A span runs from some backticks to the next run of as many."""
    runs = list(_BACKTICKS.finditer(paragraph))
    remaining = Counter(run[0] for run in runs)
    spans = []
    opening = None
    for run in runs:
        remaining[run[0]] -= 1
        if opening is None:
            opening = run if remaining[run[0]] else None
        elif run[0] == opening[0]:
            spans.append((opening.start(), run.end()))
            opening = None
    return _cover(paragraph, spans)


def _cover_enclosures(text: str) -> str:
    """Quotations, code and comments in BBCode or HTML. They nest, and one left open runs to the end."""
    spans = []
    outermost, depth, start = "", 0, 0
    for mark in _ENCLOSURE.finditer(text):
        tag = (mark["square"] or mark["angle"] or ("comment" if mark[0] == "<!--" else "/comment")).lower()
        if not depth and not tag.startswith("/"):
            outermost, depth, start = tag, 1, mark.start()
        elif depth and tag.lstrip("/") == outermost:
            depth += 1 if tag == outermost else -1
            if not depth:
                spans.append((start, mark.end()))
    return _cover(text, [*spans, (start, len(text))] if depth else spans)


def _cover(text: str, spans: list[tuple[int, int]]) -> str:
    """Blot out stretches of text, leaving every other character and every line break where it was."""
    pieces = []
    position = 0
    for start, end in spans:
        pieces += [text[position:start], re.sub(".", _COVER, text[start:end])]
        position = end
    return "".join(pieces) + text[position:]
