"""The rows of a spreadsheet: a workbook, or a CSV file whatever separates its cells."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

import msgspec

from adapters.files import decode_text
from engine.ports.world import Likeness, Row
from engine.spreadsheets.headings import ROWS_ABOVE_THE_HEADINGS, TOO_MUCH
from engine.text.refusals import Unreadable
from engine.text.words import tidy

SEPARATORS = ",;\t|"

_EXCEL_HINT = re.compile(r'\A"?sep=(.)"?\n', re.IGNORECASE)
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
"""Left around a table that was copied from a chat or a forum."""
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def read_rows(content: bytes, likeness: Likeness, tab: str, most: int) -> tuple[list[Row], list[str]]:
    """The engine's `SheetReader`. What a file holds counts, whatever it is named."""
    warnings: list[str] = []
    if content.startswith(_OLD_OFFICE):
        raise Unreadable("That is an old .xls workbook, or has a password. Save it as .xlsx or CSV, with no password.")
    if content.startswith(_ZIP):
        from adapters.workbooks import workbook_rows  # its library is slow to load

        rows: Iterable[Row] = workbook_rows(content, likeness, tab, most, warnings.append)
    elif tab:
        raise Unreadable("That file is no workbook, so it has no tabs. Leave the tab out.")
    elif len(content) > most:
        raise Unreadable(TOO_MUCH)
    else:
        rows = _csv_rows(decode_text(content, warnings.append), likeness)
    return list(_tidied(rows, most)), warnings


def _tidied(rows: Iterable[Row], room: int) -> Iterator[Row]:
    for number, cells in rows:
        if any(tidied := [cell and "\n".join(map(tidy, cell.split("\n"))).strip() for cell in cells]):
            if (room := room - len(msgspec.json.encode(tidied))) < 0:
                raise Unreadable(TOO_MUCH)
            yield number, tidied


def _csv_rows(text: str, likeness: Likeness) -> Iterable[Row]:
    """By the separator that gives the likeliest headings. None, if none gives any."""
    text = _FENCE.sub("", text)
    hint = _EXCEL_HINT.match(text)
    body = text[hint.end() :] if hint else text
    scores = dict.fromkeys(hint[1] if hint and hint[1] in SEPARATORS else SEPARATORS, 0)
    for separator in scores:
        with suppress(Unreadable):
            for _, cells in islice(_rows(body, separator, strict=False), ROWS_ABOVE_THE_HEADINGS + 1):
                scores[separator] = max(scores[separator], likeness(cells))
    best = max(scores, key=scores.__getitem__)
    return _rows(body, best, strict=True) if scores[best] else []


def _rows(text: str, separator: str, *, strict: bool) -> Iterator[Row]:
    number = 0
    unpadded = re.sub(rf'(?<=") +(?={re.escape(separator)}|$)', "", text, flags=re.MULTILINE)
    reader = csv.reader(io.StringIO(unpadded), delimiter=separator, skipinitialspace=True, strict=strict)
    try:
        for number, cells in enumerate(reader, start=1):
            if "".join(cells).strip():
                yield number, cells
    except csv.Error:
        raise Unreadable(
            "Row {number}: A quotation mark is misplaced or never closed, or a cell is far too long.", number=number + 1
        ) from None
