"""TOML text as a tree of keys, however a phone has typed it, and the line on which each key stands."""

import re
import tomllib
import unicodedata
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from typing import Any

from engine.game_files.limits import DEEPEST, LARGEST_FILE, LONGEST_LINE
from engine.rules.game import GameFault
from engine.text.words import echo

Keys = tuple[str | int, ...]

MOST_SLIPS = 5
"""TOML's reader stops at its first slip, so each further one costs another reading."""

_SPACE = re.compile(r"[^\S\t\n ]")
_UNSEEN = re.compile("[\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
"""Not the joiners, which emoji and some scripts need."""
_AFTER = r"(?=[ \t]*(?:[,\]}#=.]|$))"
_PIECE = re.compile(
    rf"""(?P<block>["“”„«»]{{3}}(?P<rows>[\s\S]*?)["“”«»]{{3}}(?!["“”«»]))
    |['‘’‚]{{3}}(?P<literal>[\s\S]*?)['‘’]{{3}}(?!['‘’])
    |(?P<plain>"(?:[^"\\\n]|\\.)*+"{_AFTER}|'[^'\n]*+'{_AFTER})
    |["“”„«»](?P<double>(?>(?<=\s)“[^“”"\n]*”|[^\n])*?)["“”«»]{_AFTER}
    |['‘’‚](?P<single>[^\n]*?)['‘’]{_AFTER}
    |(?P<comment>\#.*)
    |(?P<flag>(?<==)[ ]*(?i:true|false)\b)
    |(?P<fence>^```.*)
    |(?P<dash>[–—−])""",
    re.VERBOSE | re.MULTILINE,
)
_KEY = re.compile(r"^[ \t]*(?:(?P<brackets>\[\[?)(?P<table>[^\[\],\n]+)\]|(?P<key>[^=\[{\n]+)=)", re.MULTILINE)
_BLOCK = re.compile(r"""("{3}|'{3})[\s\S]*?\1""")
_ADVICE = {
    "Invalid value": 'Words and formulas go in quotes, like this: name = "d6 + 1".',
    "Expected newline": 'Something follows the value. A formula goes in quotes as a whole: name = "2d6 + 1".',
    "Expected '='": 'A line is a [heading] or key = value, with _ for a space in a key. Many rows go between """.',
    "Expected ']'": "A heading is closed by ], with _ for a space: [moves.high_cut].",
    "Cannot": "That key or heading is already given above. Keep one, or join them.",
    "Duplicate": "A key is given twice. Keep one.",
    "Illegal character": 'A quotation is not closed on its line. Close it, or put many rows between """ and """.',
    "Unterminated": 'A quotation is never closed. Many rows need """ after them too.',
    "Unclosed": "A bracket is not closed, or a comma is missing inside it.",
    "Invalid initial": "A key with letters beyond a to z goes in quotes. A { } stays on one line, with no last comma.",
    "Unescaped": "A \\ in quotes has a special meaning. Write \\\\ for the sign itself.",
    "Invalid statement": "A line is a [heading] or key = value. A key with letters beyond a to z goes in quotes.",
}


class FileFaults(GameFault):
    """All that is wrong with a file. As a refusal it names the first."""

    def __init__(self, faults: list[GameFault]) -> None:
        self.faults = sorted({str(fault): fault for fault in faults}.values(), key=lambda fault: fault.line_number)
        super().__init__(self.faults[0].line_number, "{cause}", cause=self.faults[0].cause)


def word_of(text: str) -> str:
    """A key or a name as formulas write it: `High Cut` and `high-cut` are `high_cut`."""
    return re.sub(r"(?<=\w)[\s-]+(?=\w)", "_", unicodedata.normalize("NFKC", text).strip().lower())


class TomlText:
    def __init__(self, text: str, what: str = "A game file") -> None:
        self._text = _PIECE.sub(_straightened, _SPACE.sub(" ", _UNSEEN.sub("", "\n".join(_rows(text, what)))))
        self._line_ends = [found.start() for found in re.finditer("\n", self._text)]
        self.tree = _parsed(self._text)
        self._written = list(_written_keys(self._text))
        self._offsets: dict[Keys, int] = {}
        for heading, keys, offset in self._written:
            for length in range(1, min(len(heading) + len(keys), DEEPEST) + 1):
                self._offsets.setdefault((*heading, *keys)[:length], offset)

    def under_headings(self) -> Iterator[tuple[Keys, str, int]]:
        """For each line with a key that stands under a heading: the heading, the key's first part, and the line."""
        for heading, keys, offset in self._written:
            if heading and keys:
                yield heading, str(keys[0]), bisect(self._line_ends, offset) + 1

    def line_of(self, keys: Keys, row: str = "") -> int:
        """The line of the nearest key that has one, or of a row of its text. It is 0 for the file as a whole."""
        while keys and keys not in self._offsets:
            keys = keys[:-1]
        if not keys:
            return 0
        start = self._offsets[keys]
        return bisect(self._line_ends, max(self._text.find(row, start), start)) + 1


def _rows(text: str, what: str) -> list[str]:
    """TOML's reader takes memory by the square of a key's parts, which the length of a line bounds."""
    if len(text.encode(errors="replace")) > LARGEST_FILE:
        raise GameFault(0, "{what} can be at most {most} KB.", what=what, most=LARGEST_FILE // 1024)
    rows = text.splitlines()
    for number, row in enumerate(rows, 1):
        if len(row) > LONGEST_LINE:
            raise GameFault(number, "A line can have at most {most} characters. Break it up.", most=LONGEST_LINE)
    return rows


def _straightened(piece: re.Match[str]) -> str:
    """Only TOML's own punctuation is changed. What stands inside a quotation is kept."""
    match piece.lastgroup:
        case "block":
            return f'"""{piece["rows"]}"""'
        case "literal":
            return f"'''{piece['literal']}'''"
        case "double":
            return f'"{piece["double"]}"'
        case "single":
            return f"'{piece['single']}'"
        case "flag":
            return piece[0].lower()
        case "dash":
            return "-"
    return piece["plain"] or ""


def _parsed(text: str) -> dict[str, Any]:
    rows, slips = text.split("\n"), list[GameFault]()
    while len(slips) < MOST_SLIPS:
        try:
            tree = tomllib.loads("\n".join(rows))
        except RecursionError:
            raise GameFault(0, "Brackets can be nested at most {most} deep.", most=DEEPEST) from None
        except tomllib.TOMLDecodeError as slip:
            found = re.search(r"at line (\d+)", str(slip))
            number = int(found[1]) if found else _last_opening(rows)
            advice = next(
                (_ADVICE[start] for start in _ADVICE if str(slip).startswith(start)), "Check its punctuation."
            )
            row, rows[number - 1] = rows[number - 1], ""
            slips.append(GameFault(number, "I cannot read “{row}”. {advice}", row=echo(row), advice=advice))
            if found and not _upsets_what_follows(row):
                continue
        if not slips:
            return tree
        break
    raise FileFaults(slips)


def _last_opening(rows: list[str]) -> int:
    """Where a slip that shows only at the end of the file most likely began."""
    numbers = [number for number, row in enumerate(rows, 1) if '"""' in row]
    return numbers[-1] if len(numbers) % 2 else len("\n".join(rows).rstrip().split("\n"))


def _upsets_what_follows(row: str) -> bool:
    return "=" not in row or '"""' in row or row.count("[") > row.count("]")


def _written_keys(text: str) -> Iterator[tuple[Keys, Keys, int]]:
    """TOML's reader keeps no positions, so the headings and keys are found again, outside blocks of text."""
    table: Keys = ()
    seen = Counter[Keys]()
    for found in _KEY.finditer(_BLOCK.sub(lambda block: " " * len(block[0]), text)):
        keys: Keys = tuple(word_of(key.strip(" \t\"'")) for key in (found["table"] or found["key"]).split("."))
        if found["brackets"] == "[[":
            seen[keys] += 1
            keys = (*keys, seen[keys] - 1)
        table, keys = (keys, ()) if found["table"] else (table, keys)
        yield table, keys, found.end() - 1
