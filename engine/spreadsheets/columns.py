"""What a spreadsheet's columns can hold, and reading a cell as people and their spreadsheets write it."""

import re
import unicodedata
from collections.abc import Mapping
from decimal import Decimal
from functools import cache
from typing import Literal

from msgspec import Struct

from engine.spreadsheets.dates import DateOrder, read_date
from engine.text.convert import convert
from engine.text.csv_files import unguarded
from engine.text.refusals import Unreadable
from engine.text.words import echo, squash, tidy

Cells = dict[str, list[str]]
"""A row's values by key, spelt as in `create`. A date is in Unix seconds."""

_BLANK = re.compile(r":?[-–—]*:?|#?n/a", re.IGNORECASE)
"""With colons, it is the rule below the headings of a forum's table."""
_FAILED_FORMULA = re.compile(r"#(?:ref!|value!|name\?|div/0!|num!|null!|spill!|error!)|err:5[0-9]{2}", re.IGNORECASE)
_FLAGS = {
    **dict.fromkeys(("yes", "y", "true", "on", "1", "x", "✓", "✔", "☑", "✅", "wahr", "vrai", "verdadero"), "yes"),
    **dict.fromkeys(("no", "n", "false", "off", "0", "✗", "☐", "❌", "falsch", "faux", "falso"), "no"),
}
_WHOLE = re.compile(r"(?P<digits>[+-]?[0-9]+)(?:[.,]0{1,2})?")
_GROUPED = re.compile(r"(?P<digits>[1-9][0-9]{0,2}(?P<mark>[,. '’])[0-9]{3}(?:(?P=mark)[0-9]{3})*)(?:[.,]0{1,2})?")
_SCIENTIFIC = re.compile(r"[+-]?[0-9](?:[.,][0-9]{1,15})?e[+-][0-9]{1,2}", re.IGNORECASE)
_ZERO = re.compile(r"\W*0[0\W]*")
_COINS = re.compile(r"^[$€£¥] ?| ?(?:[$€£¥]|gold|gp?)$", re.IGNORECASE)
_FRACTION = re.compile(r"(?P<whole>[0-9]{3,4}|[1-9][,. '’][0-9]{3})[.,](?P<tenths>[0-9])[0-9]*")
_EMOJI_STYLE = "\ufe0f"


class Column(Struct, frozen=True):
    holds: Literal["text", "choice", "number", "rating", "gold", "flag", "list", "date"] = "text"
    synonyms: tuple[str, ...] = ()
    is_past: bool = False
    """Whether `SpreadsheetHooks.take_over` reads it, and not `create`."""
    is_contested: bool = False
    """Whether a yes in it claims something that another row could claim too, so that such rows are tried together."""


Columns = Mapping[str, Column]

COMMON: Columns = {
    "name": Column("text", ("fighter", "fighter name", "character", "character name", "oc")),
    "player": Column("text", ("player name", "owner", "user", "username", "member", "played by", "handle")),
    "game": Column(),
    "wins": Column("number", ("won", "win", "w", "victories")),
    "losses": Column("number", ("lost", "loss", "l", "defeats")),
    "draws": Column("number", ("drawn", "draw", "d", "ties", "tied")),
    "rating": Column("rating", ("elo",)),
    "last played": Column("date", ("last duel", "last fight", "last battle", "last active")),
    "muted until": Column("date", ("mute until", "muted till", "mute ends", "mute expires")),
}
PURSE: Columns = {
    "gold": Column("gold", ("money", "coins", "credits", "purse")),
    "items": Column("list", ("item", "inventory")),
}
"""For the games that have purses to add to their own."""


def key_for(heading: str, columns: Columns) -> str | None:
    """The columns of a list can be numbered, as in Weapon 1 and Weapon 2. Win % is not Wins."""
    wanted = "" if "%" in heading else squash(heading)
    for key, column in columns.items():
        spelt = wanted.rstrip("0123456789") if column.holds == "list" else wanted
        if spelt in _spellings(key, column):
            return key
    return None


@cache
def _spellings(key: str, column: Column) -> set[str]:
    return {squash(heading) for heading in (key, *column.synonyms)}


def is_blank(text: str) -> bool:
    return bool(_BLANK.fullmatch(text))


def is_untouched(text: str) -> bool:
    """Whether it is what an unticked box or a sum of nothing shows, in a row that was never filled in."""
    return is_blank(text) or _flag(text) == "no" or bool(_ZERO.fullmatch(text))


def read_cell(text: str, column: Column, order: DateOrder | None) -> list[str]:
    """No value for an empty cell, and several only for a list."""
    text = tidy(text.replace("\n", ", ") if column.holds == "list" else text)
    if _FAILED_FORMULA.fullmatch(text):
        raise Unreadable("“{text}” is what a formula shows when it fails. Mend it in the spreadsheet.", text=text)
    text = unguarded(text if column.holds == "text" else unicodedata.normalize("NFKC", text))
    if is_blank(text) or (column.holds != "text" and text.casefold() in ("na", "none", "null")):
        return []
    text = _without_exponent(text) if column.holds in ("number", "rating", "gold") else text
    match column.holds:
        case "rating" if fraction := _FRACTION.fullmatch(text):
            return [str(read_number(fraction["whole"]) + (fraction["tenths"] >= "5"))]
        case "number" | "rating":
            return [str(read_number(text))]
        case "gold":
            return [str(read_number(_COINS.sub("", text)))]
        case "flag" if flag := _flag(text):
            return [flag]
        case "flag":
            raise Unreadable("expected yes or no, not “{text}”.", text=echo(text))
        case "list":
            return [entry.strip() for entry in re.split("[,;|]", text) if entry.strip()]
        case "date":
            return [str(read_date(text, order))]
        case _:
            return [text]


def _without_exponent(text: str) -> str:
    """3.00E+02 is 300. 1.23E+05 shows too few digits to be sure of, since a spreadsheet rounds what it shows."""
    if not _SCIENTIFIC.fullmatch(text):
        return text
    number = Decimal(text.replace(",", "."))
    if number.adjusted() >= len(number.as_tuple().digits):
        raise Unreadable("“{text}” may have been rounded. Format the column as plain numbers.", text=text)
    return str(int(number)) if number == int(number) else f"{number:.4f}"


def _flag(text: str) -> str | None:
    return _FLAGS.get(text.casefold().removesuffix(_EMOJI_STYLE))


def read_number(text: str) -> int:
    """Every number here is whole, so 1,200 and 1.200 can only be twelve hundred. 1.000 could be one."""
    if re.fullmatch(r"[0-9]{1,3}\.000", text):
        whole = text.partition(".")[0]
        raise Unreadable("“{text}” could be {one} or {one}000. Write it without the point.", text=text, one=whole)
    if grouped := _GROUPED.fullmatch(text):
        return convert(grouped["digits"].replace(grouped["mark"], ""), int)
    plain = _WHOLE.fullmatch(text)
    return convert(plain["digits"] if plain else text, int)
