"""Tables as CSV files that a spreadsheet opens with every name intact, and no formula run."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from engine.text.messages import File

_BYTE_ORDER_MARK = "\ufeff"
"""Without it, Excel reads UTF-8 as the machine's own code page."""
_FORMULA = re.compile(r"""(^|;)(?=[\s"]*[=+\-@＝＋－＠])""")
"""After a semicolon too, since in many countries a spreadsheet starts a new cell there."""
_NUMERIC = r"[\d\s.,:/%$€£()+-]"
_MONTH = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?"
)
_NOT_TEXT = re.compile(rf"(?=.*\d)({_NUMERIC}|{_MONTH}|[ap]m|(?<=\d)[et](?=[+-]?\d))+|true|false", re.IGNORECASE)
"""Numbers, dates and times, such as 007, Mar 1 and 5 pm."""


def csv_file(name: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> File:
    text = io.StringIO()
    csv.writer(text).writerows([header, *rows])
    return File(f"{name}.csv", "text/csv", _BYTE_ORDER_MARK + text.getvalue())


def text_cell(text: str) -> str:
    """User text, behind an apostrophe wherever a spreadsheet would take it for a formula, number or date."""
    guarded = _FORMULA.sub(r"\1'", text)
    return f"'{guarded}" if _NOT_TEXT.fullmatch(guarded) else guarded


def unguarded(cell: str) -> str:
    """The text that `text_cell` was given. People put the same apostrophe before a number by hand."""
    text = cell.removeprefix("'").replace(";'", ";")
    return text if text_cell(text) == cell else cell
