"""The rows of a spreadsheet's CSV file, whatever separates its cells."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from engine.spreadsheets.headings import ROWS_ABOVE_THE_HEADINGS, Headings, Row
from engine.text.refusals import Unreadable
from engine.text.words import tidy

SEPARATORS = ",;\t|"

_EXCEL_HINT = re.compile(r'\A"?sep=(.)"?\n', re.IGNORECASE)
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
"""Left around a table that was copied from a chat or a forum."""


def read_table(text: str, known: Headings) -> list[Row]:
    """The rows that are not empty, by the separator that gives the likeliest headings. None, if none gives any."""
    text = _FENCE.sub("", text)
    hint = _EXCEL_HINT.match(text)
    body = text[hint.end() :] if hint else text
    scores = dict.fromkeys(hint[1] if hint and hint[1] in SEPARATORS else SEPARATORS, 0)
    for separator in scores:
        with suppress(Unreadable):
            for _, cells in islice(_rows(body, separator, strict=False), ROWS_ABOVE_THE_HEADINGS + 1):
                scores[separator] = max(scores[separator], known.likeness(cells))
    best = max(scores, key=scores.__getitem__)
    return list(_rows(body, best, strict=True)) if scores[best] else []


def _rows(text: str, separator: str, *, strict: bool) -> Iterator[Row]:
    number = 0
    unpadded = re.sub(rf'(?<=") +(?={re.escape(separator)}|$)', "", text, flags=re.MULTILINE)
    reader = csv.reader(io.StringIO(unpadded), delimiter=separator, skipinitialspace=True, strict=strict)
    try:
        for number, cells in enumerate(reader, start=1):
            if any(tidied := ["\n".join(map(tidy, cell.split("\n"))).strip() for cell in cells]):
                yield number, tidied
    except csv.Error:
        raise Unreadable(
            "Row {number}: A quotation mark is misplaced or never closed, or a cell is far too long.", number=number + 1
        ) from None
