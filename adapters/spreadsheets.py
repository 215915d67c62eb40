"""Finding the table in a spreadsheet's CSV file, whatever separates its cells and whatever stands above it."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from engine.refusals import Unreadable
from engine.words import tidy

Row = tuple[int, list[str]]
"""Its number as a spreadsheet shows it, and its cells."""

SEPARATORS = ",;\t|"
ROWS_ABOVE_THE_HEADINGS = 50

_EXCEL_HINT = re.compile(r'\A"?sep=(.)"?\n', re.IGNORECASE)
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
"""Left around a table that was copied from a chat or a forum."""


def read_table(text: str, likeness: Callable[[Sequence[str]], int]) -> list[Row]:
    """The headings and the rows below, without empty ones. The headings are the first row of the greatest likeness."""
    text = _FENCE.sub("", text)
    hint = _EXCEL_HINT.match(text)
    separators = hint[1] if hint and hint[1] in SEPARATORS else SEPARATORS
    body = text[hint.end() :] if hint else text
    best, separator, first = 0, "", 0
    for candidate in separators:
        with suppress(Unreadable):
            for number, cells in islice(_rows(body, candidate, strict=False), ROWS_ABOVE_THE_HEADINGS + 1):
                if (score := likeness(cells)) > best:
                    best, separator, first = score, candidate, number
    return [row for row in _rows(body, separator, strict=True) if row[0] >= first] if best else []


def _rows(text: str, separator: str, *, strict: bool) -> Iterator[Row]:
    number = 0
    unpadded = re.sub(rf'(?<=") +(?={re.escape(separator)}|$)', "", text, flags=re.MULTILINE)
    reader = csv.reader(io.StringIO(unpadded), delimiter=separator, skipinitialspace=True, strict=strict)
    try:
        for number, cells in enumerate(reader, start=1):
            if any(tidied := [tidy(cell) for cell in cells]):
                yield number, tidied
    except csv.Error:
        raise Unreadable(
            "Row {number}: A quotation mark is misplaced or never closed, or a cell is far too long.", number=number + 1
        ) from None
