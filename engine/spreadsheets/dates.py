"""Dates in any common spelling. One that could mean two days is refused, unless the order has been given."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from typing import Literal

from engine.text.plain import utc_text
from engine.text.refusals import Ambiguous, Unreadable
from engine.text.words import DAY, HOUR, MINUTE, echo

DateOrder = Literal["dmy", "mdy"]

_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_YEARS = range(1970, 2100)
_SERIAL_OF_1970 = 25_569
"""A spreadsheet counts days from the end of 1899, and shows the count in a cell that has lost its format."""
_SERIAL = re.compile(r"[3-7][0-9]{4}(?:[.,][0-9]+)?")
_TIME = re.compile(
    r"(?:t|,? (?:at )?)(?P<hour>[01]?[0-9]|2[0-3]):(?P<minute>[0-5][0-9])(?::(?P<second>[0-5][0-9])(?:[.,][0-9]+)?)?"
    r" ?(?P<half>[ap]m)? ?(?:z|utc|gmt)?(?:(?P<sign>[+-])(?P<hours>[01][0-9])(?::?(?P<minutes>[0-5][0-9]))?)?$"
)
_FILLER = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=[0-9])(?:st|nd|rd|th)\b|\bof\b")


def read_date(text: str, order: DateOrder | None) -> int:
    """In Unix seconds. Without a time it is the start of the day, and without a zone it is UTC."""
    spelt = text.casefold()
    if _SERIAL.fullmatch(spelt):
        return round((float(spelt.replace(",", ".")) - _SERIAL_OF_1970) * DAY)
    time = _TIME.search(spelt)
    parts = re.split(r"[\s,./年月日-]+", _FILLER.sub(" ", spelt[: time.start()] if time else spelt))
    days = sorted({day for reading in _readings([*filter(None, parts)], order) if (day := _day(*reading)) is not None})
    if not days:
        raise Unreadable("“{text}” is not a date that I can read. Write it like 2026-04-03.", text=echo(text))
    if len(days) > 1:
        raise Ambiguous(
            "“{text}” could be {days}. Write it year first, or add --dates dmy or --dates mdy "
            "(in chat, dates=dmy or dates=mdy).",
            text=echo(text),
            days=" or ".join(utc_text(day)[:10] for day in days),
        )
    return days[0] + (_seconds(time) if time else 0)


def _readings(parts: list[str], order: DateOrder | None) -> list[tuple[str, str, str]]:
    """Each year, month and day that the parts could be."""
    match parts:
        case [whole] if len(whole) == 8:
            return [(whole[:4], whole[4:6], whole[6:])]
        case [year, month, day] if len(year) == 4 and year.isdigit():
            return [(year, month, day)]
        case [day, month, year] if month.isalpha():
            return [(year, month, day)]
        case [month, day, year] if month.isalpha():
            return [(year, month, day)]
        case [first, second, last]:
            by_order = {"dmy": (last, second, first), "mdy": (last, first, second)}
            year_first = [(first, second, last)] if len(last) == 2 else []
            return [by_order[order]] if order else [*by_order.values(), *year_first]
    return []


def _day(year: str, month: str, day: str) -> int | None:
    named = (str(number) for number, name in enumerate(_MONTHS, 1) if len(month) >= 3 and name.startswith(month))
    with suppress(ValueError, OverflowError):
        date = datetime(int(year) + 2000 * (len(year) == 2), int(next(named, month)), int(day), tzinfo=UTC)
        if date.year in _YEARS:
            return int(date.timestamp())
    return None


def _seconds(time: re.Match[str]) -> int:
    hour = int(time["hour"])
    if time["half"]:
        hour = hour % 12 + 12 * (time["half"] == "pm")
    offset = int(time["hours"] or 0) * HOUR + int(time["minutes"] or 0) * MINUTE
    since_midnight = hour * HOUR + int(time["minute"]) * MINUTE + int(time["second"] or 0)
    return since_midnight + (offset if time["sign"] == "-" else -offset)
