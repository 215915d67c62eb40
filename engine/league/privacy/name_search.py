"""Finding names in what people have typed, however they were typeset."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from functools import lru_cache

from engine.text.spelling import fold, squash
from engine.text.words import LONGEST_NAME

SHORTEST_SOUGHT = 3
"""In bytes. A shorter name cannot be told from an ordinary word, so it goes only where it stands alone."""

_JOINS_A_SYLLABLE = re.compile("[\u1161-\u11ff\uff9e\uff9f]")


def holds_any(text: str, names: Collection[str]) -> bool:
    return occurs_in(text, names) or squash(text) in map(squash, names)


def occurs_in(text: str, names: Collection[str]) -> bool:
    return bool(_finder(*names).search(fold(text)))


def replaced(text: str, names: Collection[str], replacement: str) -> str:
    """The rest of the text stays exactly as it was typed."""
    if not occurs_in(text, names):
        return text
    letters = _letters(text)
    folded = [fold(letter) for letter in letters]
    origins = [index for index, letter in enumerate(folded) for _ in letter]
    for found in reversed(list(_finder(*names).finditer("".join(folded)))):
        letters[origins[found.start()] : origins[found.end() - 1] + 1] = [replacement]
    return "".join(letters)


def is_sought(name: str) -> bool:
    return len(fold(name).strip().encode()) >= SHORTEST_SOUGHT


def is_cut_short(name: str) -> bool:
    return len(name) == LONGEST_NAME and name.endswith("…")


def texts_in(tree: object) -> Iterator[str]:
    if isinstance(tree, str):
        yield tree
    elif isinstance(tree, dict | list):
        for branch in tree.values() if isinstance(tree, dict) else tree:
            yield from texts_in(branch)


@lru_cache(maxsize=8)
def _finder(*names: str) -> re.Pattern[str]:
    """Finds any of the names in folded text, as whole words."""
    return re.compile("|".join(map(_pattern, sorted(filter(is_sought, names), key=len, reverse=True))) or "(?!)")


def _pattern(name: str) -> str:
    is_cut = is_cut_short(name) and is_sought(name[:-1])
    words = fold(name[:-1] if is_cut else name).split()
    start = r"(?<![^\W_])" * _is_spaced(words[0][0])
    end = r"(?:\.{3}|\w*)" if is_cut else r"(?![^\W_])" * _is_spaced(words[-1][-1])
    return start + r"\s+".join(map(re.escape, words)) + end


def _letters(text: str) -> list[str]:
    """Each with the accents and invisible characters that follow it, since they fold together."""
    letters: list[str] = []
    for point in text:
        if letters and (unicodedata.category(point)[0] == "M" or _JOINS_A_SYLLABLE.match(point) or not fold(point)):
            letters[-1] += point
        else:
            letters.append(point)
    return letters


def _is_spaced(letter: str) -> bool:
    """Whether it belongs to a script that puts spaces between its words, as those with capitals do."""
    return letter.isdigit() or letter.lower() != letter.upper()
