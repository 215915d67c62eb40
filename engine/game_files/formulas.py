"""Formulas as trees. Nothing here works one out."""

import re
from functools import lru_cache

from msgspec import Struct

from engine.rules.game import GameFault
from engine.text.words import echo

LONGEST_FORMULA, DEEPEST = 200, 20

_TOKEN = re.compile(r"\d*d\d+(?:k[hl]\d+|!(?!=))?(?!\w)|[\w.]+|[<>=!]=|\S")
_DICE = re.compile(r"(\d*)d(\d+)(?:k([hl])(\d+)|(!))?")
_NOT, _NEGATION = 3, 7
_BINDING = {"or": 1, "and": 2, "+": 5, "-": 5, "*": 6, "/": 6, "%": 6}
_BINDING |= dict.fromkeys(("<", "<=", ">", ">=", "=", "==", "!="), 4)


class Roll(Struct, frozen=True):
    dice: int
    sides: int
    kept: int
    keeps_low: bool = False
    explodes: bool = False


class Call(Struct, frozen=True):
    """An operator, a function or a table, and what it is given."""

    name: str
    arguments: "tuple[Formula, ...]"


Formula = int | str | Roll | Call
"""A `str` is a name, such as `hit` or `me.hp`."""


@lru_cache(maxsize=4096)
def parse_formula(text: str) -> Formula:
    if len(text) > LONGEST_FORMULA:
        raise GameFault(0, "A formula can have at most {most} characters.", most=LONGEST_FORMULA)
    parser = _Parser(text)
    formula = parser.expression(0, 0)
    parser.expect("")
    return formula


class _Parser:
    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = ["", *reversed(_TOKEN.findall(text.lower().replace("–", "-").replace("−", "-")))]

    def expression(self, above: int, depth: int) -> Formula:
        if depth > DEEPEST:
            raise GameFault(0, "A formula can be at most {most} deep.", most=DEEPEST)
        left = self._operand(depth)
        while _BINDING.get(self._tokens[-1], 0) > above:
            operator = self._tokens.pop()
            left = Call(operator, (left, self.expression(_BINDING[operator], depth + 1)))
        return left

    def expect(self, token: str) -> None:
        if not self._takes(token):
            raise self._unexpected(self._tokens[-1])

    def _operand(self, depth: int) -> Formula:
        token = self._tokens.pop()
        if token == "(":
            inner = self.expression(0, depth + 1)
            self.expect(")")
            return inner
        if token == "-":
            return Call("-", (0, self.expression(_NEGATION, depth + 1)))
        if token == "not":
            return Call("=", (self.expression(_NOT, depth + 1), 0))
        if token.isdecimal():
            return int(token)
        if roll := _DICE.fullmatch(token):
            dice = int(roll[1] or 1)
            return Roll(dice, int(roll[2]), int(roll[4] or dice), roll[3] == "l", bool(roll[5]))
        if token in _BINDING or not re.fullmatch(r"[^\W\d]\w*(\.\w+)?", token):
            raise self._unexpected(token)
        return Call(token, self._arguments(depth)) if self._takes("(") else token

    def _arguments(self, depth: int) -> tuple[Formula, ...]:
        arguments = [self.expression(0, depth + 1)]
        while self._takes(","):
            arguments.append(self.expression(0, depth + 1))
        self.expect(")")
        return tuple(arguments)

    def _takes(self, token: str) -> bool:
        if is_next := self._tokens[-1] == token:
            self._tokens.pop()
        return is_next

    def _unexpected(self, token: str) -> GameFault:
        template = "I did not expect “{token}” in “{text}”." if token else "The formula “{text}” ends too soon."
        return GameFault(0, template, token=echo(token), text=echo(self._text))
