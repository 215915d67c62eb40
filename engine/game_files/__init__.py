"""A league's own game, written in one TOML file and played by one interpreter."""

from engine.game_files.game import FileGame, game_from

__all__ = ["FileGame", "game_from"]
