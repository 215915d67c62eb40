"""A dragon from a spreadsheet: its tribe, and whether it leads."""

from engine.games.dragons.league.thrones import check_has_no_other, hand_over, leader_on, throne_of, tribe_of
from engine.league.model.players import Fighter
from engine.rules.game import TypedOptions
from engine.spreadsheets.columns import Column
from engine.spreadsheets.hooks import SpreadsheetHooks
from engine.spreadsheets.row_effects import check_within_a_year
from engine.text.messages import Line, Time, line
from engine.text.refusals import Illegal


class DragonsSpreadsheet(SpreadsheetHooks):
    columns = {
        "name": Column("text", ("dragon", "dragon name")),
        "tribe": Column("choice", ("clan", "kingdom")),
        "leader": Column(
            "flag", ("is leader", "tribe leader", "queen", "king", "ruler", "throne"), is_past=True, is_contested=True
        ),
        "throne safe until": Column("date", ("safe until", "protected until", "throne protected until"), is_past=True),
    }

    def take_over(self, fighter: Fighter, past: TypedOptions) -> list[Line]:
        safe_until = max(map(int, past.get("throne safe until", ())), default=0)
        check_within_a_year(self.league, "Throne safe until", safe_until)
        is_safe = safe_until > self.league.now
        if "yes" not in past.get("leader", ()):
            if is_safe:
                raise Illegal("{dragon}'s throne is safe, but it is not marked as a leader.", dragon=fighter.shown)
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
        check_has_no_other(self.league, self.league.player(fighter.owner), throne)
        hand_over(self.league, throne, fighter, safe_until)
        safe = line(", which is safe from challenge until {at}", at=Time(safe_until)) if is_safe else ""
        return [line("{dragon} holds {throne}{safe}.", dragon=fighter.shown, throne=throne.title, safe=safe)]
