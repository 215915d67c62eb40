"""The built-in games. Each folder has a game's pure duel rules, and in `league/` what surrounds its duels."""

from engine.rules.registry import GAMES, game_named

__all__ = ["GAMES", "game_named"]
