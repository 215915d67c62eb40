"""A block of steps as a flat list, so that a place in it is one number."""

import re
from functools import lru_cache

from msgspec import Struct

from engine.game_files.formulas import Formula, parse_formula
from engine.rules.game import GameFault
from engine.text.words import echo

_GUARD = re.compile(r"(?i)\s*(?:if\b([^:]+)|else\s*):(.*)")
_ASSIGNMENT = re.compile(r"((?:me\.|foe\.)?[^\W\d]\w*)\s*([-+]?=)(?!=)(.+)")


class Step(Struct, frozen=True):
    verb: str
    """A keyword, or `=`, `+=` or `-=`."""
    written: str
    """Its line of the file."""
    target: str = ""
    formula: Formula = 0
    words: tuple[str, ...] = ()
    """An effect, the answers to a question, or the pieces of a `say`, of which every second is a formula."""
    guards: int = 0
    """How many of the following steps an `if` or `else` governs."""


@lru_cache(maxsize=1024)
def parse_steps(text: str) -> tuple[Step, ...]:
    rows = (row.strip() for row in text.split("\n"))
    return tuple(step for row in rows if not row.startswith("#") for step in _row(row))


def _row(row: str) -> list[Step]:
    pieces = [piece for piece in row.split(";") if piece.strip()]
    for at, piece in enumerate(pieces):
        if guard := _GUARD.fullmatch(piece):
            body = [_step(each, row) for each in (guard[2], *pieces[at + 1 :])]
            head = Step("if" if guard[1] else "else", row, formula=parse_formula(guard[1] or "0"), guards=len(body))
            return [*(_step(each, row) for each in pieces[:at]), head, *body]
    return [_step(piece, row) for piece in pieces]


def _step(text: str, row: str) -> Step:
    plain = text.strip().lower().replace("–", "-").replace("−", "-")
    if plain.startswith("say "):
        return Step("say", row, words=tuple(re.split(r"\{([^{}]*)\}", text.strip()[4:])))
    if assignment := _ASSIGNMENT.fullmatch(plain):
        return Step(assignment[2], row, assignment[1], parse_formula(assignment[3].strip()))
    match re.split(r"[\s,:]+", plain):
        case ["stop" | "skip" | "again" as verb]:
            return Step(verb, row)
        case ["give", "me" | "foe" as who, effect]:
            return Step("give", row, who, words=(effect,))
        case ["ask", "me" | "foe" as who, local, *answers] if answers:
            return Step("ask", row, who, local, tuple(answers))
    template = "“{text}” is no step. Write x = 1, if, else, say, give, ask, stop, skip or again, and never nest an if."
    raise GameFault(0, template, text=echo(text))
