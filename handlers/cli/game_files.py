"""A game file that is named on the command line: its text, its game's name, and its game."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from pathlib import Path

import click

from adapters.files import MEGABYTE, STANDARD_STREAM, file_name, read_text
from engine.commands.installs import LONGEST_GAME_NAME, check_file
from engine.game_checks import Checked
from engine.game_files import FileGame
from engine.game_files.bundled import BUNDLED, bundled_text
from engine.text.plain import plain_text
from engine.text.refusals import Illegal, Refusal
from engine.text.words import find
from handlers.cli.file_errors import reporting_refusals, warn

UNNAMED = "custom"

game_option = click.option(
    "--game",
    "files",
    multiple=True,
    metavar="FILE",
    help="Add a game file, named for the file, or a bundled game. Can be repeated.",
)


def name_for(path: str) -> str:
    """“My Game (1).toml” holds `my-game`: the mark of a second download or a copy is no part of the name."""
    stem = re.sub(r"(\.toml|\.txt|\s*\(\d+\)|[ -]+copy( \d+)?)+$", "", Path(path).name.lower())
    letters = "".join(each for each in unicodedata.normalize("NFKD", stem) if not unicodedata.combining(each))
    name = re.sub(r"[^a-z0-9_]+|_{2,}", "-", re.sub("['’]", "", letters))
    name = re.sub(r"[-_]{2,}", "-", name).lstrip("0123456789-_")
    return name[:LONGEST_GAME_NAME].rstrip("-_") or UNNAMED


def checked_file(path: str, name: str = "") -> Checked:
    """A file comes before a bundled game of its name."""
    bundled = None if path == STANDARD_STREAM or Path(path).is_file() else find(path, BUNDLED)
    text = bundled_text(bundled) if bundled else read_text(path, MEGABYTE, warn)
    return check_file(name or bundled or name_for(path), text)


def sound_game(path: str, name: str = "") -> type[FileGame]:
    checked = checked_file(path, name)
    if checked.game is None:
        raise click.ClickException(f"{file_name(path).text}: {plain_text(checked.report(), '')}")
    return checked.game


def add_games(paths: Iterable[str], add: Callable[[type[FileGame]], object]) -> list[str]:
    """Hand each file's game to a room, and return their names."""
    games: dict[str, type[FileGame]] = {}
    with reporting_refusals():
        for path in paths:
            game = sound_game(path)
            try:
                if games.setdefault(game.name, game).digest != game.digest:
                    raise Illegal("Another file already gives the game {name}.", name=game.name)
                add(game)
            except Refusal as refusal:
                template = "{file}: {why} The game is named for its file, so rename that."
                raise Illegal(template, file=file_name(path), why=refusal.line) from None
    return list(games)
