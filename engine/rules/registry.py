"""The built-in games. Each is a folder of `engine/games/` whose `GAME` is a subclass of `Game`."""

from importlib import import_module
from typing import cast

from engine.rules.game import AnyGame

GAMES = ("dragons", "warlords", "zoids", "angels", "wolves")


def game_named(name: str) -> type[AnyGame]:
    """Imports the game on first use, so that a request pays only for the one that it plays."""
    return cast("type[AnyGame]", import_module(f"engine.games.{name}").GAME)
