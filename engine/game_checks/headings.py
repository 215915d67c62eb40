"""Finding the game's own keys under a heading, which takes in every line down to the next one."""

from engine.game_files.reading.sections import GAME_KEYS, NEEDED
from engine.game_files.reading.toml_text import TomlText
from engine.rules.game import GameFault
from engine.text.words import echo

_AT_HOME = {"effects": ("turns",), "on": ("end",), "samples": ("fighters", "options")}
_NO_OTHER_MEANING = ("max_fighters", "first_each_round", "sheet_needs", "duel_needs")


def misplaced(text: TomlText, faults: list[GameFault]) -> list[GameFault]:
    """A stat or a move can have such a name, so it takes a fault on its line, or a lack, to show a slip."""
    strays = [
        (heading, key, number)
        for heading, key, number in text.under_headings()
        if key in GAME_KEYS and key not in ("about", *_AT_HOME.get(str(heading[0]), ()))
    ]
    faulty, given = {fault.line_number for fault in faults}, set(map(str.lower, text.tree))
    unmeant = {*_NO_OTHER_MEANING, *(key for key in NEEDED if key not in given)}
    headings = {heading for heading, key, number in strays if number in faulty or key in unmeant}
    template = (
        "“{key}” is under the heading [{heading}], so it is read as part of that. Move it above the first heading."
    )
    return [
        GameFault(number, template, key=key, heading=echo(".".join(part for part in heading if isinstance(part, str))))
        for heading, key, number in strays
        if heading in headings
    ]
