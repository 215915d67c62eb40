"""An officer from a spreadsheet: the BP that they carry, and a lock-out that is still running."""

from engine.games.warlords.fighters import full_bp
from engine.games.warlords.league.careers import carry_bp, officer_of, rules_for
from engine.games.warlords.league.fates import LOCKED_OUT
from engine.league.members.conditions import holding, impose
from engine.league.model.players import Fighter
from engine.rules.game import TypedOptions
from engine.spreadsheets.columns import PURSE, Column
from engine.spreadsheets.hooks import SpreadsheetHooks
from engine.text.messages import Line, line
from engine.text.refusals import Illegal


class WarlordsSpreadsheet(SpreadsheetHooks):
    columns = {
        "name": Column("text", ("officer", "officer name")),
        "war": Column("number"),
        "weapon": Column("number", ("weapon bonus",)),
        "skill": Column("list", ("skills",)),
        "horse": Column("flag", ("mounted",)),
        "drunk": Column("flag"),
        "bp": Column("number", ("current bp", "bp left", "body points"), is_past=True),
        "locked out until": Column("date", ("lock-out until", "lock-out"), is_past=True),
        **PURSE,
    }

    def take_over(self, fighter: Fighter, past: TypedOptions) -> list[Line]:
        rules, told = rules_for(self.league), []
        full = full_bp(officer_of(fighter), rules)
        for bp in map(int, past.get("bp", ())):
            if not 0 < bp <= full:
                template = "{name} cannot have {bp} BP: it must be from 1 to {full}."
                raise Illegal(template, name=fighter.shown, bp=bp, full=full)
            if carry_bp(fighter, bp, full, self.league.now, rules):
                template = "{name} is at {bp} of {full} BP, for {hours} hours from approval."
                told.append(line(template, name=fighter.shown, bp=bp, full=full, hours=rules.carried_bp_hours))
        for until in map(int, past.get("locked out until", ())):
            if until > self.league.now:
                impose(fighter, LOCKED_OUT, until)
        return [*told, *holding(fighter, self.league.now)]
