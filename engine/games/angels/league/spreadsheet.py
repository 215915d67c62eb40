"""An Angel from a spreadsheet. Nothing of its own lasts between duels, so it has no past to take over."""

from engine.spreadsheets.columns import PURSE, Column
from engine.spreadsheets.hooks import SpreadsheetHooks


class AngelsSpreadsheet(SpreadsheetHooks):
    columns = {
        "name": Column("text", ("angel", "angel name")),
        "player": Column("text", ("deus",)),
        "str": Column("number", ("strength",)),
        "def": Column("number", ("defense", "defence")),
        "spd": Column("number", ("speed",)),
        "life": Column("number", ("hp", "health")),
        "special": Column("list", ("specials",)),
        "cry": Column("text", ("battle cry",)),
        "private": Column("flag"),
        **PURSE,
    }
