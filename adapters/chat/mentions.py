"""Reading a username whole, in any script, and putting people in the place of their mentions."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator

from engine.text.people import Person

Parts = tuple[str | Person, ...]
Mentioned = tuple[int, int, Person]
"""Where a mention starts and ends, and whom it names."""

BOT_NAMES = ("duelbot", "referee")
"""What the bot is called where it has no account."""
NAME_ENDS = r"(?![.-]?\w)"

_HANDLE = re.compile(r"(?<![\w@/])@(\w++(?:[.-]\w++)*+)")
_LETTER = "ø"
_AFTER_A_LETTER = re.compile(r"(?<=\w)[^\w\s\x00-\x7f]+")
_JOINER = re.compile(r"(?<=\w)[\u200c\u200d](?=\w)")


def marks_as_letters(text: str) -> str:
    """Text of the same length for patterns to search, since to `re` an accent or a vowel sign ends a word."""
    return _JOINER.sub(_LETTER, _AFTER_A_LETTER.sub(_leading_marks_as_letters, text))


def handles_in(text: str, person_for: Callable[[str], Person | None]) -> Iterator[Mentioned]:
    """Each whole `@handle` for which there is a person."""
    for found in _HANDLE.finditer(marks_as_letters(text)):
        if person := person_for(text[found.start(1) : found.end()]):
            yield found.start(), found.end(), person


def with_people(text: str, mentions: Iterable[Mentioned]) -> Parts:
    """Of mentions that overlap, the one that starts first counts, and then the one that is given first."""
    parts: list[str | Person] = []
    position = 0
    for start, end, person in sorted(mentions, key=lambda mention: mention[0]):
        if start >= position:
            parts += [text[position:start], person]
            position = end
    return tuple(part for part in [*parts, text[position:]] if part != "")


def _leading_marks_as_letters(symbols: re.Match[str]) -> str:
    run = symbols[0]
    marks = next((index for index, symbol in enumerate(run) if unicodedata.category(symbol)[0] != "M"), len(run))
    return _LETTER * marks + run[marks:]
