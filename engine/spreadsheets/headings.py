"""Finding a spreadsheet's headings, and the game that they suit."""

from collections.abc import Sequence
from functools import cache

from engine.league.model.context import LeagueContext
from engine.ports.world import Row
from engine.spreadsheets.columns import COMMON, PURSE, Column, Columns, key_for
from engine.spreadsheets.hooks import SpreadsheetHooks
from engine.text.messages import joined
from engine.text.refusals import Ambiguous, Unreadable

MOST_COLUMNS = 200
ROWS_ABOVE_THE_HEADINGS = 50
NAMING = frozenset({"name", "player"})
"""The columns by which a row is claimed."""
TOO_MUCH = "That sheet holds too much text. Delete the columns that are not needed, or load it in parts."
LONGEST_HEADING = 100


class Headings:
    """Those that a league's games know."""

    def __init__(self, league: LeagueContext) -> None:
        self.settings = league.settings
        self.columns = {game: _columns_of(league, game) for game in league.settings.known_games}
        self.keys_for = cache(self._keys_for)

    def _keys_for(self, heading: str) -> frozenset[str]:
        """What it stands for in any game."""
        return frozenset(key for own in self.columns.values() if (key := key_for(heading[:LONGEST_HEADING], own)))

    def known_among(self, cells: Sequence[str]) -> int:
        return sum(bool(self.keys_for(cell)) for cell in cells[:MOST_COLUMNS])

    def likeness(self, cells: Sequence[str]) -> int:
        """How many cells are headings that we know, if one of them is for the name or the player."""
        return self.known_among(cells) if any(self.keys_for(cell) & NAMING for cell in cells[:MOST_COLUMNS]) else 0

    def find_in(self, table: Sequence[Row]) -> int:
        """The place of the first row that is most like them."""
        scores = [self.likeness(cells) for _, cells in table[: ROWS_ABOVE_THE_HEADINGS + 1]]
        if not any(scores):
            raise Unreadable("No row has the headings. One column must be headed Name, for fighters, or Player.")
        at = scores.index(max(scores))
        down_the_side = [cells[0] for _, cells in table[:MOST_COLUMNS]]
        is_lone_heading = scores[at] == 1 and len(table[at][1]) > 1
        if is_lone_heading and self.known_among(down_the_side) > max(2, len(down_the_side) / 2):
            raise Unreadable("The headings run down column 1. Transpose the sheet, so that each fighter has a row.")
        return at

    def evident_game(self, headings: Sequence[str]) -> str:
        """The league's default, unless the headings suit another better. A single heading is too little to go by."""
        games = self.settings.games
        keys = {game: {key_for(one, self.columns[game]) for one in headings} - {None, *PURSE} for game in games}
        best = [game for game in keys if len(keys[game]) == max(map(len, keys.values()))]
        if self.settings.default_game in best:
            return self.settings.default_game
        if len(best) > 1 or len(keys[best[0]] - {*COMMON}) < 2:
            raise Ambiguous(
                "The headings suit {games}, and the league's default is {default}. "
                "Say which with --game, or in chat with game=<game>.",
                games=joined(best, last=" or "),
                default=self.settings.default_game,
            )
        return best[0]


def _columns_of(league: LeagueContext, game: str) -> Columns:
    """A game can give a common column more synonyms."""
    own = SpreadsheetHooks.of(league, game).columns
    return {**own} | {
        key: Column(column.holds, column.synonyms + own.get(key, column).synonyms) for key, column in COMMON.items()
    }
