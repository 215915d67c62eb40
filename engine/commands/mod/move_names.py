"""What a move can be renamed to: a name that can be typed, and that means nothing else."""

import unicodedata

from engine.commands.core import command_table
from engine.league.model.context import LeagueContext
from engine.league.model.duels import DUEL_ID
from engine.rules.game import COMMON_VERBS, AnyGame
from engine.rules.house_rules import NAMES, HouseRules
from engine.text.refusals import Illegal, Unreadable
from engine.text.words import echo, read_name, squash, take

MOST_WORDS = 4


def nameable(game: type[AnyGame]) -> list[str]:
    return [*game.verbs, *game.secret_parts]


def checked_name(league: LeagueContext, game: str, move: str, text: str, house_rules: HouseRules) -> str:
    name = read_name(text)
    words = name.split()
    is_plain = all(unicodedata.category(letter)[0] in "LMN" or letter in " -_" for letter in name)
    if not is_plain or len(words) > MOST_WORDS or not all(word[0].isalpha() for word in words):
        raise Unreadable(
            "A move's name is up to {most} words of letters, digits and hyphens, each starting with a letter.",
            most=MOST_WORDS,
        )
    others = [other for other in nameable(league.game(game)) if other != move]
    renamed = [house_rules[NAMES + other] for other in others if NAMES + other in house_rules]
    taken = {
        "command": [*command_table.RESERVED, *COMMON_VERBS],
        "game": league.settings.known_games,
        "move": [*others, *renamed],
    }
    for what, names in taken.items():
        if shadowed := take(words, names)[0]:
            raise Illegal(
                "“{name}” would be mistaken for the {what} “{shadowed}”. Choose another name.",
                name=echo(name),
                what=what,
                shadowed=echo(shadowed),
            )
    if any(DUEL_ID.fullmatch(squash(word)) for word in words):
        raise Illegal("“{name}” would be mistaken for a duel's id. Choose another name.", name=echo(name))
    return name
