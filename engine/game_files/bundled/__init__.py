"""The games that come with duelbot as files, to play as they are or to start from."""

from importlib.resources import files

BUNDLED = ("skirmish", "wands", "fencing", "dicepool", "joust", "rolloff")
STARTER = "starter"
"""A small game with notes for its next author. It is no game to offer a league."""


def bundled_text(name: str) -> str:
    return (files(__name__) / f"{name}.toml").read_text(encoding="utf-8")
