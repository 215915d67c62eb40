"""A game file's text as a tree of keys, however a phone has typed it."""

import re
import tomllib
from typing import Any

from engine.rules.game import GameFault
from engine.text.messages import UserText

LARGEST_FILE, LONGEST_LINE, DEEPEST = 64 * 1024, 500, 20

_SPACES = str.maketrans({"\u00a0": " ", "\u202f": " ", "\ufeff": "", "\r": ""})
_PUNCTUATION = str.maketrans("“”„‘’–−", '"""\'\'--')


def read_tree(text: str) -> dict[str, Any]:
    """Keys are in lower case. Curly quotes are straightened only if the file is no TOML with them."""
    _check_size(text)
    text = re.sub(r"(?m)^```\w* *$", "", text.translate(_SPACES))
    text = re.sub(r"(?m)(?<== )(True|False)(?= *([,}#]|$))", lambda word: word[0].lower(), text)
    for reading in (text, text.translate(_PUNCTUATION)):
        try:
            return _lowered(tomllib.loads(reading), 0)
        except tomllib.TOMLDecodeError as slip:
            cause = str(slip)
        except RecursionError:
            raise _too_deep() from None
    number = re.search(r"at line (\d+)", cause)
    raise GameFault(int(number[1]) if number else 0, "This is not TOML: {cause}.", cause=UserText(cause))


def line_of(text: str, piece: str) -> int:
    """The first line that holds the piece outside a comment, or else 0."""
    rows = enumerate(text.lower().split("\n"), 1)
    return next((number for number, row in rows if piece.lower() in row and not row.lstrip().startswith("#")), 0)


def _check_size(text: str) -> None:
    if len(text.encode(errors="replace")) > LARGEST_FILE:
        raise GameFault(0, "A game file can be at most 64 KB.")
    for number, row in enumerate(text.split("\n"), 1):
        if len(row.rstrip("\r")) > LONGEST_LINE:
            raise GameFault(number, "A line can have at most {most} characters.", most=LONGEST_LINE)


def _lowered(tree: dict[str, Any], depth: int) -> dict[str, Any]:
    if depth > DEEPEST:
        raise _too_deep()
    return {key.lower(): _lowered(node, depth + 1) if isinstance(node, dict) else node for key, node in tree.items()}


def _too_deep() -> GameFault:
    return GameFault(0, "Keys and brackets can be nested at most {most} deep.", most=DEEPEST)
