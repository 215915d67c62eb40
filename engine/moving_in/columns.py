"""What a spreadsheet's columns can hold, and reading a cell as people and their spreadsheets write it."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache
from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine.convert import convert
from engine.moving_in.dates import DateOrder, read_date
from engine.refusals import Unreadable
from engine.words import echo, squash

Cells = dict[str, list[str]]
"""A row's values by key, spelt as in `create`. A date is in Unix seconds."""

_BLANKS = ("", "-", "--", "–", "—", "n/a", "#n/a")
_FLAGS = {
    **dict.fromkeys(("yes", "y", "true", "on", "1", "x", "✓", "✔", "✅", "wahr", "vrai", "verdadero"), "yes"),
    **dict.fromkeys(("no", "n", "false", "off", "0", "✗", "❌", "falsch", "faux", "falso"), "no"),
}
_WHOLE = re.compile(r"(?P<digits>[+-]?[0-9]+)(?:[.,]0{1,2})?")
_GROUPED = re.compile(r"(?P<digits>[1-9][0-9]{0,2}(?P<mark>[,. '’])[0-9]{3}(?:(?P=mark)[0-9]{3})*)(?:[.,]0{1,2})?")
_APOSTROPHE = re.compile(r"^'(?=[=+\-@0-9])")
"""It keeps a spreadsheet from reading a cell as a formula or a number."""

Count = Annotated[int, Meta(ge=0, le=100_000)]


class Column(Struct, frozen=True):
    holds: Literal["text", "number", "flag", "list", "date"] = "text"
    synonyms: tuple[str, ...] = ()
    is_past: bool = False
    """Whether `Customs.take_over` reads it, and not `create`."""


Columns = Mapping[str, Column]

COMMON: Columns = {
    "name": Column("text", ("fighter", "fighter name", "character", "character name", "oc")),
    "player": Column("text", ("player name", "owner", "user", "username", "member", "played by", "handle")),
    "game": Column(),
    "wins": Column("number", ("won", "win", "w", "victories")),
    "losses": Column("number", ("lost", "loss", "l", "defeats")),
    "draws": Column("number", ("drawn", "draw", "d", "ties", "tied")),
    "rating": Column("number", ("elo",)),
    "last played": Column("date", ("last duel", "last fight", "last battle", "last active")),
}


def key_for(heading: str, columns: Columns) -> str | None:
    """The columns of a list can be numbered, as in Weapon 1 and Weapon 2."""
    wanted = squash(heading)
    for key, column in columns.items():
        spelt = wanted.rstrip("0123456789") if column.holds == "list" else wanted
        if spelt in _spellings(key, column):
            return key
    return None


@cache
def _spellings(key: str, column: Column) -> set[str]:
    return {squash(heading) for heading in (key, *column.synonyms)}


def read_cell(text: str, column: Column, order: DateOrder | None) -> list[str]:
    """No value for an empty cell, and several only for a list."""
    text = _APOSTROPHE.sub("", text if column.holds == "text" else unicodedata.normalize("NFKC", text))
    if text.casefold() in (_BLANKS if column.holds == "text" else (*_BLANKS, "na", "none", "null")):
        return []
    match column.holds:
        case "number":
            return [str(read_number(text))]
        case "flag" if text.casefold() in _FLAGS:
            return [_FLAGS[text.casefold()]]
        case "flag":
            raise Unreadable("expected yes or no, not “{text}”.", text=echo(text))
        case "list":
            return [entry.strip() for entry in re.split("[,;|]", text) if entry.strip()]
        case "date":
            return [str(read_date(text, order))]
        case _:
            return [text]


def read_number(text: str) -> int:
    """Every number here is whole, so 1,200 and 1.200 can only be twelve hundred. 1.000 could be one."""
    if re.fullmatch(r"[0-9]{1,3}\.000", text):
        whole = text.partition(".")[0]
        raise Unreadable("“{text}” could be {one} or {one}000. Write it without the point.", text=text, one=whole)
    if grouped := _GROUPED.fullmatch(text):
        return convert(grouped["digits"].replace(grouped["mark"], ""), int)
    plain = _WHOLE.fullmatch(text)
    return convert(plain["digits"] if plain else text, int)
