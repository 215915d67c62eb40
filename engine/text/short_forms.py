"""What stands in a button's command for words that would make it too long."""

import hashlib
from collections.abc import Iterable

from engine.text.messages import Button

LONGEST_BUTTON = 64
"""Bytes of its command."""
MOST_BUTTONS = 25
SHORT_KEY = "is"


def fits_a_button(button: Button) -> bool:
    return len(button.command.encode()) <= LONGEST_BUTTON


def short_form(words: str) -> str:
    """An option. It follows from the words, so it means the same to whoever presses it, and whenever."""
    return f"{SHORT_KEY}={_code(words)}"


def long_form(code: str, candidates: Iterable[str]) -> str | None:
    return next((words for words in candidates if _code(words) == code), None)


def _code(words: str) -> str:
    return hashlib.sha256(words.encode()).hexdigest()[:7]
