"""A file's names, amounts and formulas as a player reads them."""

import re

from engine.game_files.reading.formulas import Formula
from engine.game_files.reading.rulebook import Pick, Rulebook
from engine.rules.parts import Rules
from engine.text.messages import per_text

_READINGS = {
    r"(?<![\w.])moves(?=\s*[<>=!])": "moves so far",
    r"\bme\.(won|lost)\b": r"you \1",
    r"\bme\.": "your ",
    r"\bfoe\.": "their ",
    r"\bteam\.": "your side's ",
    r"\b(?:move|option)\.": "",
    r"\s*-=\s*": " falls by ",
    r"\s*\+=\s*": " rises by ",
    r"\bclear me\b": "you are no longer",
    r"\bclear foe\b": "they are no longer",
    r"\bgive me\b": "you become",
    r"\bgive foe\b": "they become",
    "<=": "≤",
    ">=": "≥",
    "!=": "≠",
}


def spaced(name: str) -> str:
    return name.replace("_", " ")


def so_much(amount: str, name: str) -> str:
    """Such as `3 arrows` or `1 arrow`."""
    singular = re.sub(r"(?<=ch|sh|ss)es$|(?<![su])s$", "", re.sub("ies$", "y", re.sub("^lives$", "life", name)))
    return f"{amount} {spaced(singular if amount == '1' else name)}"


def pick_text(pick: Pick, rules: Rules) -> str:
    return spaced(" ".join(map(rules.called, (pick.move, *pick.parts.values()))))


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def amount_text(book: Rulebook, key: str, amount: int) -> str:
    """So much of a fighter's value, divided as its bar is shown."""
    return so_much(per_text(amount, book.bars[key].per if key in book.bars else 1), key)


def in_words(text: str) -> str:
    """A formula or a row of steps, to the player whom `me` means."""
    for written, read in _READINGS.items():
        text = re.sub(written, read, text, flags=re.IGNORECASE)
    return spaced(text)


def condition(book: Rulebook, test: Formula) -> str:
    """As `in_words`, but a value that is a whole test becomes a clause: `not me.dazed` is “you are not dazed”."""

    def clause(found: re.Match[str]) -> str:
        negation, owner, key = found.groups("")
        if key in book.effects:
            return f"{'you' if owner == 'me' else 'they'} are {negation}{key}"
        return f"{owner}.{key} is 0" if negation else found[0]

    return in_words(re.sub(r"\b(not )?(me|foe)\.(\w+)(?=\s*(?:$|\)|and\b|or\b))", clause, test.text.lower()))


def readable(formula: Formula) -> str:
    """As `in_words`, where it goes without saying whose values they are."""
    return in_words(re.sub(r"\bme\.", "", formula.text.lower()))
