"""Finding a spreadsheet's headings, and the game that they suit."""

from collections.abc import Sequence
from functools import cache, lru_cache

from engine.league.model.hooks import hooks_named
from engine.league.model.leagues import League
from engine.rules.registry import GAMES
from engine.spreadsheets.columns import COMMON, PURSE, Column, Columns, key_for
from engine.text.messages import joined
from engine.text.refusals import Ambiguous, Unreadable

Row = tuple[int, list[str]]
"""Its number as a spreadsheet shows it, and its cells."""

MOST_COLUMNS = 200
ROWS_ABOVE_THE_HEADINGS = 50
NAMING = frozenset({"name", "player"})
"""The columns by which a row is claimed."""

_LONGEST_HEADING = 100


@cache
def columns_of(game: str) -> Columns:
    """A game can give a common column more synonyms."""
    own = hooks_named(game).columns
    return {**own} | {
        key: Column(column.holds, column.synonyms + own.get(key, column).synonyms) for key, column in COMMON.items()
    }


@lru_cache(maxsize=1024)
def keys_for(heading: str) -> frozenset[str]:
    """What it stands for in any game."""
    return frozenset(key for game in GAMES if (key := key_for(heading[:_LONGEST_HEADING], columns_of(game))))


def known_among(cells: Sequence[str]) -> int:
    return sum(bool(keys_for(cell)) for cell in cells[:MOST_COLUMNS])


def likeness(cells: Sequence[str]) -> int:
    """How many cells are headings that we know, if one of them is for the name or the player."""
    return known_among(cells) if any(keys_for(cell) & NAMING for cell in cells[:MOST_COLUMNS]) else 0


def find_headings(table: Sequence[Row]) -> int:
    """The place of the first row that is most like them."""
    scores = [likeness(cells) for _, cells in table[: ROWS_ABOVE_THE_HEADINGS + 1]]
    if not any(scores):
        raise Unreadable("No row has the headings. One column must be headed Name, for fighters, or Player.")
    at = scores.index(max(scores))
    down_the_side = [cells[0] for _, cells in table[:MOST_COLUMNS]]
    if scores[at] == 1 and len(table[at][1]) > 1 and known_among(down_the_side) > max(2, len(down_the_side) / 2):
        raise Unreadable("The headings run down column 1. Transpose the sheet, so that each fighter has a row.")
    return at


def evident_game(headings: Sequence[str], league: League) -> str:
    """The league's default, unless the headings suit another better. A single heading is too little to go by."""
    keys = {game: {key_for(one, columns_of(game)) for one in headings} - {None, *PURSE} for game in league.games}
    best = [game for game in keys if len(keys[game]) == max(map(len, keys.values()))]
    if league.default_game in best:
        return league.default_game
    if len(best) > 1 or len(keys[best[0]] - {*COMMON}) < 2:
        raise Ambiguous(
            "The headings suit {games}, and the league's default is {default}. Say which with --game.",
            games=joined(best, last=" or "),
            default=league.default_game,
        )
    return best[0]
