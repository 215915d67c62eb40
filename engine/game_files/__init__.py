"""A league's own game, written in one TOML file and played by one interpreter.

`reading` turns the text into a `Rulebook`, `building` makes that a `FileGame`, and `play` runs its duels.
"""

from engine.game_files.building import game_from
from engine.game_files.game import FileGame

__all__ = ["FileGame", "game_from"]
