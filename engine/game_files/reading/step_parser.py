"""From a row of a block to its steps."""

import re
from collections.abc import Iterator

from engine.game_files.reading.formula_parser import parse_formula, plain_signs
from engine.game_files.reading.formulas import Name
from engine.game_files.reading.steps import Ask, Assign, Give, Guard, Say, Step, Stop
from engine.game_files.reading.toml_text import word_of
from engine.rules.game import GameFault
from engine.text.words import did_you_mean, echo, nearest

_FORMS = {
    "if": "if hit > 10: foe.hp -= 2",
    "else": "else: say It misses.",
    "say": "say {me} strikes.",
    "give": "give foe dazed",
    "clear": "clear me dazed",
    "ask": "ask foe answer: dodge, block",
    "stop": "stop",
    "skip": "skip",
    "again": "again",
}
_GUARD = re.compile(r"(?i)(?P<otherwise>else\b)?\s*(?:if\b(?P<test>[^:]+))?:(?P<rest>.*)")
_ASSIGNMENT = re.compile(r"(?:(\w+)\. ?)?([^\W\d]\w*)\s*([-+]?=)(?!=)(.*)")
_EFFECT = re.compile(r"(give|clear)\s+(me|foe)\s+(\w.*?)\.?")
_QUESTION = re.compile(r"ask\s+(me|foe)\s+([^\W\d]\w*)\s*:(.+)")


def parse_row(row: str, line_number: int) -> list[Step]:
    """An `if` governs the rest of its row, up to any `else`."""
    groups: list[tuple[re.Match[str] | None, list[str]]] = [(None, [])]
    for piece in filter(None, map(str.strip, _pieces(row))):
        guard = _guard(piece)
        if guard and (_guard(guard["rest"].strip()) or (groups[-1][0] and not guard["otherwise"])):
            raise GameFault(0, "An if cannot be inside another. Join the tests with and, or start a new line.")
        if guard:
            groups.append((guard, []))
        groups[-1][1].append(guard["rest"].strip() if guard else piece)
    steps: list[Step] = []
    for guard, pieces in groups:
        if guard:
            test = parse_formula(guard["test"], line_number, is_amount=True) if guard["test"] else None
            steps.append(Guard(line_number, bool(guard["otherwise"]), test, len(pieces)))
        steps += [_step(piece, line_number) for piece in pieces]
    return steps


def _pieces(row: str) -> Iterator[str]:
    """A # starts a comment, except in what is said."""
    for piece in row.split(";"):
        code, comment, _ = piece.partition("#")
        if comment and not re.search(r"(?i)(^|:)\s*say\s", code):
            yield code
            return
        yield piece


def _guard(piece: str) -> re.Match[str] | None:
    found = _GUARD.fullmatch(piece)
    return found if found and (found["otherwise"] or found["test"]) else None


def _step(text: str, line_number: int) -> Step:
    plain = plain_signs(text)
    if assignment := _ASSIGNMENT.fullmatch(plain):
        owner, key, sign, formula = assignment.groups("")
        if sign == "=" and formula.startswith(("- ", "+ ")):
            raise GameFault(0, "Write {sign}= here, with the {sign} first.", sign=formula[0])
        return Assign(line_number, Name(owner, key), sign, parse_formula(formula, line_number, is_amount=sign != "="))
    if plain.startswith("say "):
        pieces = enumerate(re.split(r"\{([^{}]*)\}", text[4:].strip()))
        return Say(line_number, tuple(parse_formula(piece, line_number) if at % 2 else piece for at, piece in pieces))
    if effect := _EFFECT.fullmatch(plain):
        return Give(line_number, effect[2], word_of(effect[3]), effect[1] == "clear")
    if question := _QUESTION.fullmatch(plain):
        answers = dict.fromkeys(word_of(answer) for answer in question[3].rstrip(".").split(","))
        return Ask(line_number, question[1], question[2], tuple(answers))
    if plain.rstrip(".") in ("stop", "skip", "again"):
        return Stop(line_number, plain.rstrip("."))
    raise _no_step(plain)


def _no_step(text: str) -> GameFault:
    if not text:
        return GameFault(0, "Nothing follows the colon. The steps of an if go on its own line, joined by ;.")
    if change := re.match(r"(\w+\.\w+)\s*[-+*/]", text):
        template = "I cannot read “{text}”. Write {name} -= 2 to take away, += to add, or {name} = {name} * 2."
        return GameFault(0, template, text=echo(text), name=echo(change[1]))
    first = re.split(r"[\s:]", text)[0]
    if first in _FORMS:
        return GameFault(0, "I cannot read “{text}”. It goes like this: {form}", text=echo(text), form=_FORMS[first])
    return GameFault(
        0,
        "“{text}” is no step.{guess} A step sets a value, as in foe.hp -= d6, or starts with {words}. "
        "A ; ends a step, even in what is said.",
        text=echo(text),
        guess=did_you_mean("else if" if first in ("elif", "elseif") else nearest(first, _FORMS)),
        words=", ".join(_FORMS),
    )
