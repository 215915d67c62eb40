"""A dragon from a spreadsheet: its tribe, and whether it leads."""

from engine.games.dragons.league.thrones import hand_over, leader_on, throne_of, tribe_of
from engine.league.model.players import Fighter
from engine.rules.game import TypedOptions
from engine.spreadsheets.columns import Column
from engine.spreadsheets.hooks import SpreadsheetHooks
from engine.text.messages import Line, line
from engine.text.refusals import Illegal


class DragonsSpreadsheet(SpreadsheetHooks):
    columns = {
        "name": Column("text", ("dragon", "dragon name")),
        "tribe": Column("choice", ("clan", "kingdom")),
        "leader": Column("flag", ("is leader", "tribe leader", "queen", "king", "ruler", "throne"), is_past=True),
    }

    def take_over(self, fighter: Fighter, past: TypedOptions) -> list[Line]:
        if "yes" not in past.get("leader", ()):
            return []
        throne = throne_of(self.league, tribe_of(fighter))
        if leader := leader_on(self.league, throne):
            raise Illegal(
                "{dragon} is marked as a leader, and {leader} has {throne}. "
                "Unmark one in the sheet, or empty the throne with `mod dethrone {tribe}`.",
                dragon=fighter.shown,
                leader=leader.shown,
                throne=throne.title,
                tribe=throne.tribe,
            )
        hand_over(self.league, throne, fighter)
        return [line("{dragon} holds {throne}.", dragon=fighter.shown, throne=throne.title)]
