"""Messages as plain text, and the fixed-width layouts that every platform shares."""

import unicodedata
from collections.abc import Iterable
from datetime import UTC, datetime

from engine.text.messages import Bars, Block, CommandText, Gauge, Line, Link, Mention, Span, Table, Time
from engine.text.paragraphs import unfolded

BAR_WIDTH = 10


def plain_text(blocks: Iterable[Block], trigger: str = "/duel") -> str:
    return "\n".join(row for block in unfolded(blocks) for row in _rows(block, trigger))


def plain_span(span: Span, trigger: str = "/duel") -> str:
    match span:
        case str():
            return span
        case CommandText():
            return f"{trigger} {span.text}".strip()
        case Link():
            return f"{span.text} ({span.url})"
        case Mention():
            return f"@{span.name}"
        case Time():
            return utc_text(span.at)
        case _:
            return span.text


def utc_text(at: int) -> str:
    return datetime.fromtimestamp(at, UTC).strftime("%Y-%m-%d %H:%M UTC")


def bar_rows(bars: Bars) -> list[str]:
    """One row for each gauge, without the title."""
    width = max(len(gauge.name) for gauge in bars.gauges)
    return [f"{gauge.name:<{width}} {_bar(gauge)}{gauge.text}" for gauge in bars.gauges]


def table_rows(table: Table) -> list[str]:
    """The header and the rows, padded into columns."""
    rows = [[" ".join(cell.splitlines()) for cell in row] for row in (table.header, *table.rows)]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)).rstrip()
        for row in rows
    ]


def _rows(block: Block, trigger: str) -> list[str]:
    match block:
        case Line():
            return ["".join(plain_span(span, trigger) for span in block.spans)]
        case Bars():
            return [block.title, *(f"  {row}" for row in bar_rows(block))]
        case Table():
            return table_rows(block)


def _bar(gauge: Gauge) -> str:
    """Rounds up, so that a bar is empty only when nothing is left. A value with no maximum has no bar."""
    if not gauge.has_maximum:
        return ""
    filled = min(BAR_WIDTH, -(-max(gauge.value, 0) * BAR_WIDTH // max(gauge.maximum, 1)))
    return "█" * filled + "░" * (BAR_WIDTH - filled) + " "


def _width(text: str) -> int:
    return sum(
        2 if unicodedata.east_asian_width(letter) in "WF" else 1
        for letter in text
        if unicodedata.category(letter) not in ("Mn", "Cf")
    )
