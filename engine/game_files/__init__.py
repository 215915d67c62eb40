"""A league's own game, written in one TOML file and played by one interpreter.

`building.game_from` makes a `game.FileGame` of the text. Each folder below imports only from those before it:

reading/      the text, into a `Rulebook`
evaluating/   its formulas and steps, against a duel's state
playing/      turns, legal moves, endings and the bot
showing/      buttons, `rules`, `odds`, and a move's words
"""

from engine.game_files.building import game_from
from engine.game_files.game import FileGame

__all__ = ["FileGame", "game_from"]
