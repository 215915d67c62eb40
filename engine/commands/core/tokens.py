"""Cutting a message into the tokens of its command: words, options, quotations and mentions.

Only the first line has tokens, though a quotation that opens there can run on.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct

from engine.league.model.duels import DUEL_ID
from engine.text.words import squash

MENTION = "\ue000"
"""It stands for each mention in the text, so that nobody's name can be read as part of a command."""

TIME_UNIT = r"(?i:(?:week|day|hour|hr|minute|min|second|sec)s?|[wdhms])"
_TIME = rf"[0-9]+ ?{TIME_UNIT}(?: ?[0-9]+ ?{TIME_UNIT})*(?![\w'’])"
_DOUBLE = '"“”„«»'
_TOKEN = re.compile(
    rf"(?P<mention>{MENTION})"
    r"|(?P<starred>\*+[^\s*][^\n*]*\**)"
    r"|(?P<key>[^\W\d][\w.\-]{0,60})[^\S\n]*=[^\S\n]*"
    rf"|(?P<word>[^\s{MENTION}{_DOUBLE}]+|\S)"
    r"|\n"
)
_BARE_VALUE = re.compile(rf"{_TIME}(?=[.,;!]*(?:\s|$))|[^\s{MENTION}]*")
_SINGLE_QUOTED = re.compile(r"['‘]([^‘]*?)['’](?=[\s.,!?;]|$)")
_QUOTE_MARK = re.compile(f"[{_DOUBLE}]")
_PUNCTUATION = ".,;:!?-–—…*_~`()»"


class Token(Struct, frozen=True):
    kind: Literal["word", "option", "quote", "mention"]
    at: int
    end: int
    text: str
    """A word, an option's value, or what is between quotation marks. Role-play in asterisks keeps them."""
    key: str = ""


def tokens_of(text: str, start: int = 0) -> Iterator[Token]:
    while (found := _TOKEN.search(text, start)) and found[0] != "\n":
        at, start = found.span()
        if found["key"]:
            value, start = quotation(text, start) or _bare_value(text, start)
            yield Token("option", at, start, value, found["key"].lower())
        elif quoted := quotation(text, at):
            inside, start = quoted
            yield Token("quote", at, start, inside)
        else:
            yield Token("mention" if found["mention"] else "quote" if found["starred"] else "word", at, start, found[0])


def without_punctuation(tokens: Iterable[Token]) -> list[Token]:
    return [token for token in tokens if token.kind != "word" or token.text.strip(_PUNCTUATION)]


def says_where(token: Token) -> bool:
    """Whether it names a duel or a league."""
    return token.key == "league" or (token.kind == "word" and bool(DUEL_ID.fullmatch(squash(token.text))))


def unquoted(text: str) -> str:
    quoted = quotation(text, 0) if text else None
    return quoted[0].strip() if quoted and quoted[1] == len(text) else text


def quotation(text: str, at: int) -> tuple[str, int] | None:
    """The inside and the end of one that opens here. It can hold others, and if it is left open it runs to the end."""
    if single := _SINGLE_QUOTED.match(text, at):
        return single[1], single.end()
    if not _QUOTE_MARK.match(text, at) or text[at] == "»":
        return None
    marks = [mark.start() for mark in _QUOTE_MARK.finditer(text, at + 1)]
    depth = 1
    for mark, following in zip(marks, [*marks[1:], None], strict=False):
        depth += 1 if _opens(text, mark) else -1
        is_stray_next = following and "\n" not in text[mark:following] and not _opens(text, following)
        if depth <= 0 and not (is_stray_next and following != mark + 1):
            return text[at + 1 : mark], mark + 1
    end = marks[-1] if marks and not text[marks[-1] + 1 :].strip() else len(text)
    return text[at + 1 : end], min(end + 1, len(text))


def _opens(text: str, mark: int) -> bool:
    """Straight marks, and the curly ones that languages use either way round, are told apart by their neighbours."""
    if text[mark] in "„«»":
        return text[mark] != "»"
    before, after = text[mark - 1], text[mark + 1 : mark + 2]
    return (before.isspace() or before in "([—–=:*") and bool(after.strip()) and after not in f",;!?){_DOUBLE}"


def _bare_value(text: str, at: int) -> tuple[str, int]:
    value = next(_BARE_VALUE.finditer(text, at))
    return value[0].rstrip(",;"), value.end()
