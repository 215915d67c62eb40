"""Finding the command in a post's Markdown, among prose, quotations and code."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from adapters.chat.attachments import CodeBlock, code_block, with_block
from adapters.chat.discourse.records import named
from adapters.chat.discourse.settings import is_username
from adapters.chat.emphasis import command_in, opens_with
from adapters.chat.mentions import NAME_ENDS, Parts, handles_in, with_people
from engine.ports.chat import Attachment, takes_a_file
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
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~]|$)", re.MULTILINE)
_QUOTED_LINE = re.compile(r"^ {0,3}>.*", re.MULTILINE)
_UPLOAD = re.compile(
    r"\[([^\[\]|\n]{1,255})\|attachment\]\(upload://([A-Za-z0-9]+(?:\.[\w-]+)*)\)(?: \([^()\n]{1,20}\))?"
)
_CODE_TAGS = ("code", "pre")
_TAG_END = re.compile(r"(?:\s*+[]>])?")


class TypedCommand(Struct, frozen=True):
    parts: Parts
    attachments: tuple[Attachment, ...]
    preamble: str
    is_bare: bool
    """Whether it had no trigger, and so is a command only in a PM with the referee."""


class _Enclosure(Struct, frozen=True):
    tag: str
    start: int
    end: int


def find_command(raw: str, referee: str) -> TypedCommand | None:
    """From the author's first line that starts with a trigger, or failing that, their first line."""
    triggers = re.compile(rf"(?:(?:{TRIGGER}|@{re.escape(referee)}){NAME_ENDS}(?:[^\S\n]|[,:.])*)+", re.IGNORECASE)
    text = re.sub(r"\r\n?", "\n", raw)
    lines = dict(_own_lines(text))
    if not lines:
        return None
    triggered = next((start for start, line in lines.items() if opens_with(triggers, line)), None)
    start = min(lines) if triggered is None else triggered
    before = _own_words(text[:start])

    def read(kept: str) -> Parts:
        command = command_in(before + _own_words(kept[start:]), triggers, len(before))
        return _parts(_UPLOAD.sub("", command).rstrip() if takes_a_file((command,)) else command, referee)

    block = _own_block(text, start)
    typed = with_block(text, block, read)
    attachments = (*_uploads(block.cut_from(text) if block else text), *typed.attachments)
    return TypedCommand(typed.parts, attachments, before.strip(), is_bare=triggered is None)


def _own_block(text: str, start: int) -> CodeBlock | None:
    """The first from `start` on that opens outside every quotation."""
    quotations = [(each.start, each.end) for each in _enclosures(_cover_code(text)) if each.tag not in _CODE_TAGS]
    block = code_block(_without_quoted_lines(_cover(text, quotations)), start)
    return code_block(text, block.start) if block else None


def _uploads(text: str) -> list[Attachment]:
    links = _UPLOAD.finditer(_without_quoted_lines(_showing(text)))
    return [Attachment(_ESCAPE.sub(r"\1", link[1]), ref=link[2]) for link in links]


def _without_quoted_lines(text: str) -> str:
    return _cover(text, [line.span() for line in _QUOTED_LINE.finditer(text)])


def _parts(text: str, referee: str) -> Parts:
    def person(typed: str) -> Person | None:
        handle = unicodedata.normalize("NFC", typed).lower()  # as Discourse stores it
        return named(handle, referee) if is_username(handle) else None

    return with_people(text, handles_in(_showing(text), person))


def _own_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line that starts outside every quotation and piece of code, without backslashes, and where it starts."""
    position, is_quoted = 0, False
    for line, showing in zip(text.split("\n"), _showing(text).split("\n"), strict=True):
        start = showing.lstrip()[:1]
        is_quoted = start == ">" or (is_quoted and bool(start))  # a `>` quotes the rest of its paragraph
        if start not in ("", _COVER) and not is_quoted and not _INDENTED.match(line):
            yield position, _ESCAPE.sub(r"\1", line)
        position += len(line) + 1


def _own_words(text: str) -> str:
    """Without quoted posts and hidden comments, and without Markdown's backslashes outside code."""
    cuts = [(escape.start(), escape.start() + 1, "") for escape in _ESCAPE.finditer(_showing(text))]
    cuts += [_cut(text, enclosure) for enclosure in _enclosures(_cover_code(text)) if enclosure.tag not in _CODE_TAGS]
    pieces = []
    position = 0
    for start, end, left in sorted(cuts):
        pieces += [text[position:start], left]
        position = end
    return "".join(pieces) + text[position:]


def _cut(text: str, enclosure: _Enclosure) -> tuple[int, int, str]:
    """What to take out and what to leave, so that no lines are joined and no empty one is made."""
    start, end = enclosure.start, next(_TAG_END.finditer(text, enclosure.end)).end()
    if text[start - 1 : start] in ("", "\n"):
        return start, end + text.startswith("\n", end), ""
    return start, end, "\n" if "\n" in text[start:end] else ""


def _showing(text: str) -> str:
    """The text with its code and enclosures blotted out."""
    covered = _cover_code(text)
    return _cover(covered, [(enclosure.start, enclosure.end) for enclosure in _enclosures(covered)])


def _cover_code(text: str) -> str:
    paragraphs = _PARAGRAPH_BREAK.split("\n".join(_blank_fences(text.split("\n"))))
    return "".join(map(_cover_code_spans, paragraphs))


def _blank_fences(lines: list[str]) -> Iterator[str]:
    fence = ""
    for text in lines:
        if fence:
            if text.strip().startswith(fence) and not text.strip().strip(fence[0]):
                fence = ""
            yield " " * len(text)
        elif opening := _FENCE.match(text):
            fence = opening[1]
            yield " " * len(text)
        else:
            yield text


def _cover_code_spans(paragraph: str) -> str:
    """A span runs from some backticks to the next run of as many."""
    if "`" not in paragraph:
        return paragraph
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


def _enclosures(text: str) -> Iterator[_Enclosure]:
    """Quotations, code and comments in BBCode or HTML. They nest, and one left open runs to the end."""
    outermost, depth, start = "", 0, 0
    for mark in _ENCLOSURE.finditer(text):
        tag = (mark["square"] or mark["angle"] or ("comment" if mark[0] == "<!--" else "/comment")).lower()
        if not depth and not tag.startswith("/"):
            outermost, depth, start = tag, 1, mark.start()
        elif depth and tag.lstrip("/") == outermost:
            depth += 1 if tag == outermost else -1
            if not depth:
                yield _Enclosure(outermost, start, mark.end())
    if depth:
        yield _Enclosure(outermost, start, len(text))


def _cover(text: str, spans: list[tuple[int, int]]) -> str:
    """Blot out stretches of text, leaving every other character and every line break where it was."""
    pieces = []
    position = 0
    for start, end in spans:
        pieces += [text[position:start], re.sub(".", _COVER, text[start:end])]
        position = end
    return "".join(pieces) + text[position:]
