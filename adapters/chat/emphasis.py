"""Taking bold, italics and headings off a command, and leaving them on its role-play.

Strikethrough is left on, since whoever strikes a command out does not mean it.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from adapters.chat.mentions import marks_as_letters

_TAG_NAME = r"(?:[biu]|strong|em|ins|mark|big|small|h[1-6]|span|font|size|color|center)"
_TAG = rf"[\[<](?P<slash>/?)(?P<tag>{_TAG_NAME})(?:[= ][^\[\]<>\n\0]{{0,80}})?[\]>]"
_OPENING_TAG = rf"[\[<]{_TAG_NAME}(?:[= ][^\[\]<>\n\0]{{0,80}})?[\]>]"

_MARK = re.compile(rf"(?P<run>\*+|_+)|{_TAG}|\n[^\S\n]*+(?=\n)", re.IGNORECASE)
_OPENING = re.compile(rf"[^\S\n]*+(?P<heading>#{{1,6}} ++)?(?:[*_]++(?!\s)|{_OPENING_TAG} *+)*+", re.IGNORECASE)
_HEADING_END = re.compile(r"\A([^\n]*?) #+ *(?=\n|\Z)")
_LINE_END = re.compile(r"[^\S\n]*+(?:\n|\Z)")
_BOLD = re.compile(r"\*\*|__|#+ |[\[<](?:b|strong|h[1-6])[\]>]", re.IGNORECASE)
_MENTION_OR_PROSE = re.compile(
    r"(?<!\S)(?P<marks>\*++|_++)(?P<mention><@[^<>\s]+>|\0|@[^\s*]+?)(?P=marks)(?!\S)|[*\n\"“”„«‘`].*", re.DOTALL
)


def opens_with(trigger: re.Pattern[str], line: str) -> bool:
    return bool(trigger.match(marks_as_letters(unwrapped(line))))


def command_in(text: str, trigger: re.Pattern[str], start: int = 0) -> str:
    """All that follows the trigger of the line at `start`, if it has one, with the command in plain text."""
    rest = _after(trigger, unwrapped(text, start))
    if rest is None:
        return plain_command(text[start:])
    # A second trigger can have marks of its own, as in `**@referee** **/duel status**`.
    return plain_command(_after(trigger, unwrapped(rest)) or rest)


def unwrapped(text: str, start: int = 0) -> str:
    """The text from the first word of the line at `start`, without the marks that are open around that word."""
    opening = next(_OPENING.finditer(text, start))
    first = opening.end()
    pieces, position = [], first
    for opened, closing, end in _pairs(text):
        if opened < first <= closing:
            pieces.append(text[position:closing])
            position = end
    plain = "".join(pieces) + text[position:]
    return _HEADING_END.sub(r"\1", plain) if opening["heading"] else plain


def plain_command(text: str) -> str:
    """Without the marks around a command in bold, or around a mention. Any others open role-play, and stay."""
    text = re.sub(r"\A[^\S\n]+", "", text).rstrip()
    if _BOLD.search(next(_OPENING.finditer(text))[0]):
        text = unwrapped(text)
    return _MENTION_OR_PROSE.sub(lambda found: found["mention"] or found[0], text)


def _after(trigger: re.Pattern[str], text: str) -> str | None:
    found = trigger.match(marks_as_letters(text))
    return text[found.end() :] if found else None


def _pairs(text: str) -> Iterator[tuple[int, int, int]]:
    """Where each mark opens, and where its partner starts and ends. Each asterisk or underscore is one mark."""
    unclosed: defaultdict[str, list[int]] = defaultdict(list)
    for mark in _MARK.finditer(text):
        start, end = mark.span()
        if mark["run"]:
            yield from _paired_run(text, start, end, unclosed[text[start]])
        elif not mark["tag"]:  # a paragraph has ended, which only tags outlast
            unclosed["*"], unclosed["_"] = [], []
        elif not mark["slash"]:
            unclosed[mark["tag"].lower()].append(start)
        elif opened := unclosed[mark["tag"].lower()]:
            yield opened.pop(), start, end


def _paired_run(text: str, start: int, end: int, unclosed: list[int]) -> Iterator[tuple[int, int, int]]:
    before, after = text[start - 1 : start].strip(), text[end : end + 1].strip()
    can_close = not after.isalnum() and after not in ("/", "@") and (before or _LINE_END.match(text, end))
    can_open = after and not before.isalnum() and before != "@"
    for position in range(start, end):
        if can_close and unclosed and unclosed[-1] < start:
            yield unclosed.pop(), position, position + 1
        elif can_open:
            unclosed.append(position)
