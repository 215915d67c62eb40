"""What a community's spreadsheet can say of a game's fighters."""

from engine.league.model.hooks import LeagueHooks
from engine.league.model.players import Fighter
from engine.rules.game import TypedOptions
from engine.rules.parts import Sheet
from engine.spreadsheets.columns import Columns
from engine.text.messages import Line


class SpreadsheetHooks(LeagueHooks):
    columns: Columns = {}
    """What a spreadsheet can say of a fighter: the keys of `create`, and those that `take_over` reads."""

    def create(self, game: str, name: str, typed: TypedOptions) -> Sheet:
        sheet: Sheet = self.league.game(game).create(name, typed, self.league.rules(game))
        return sheet

    def take_over(self, fighter: Fighter, past: TypedOptions) -> list[Line]:
        """Give a new fighter what a spreadsheet says of its past, such as wounds, and say what. It can refuse."""
        return []
