"""Finding names in what people have typed."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache

from engine.text.words import find

SHORTEST_SOUGHT = 3
"""In bytes. A shorter name cannot be told from an ordinary word, so it goes only where it stands alone."""


def holds_any(text: str, names: Collection[str]) -> bool:
    return bool(finder(*names).search(text) or find(text, names))


@lru_cache(maxsize=8)
def finder(*names: str) -> re.Pattern[str]:
    """Finds any of the names as whole words, in any case."""
    sought = sorted((name for name in names if len(name.encode()) >= SHORTEST_SOUGHT), key=len, reverse=True)
    patterns = [r"(?<![^\W_])" * _is_spaced(n[0]) + re.escape(n) + r"(?![^\W_])" * _is_spaced(n[-1]) for n in sought]
    return re.compile("|".join(patterns) or "(?!)", re.IGNORECASE)


def texts_in(tree: object) -> Iterator[str]:
    if isinstance(tree, str):
        yield tree
    elif isinstance(tree, dict | list):
        for branch in tree.values() if isinstance(tree, dict) else tree:
            yield from texts_in(branch)


def _is_spaced(letter: str) -> bool:
    """Whether it belongs to a script that puts spaces between its words, as those with capitals do."""
    return letter.isdigit() or letter.lower() != letter.upper()
