"""A Zoid from a spreadsheet: its gear, and repairs that are still going on."""

from engine.games.zoids.fighters import GEAR_TO_CROSS, gear_text
from engine.games.zoids.league import hangar
from engine.league.members.conditions import holding, impose
from engine.league.model.players import Fighter
from engine.rules.game import TypedOptions
from engine.spreadsheets.columns import PURSE, Column
from engine.spreadsheets.hooks import SpreadsheetHooks
from engine.text.messages import Line, joined, line
from engine.text.words import choose


class ZoidsSpreadsheet(SpreadsheetHooks):
    columns = {
        "name": Column("text", ("zoid", "zoid name")),
        "player": Column("text", ("pilot",)),
        "hp": Column("number", ("health", "hit points", "max hp")),
        "speed": Column("number", ("spd",)),
        "type": Column("choice"),
        "weapon": Column("list", ("weapons",)),
        "gear": Column("list", ("equipment",), is_past=True),
        "repair until": Column("date", ("under repair until", "repairs until", "repaired on"), is_past=True),
        **PURSE,
    }

    def take_over(self, fighter: Fighter, past: TypedOptions) -> list[Line]:
        """It has battled before, so it pays for no registration."""
        if not fighter.number:
            hangar.issue_number(self.league, fighter)
        told = []
        if gear := sorted({choose(name, GEAR_TO_CROSS.values(), "gear") for name in past.get("gear", ())}):
            fighter.sheet["gear"] = gear
            told.append(line("It carries {gear}.", gear=joined(map(gear_text, gear), last=" and ")))
        for until in map(int, past.get("repair until", ())):
            if until > self.league.now:
                impose(fighter, hangar.UNDER_REPAIR, until)
        return [*told, *holding(fighter, self.league.now)]
