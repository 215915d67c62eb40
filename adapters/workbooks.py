"""The rows of one tab of an .xlsx workbook, with each cell spelt as a CSV file would have it."""

import re
import warnings
from collections.abc import Callable, Iterator
from datetime import datetime
from io import BytesIO
from typing import Any
from zipfile import ZipFile

import openpyxl

from engine.ports.world import Likeness, Row
from engine.spreadsheets.headings import MOST_COLUMNS, ROWS_ABOVE_THE_HEADINGS, TOO_MUCH
from engine.text.refusals import Refusal, Unreadable
from engine.text.words import choose, shortened, tidy

XML_FOR_A_BYTE = 2.5
"""How much a workbook can unpack to, for each byte that its cells may hold."""
LAST_ROW = 50_000

_UNCALCULATED = re.compile(rb'<c (?![^<>]*t="str")[^<>]*><f[^<>]*>[^<>]*</f>(?:<v ?/>|<v></v>)?</c>')
"""A formula with no saved result, which the library gives as an empty cell."""


def workbook_rows(content: bytes, likeness: Likeness, tab: str, most: int, warn: Callable[[str], object]) -> list[Row]:
    """Those of the named tab, or else of the first that is not hidden and has headings."""
    try:
        with warnings.catch_warnings(action="ignore"):  # of the features that it would not save again
            unpacked = _unpacked(content, int(most * XML_FOR_A_BYTE))
            book = openpyxl.load_workbook(unpacked, read_only=True, data_only=True, keep_links=False)
            shown = [sheet.title for sheet in book.worksheets if sheet.sheet_state == "visible"]
            names = [choose(tab, [sheet.title for sheet in book.worksheets], "tab")] if tab else shown
            tabs = ((name, list(_rows(book[name], most))) for name in names)
            name, rows = next(((name, rows) for name, rows in tabs if _has_headings(rows, likeness)), ("", []))
    except Refusal:
        raise
    except Exception:  # the library has no error of its own for a damaged file
        raise Unreadable("That is not an .xlsx workbook, or it is damaged. Save it again, as .xlsx or CSV.") from None
    if others := ", ".join(other for other in names if other != name):
        left_out = shortened(tidy(others), 200)
        warn(f"Only the tab “{tidy(name)}” is read, and not {left_out}. To read another, name it as the tab.")
    if _UNCALCULATED.search(unpacked.getvalue()):
        warn("A formula with no saved result counts as empty. To mend that, open the workbook and save it again.")
    width = max((len(cells) for _, cells in rows), default=0)
    return [(number, cells + [""] * (width - len(cells))) for number, cells in rows]


def _unpacked(content: bytes, most: int) -> BytesIO:
    """An archive of the XML alone, so that the library can open nothing that has not been counted."""
    unpacked = BytesIO()
    with ZipFile(BytesIO(content)) as packed, ZipFile(unpacked, "w") as copy:
        if "content.xml" in packed.namelist():
            raise Unreadable("That is an OpenDocument file, such as .ods. Save it as .xlsx or CSV.")
        for part in packed.infolist():
            if part.filename.endswith((".xml", ".rels")):
                if unpacked.tell() + part.file_size > most:
                    raise Unreadable("That workbook holds too much. Save the tab that you need as CSV, and use that.")
                with packed.open(part) as file:
                    copy.writestr(part.filename, file.read(part.file_size))
    return unpacked


def _rows(sheet: Any, room: int) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs state them wrongly
    for number, values in enumerate(sheet.iter_rows(max_col=MOST_COLUMNS + 1, values_only=True), start=1):
        if number > LAST_ROW:
            raise Unreadable("That tab goes on past row {last}. Delete its unused rows.", last=f"{LAST_ROW:,}")
        if values.count(None) < len(values):
            filled = {at: _spelt(value) for at, value in enumerate(values) if value is not None}
            if (room := room - sum(map(len, filled.values()))) < 0:  # one stored text can fill any number of cells
                raise Unreadable(TOO_MUCH)
            yield number, [filled.get(at, "") for at in range(max(filled) + 1)]


def _has_headings(rows: list[Row], likeness: Likeness) -> bool:
    return any(likeness(cells) for _, cells in rows[: ROWS_ABOVE_THE_HEADINGS + 1])


def _spelt(value: object) -> str:
    match value:
        case float():
            return f"{value:.15g}"
        case datetime():
            return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
        case _:
            return str(value).replace("_x000D_", "")  # how Excel stores a carriage return
