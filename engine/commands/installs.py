"""Making a checked file one of a league's games. Chat and the terminal both come through `install_game`."""

import re
from itertools import chain

from msgspec.structs import replace

from engine.brackets.formats import FORMATS
from engine.commands.core import command_table
from engine.game_checks import Checked, check
from engine.game_files import FileGame
from engine.league.duels.hooks import DuelHooks
from engine.league.model.context import LeagueContext
from engine.league.model.duels import DUEL_ID
from engine.league.model.game_files import GameFile
from engine.league.model.leagues import MOST_GAME_NAMES, MOST_OWN_GAMES, OwnGame
from engine.rules.game import GameFault
from engine.rules.house_rules import NAMES, HouseRules, rule_values
from engine.rules.registry import GAMES
from engine.text.messages import line
from engine.text.refusals import Illegal, Unreadable
from engine.text.words import echo, find, squash

LONGEST_GAME_NAME = 20

_GAME_NAME = re.compile(r"[a-z][a-z0-9]*([-_][a-z0-9]+)*")


def install_game(league: LeagueContext, game: type[FileGame]) -> None:
    """Add the game under its name, or replace the one that has it. It refuses what `check_name` or `clashes` finds."""
    check_name(league, game.name)
    if found := clashes(game):
        raise found[0]
    settings = league.settings
    if house_rules := fitting_house_rules(league, game):
        settings.house_rules[game.name] = house_rules
    else:
        settings.house_rules.pop(game.name, None)
    league.records.get_or_add(GameFile(league=league.id, digest=game.digest, text=game.source))
    settings.own_games[game.name] = OwnGame(game.digest, game.title, game.rules_type().clock)


def check_file(name: str, text: str) -> Checked:
    """Every fault that would keep a file out of any league."""
    checked = check(name, text)
    if checked.game is None:
        return checked
    if found := clashes(checked.game):
        return Checked(None, found)
    template = "Note: {verb} is also a command. While a duel runs, that word alone makes the move."
    hiding = [verb for verb in checked.game.verbs if find(verb, command_table.NAMES)]
    return replace(checked, notes=[line(template, verb=echo(verb)) for verb in hiding])


def check_name(league: LeagueContext, name: str) -> None:
    """Refuse a name that could be misread, or that the league has no room for."""
    settings = league.settings
    if not _GAME_NAME.fullmatch(name) or len(name) > LONGEST_GAME_NAME:
        raise Unreadable(
            "“{name}” cannot name a game. Use one word of up to {most} letters from a to z, digits and hyphens, "
            "starting with a letter. The file's title can be anything.",
            name=echo(name),
            most=LONGEST_GAME_NAME,
        )
    taken = {
        "built-in game": GAMES,
        "game": [other for other in settings.own_games if other != name],
        "command": [*command_table.RESERVED, *command_table.TOPICS],
        "kind of duel": [kind for game in GAMES for kind in DuelHooks.of(league, game).kinds],
        "word": ["all", "page", *FORMATS],
    }
    for what, names in taken.items():
        if shadowed := find(name, names):
            template = "“{name}” would be mistaken for the {what} “{shadowed}”. Choose another name."
            raise Illegal(template, name=name, what=what, shadowed=shadowed)
    if DUEL_ID.fullmatch(squash(name)):
        raise Illegal("“{name}” would be mistaken for a duel's id. Choose another name.", name=name)
    if len({*settings.added_games, name}) > MOST_OWN_GAMES:
        template = "A league can have {most} games of its own. Make room with `mod game remove <name>`."
        raise Illegal(template, most=MOST_OWN_GAMES)
    if len({*settings.own_games, name}) > MOST_GAME_NAMES:
        template = "This league has used {most} names for games. Use one again: `mod game list` shows them."
        raise Illegal(template, most=MOST_GAME_NAMES)


def clashes(game: type[FileGame]) -> list[GameFault]:
    """The file's words that chat would read as something else."""
    book, typed = game.book, [*game.verbs, *chain(*game.book.parts.values()), *game.book.kinds]
    mistaken = {
        "a duel's id": [word for word in typed if DUEL_ID.fullmatch(squash(word))],
        "a game": [kind for kind in book.kinds if find(kind, (*GAMES, game.name))],
    }
    template = "“{word}” would be mistaken for {what}. Rename it in the file."
    return [
        GameFault(_first_line_with(word, game.source), template, word=echo(word), what=what)
        for what, words in mistaken.items()
        for word in dict.fromkeys(words)
    ]


def _first_line_with(word: str, text: str) -> int:
    """Comments aside. It is 0 if the file spells the word another way."""
    found = re.search(rf"^[^#\n]*\b{re.escape(word)}\b", text, re.IGNORECASE | re.MULTILINE)
    return text.count("\n", 0, found.start()) + 1 if found else 0


def fitting_house_rules(league: LeagueContext, game: type[FileGame]) -> HouseRules:
    """The league's house rules for that name, without those that this version has no place for."""
    numbers, moves = rule_values(game.rules_type()), [*game.verbs, *game.secret_parts]
    return {
        path: value
        for path, value in league.settings.house_rules.get(game.name, {}).items()
        if path in numbers or (path.removeprefix(NAMES) in moves and not find(value, moves))
    }
