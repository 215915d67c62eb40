"""From a formula's text to its tree."""

import re
import unicodedata

from engine.game_files.limits import DEEPEST, LONGEST_FORMULA, MOST_DICE_A_FORMULA, MOST_SIDES
from engine.game_files.reading.formulas import (
    ARITHMETIC,
    FUNCTIONS,
    ORDERINGS,
    Amount,
    Call,
    Equality,
    Formula,
    Logic,
    Name,
    Node,
    Number,
    Operation,
    Ordering,
    Roll,
    Sum,
    bounded,
)
from engine.rules.game import GameFault
from engine.text.words import counted, echo

DICE = re.compile(r"(?P<dice>\d*)d(?P<sides>\d+)(?:(?P<keep>k[hl])(?P<kept>\d*))?(?P<explodes>!(?!=))?")

_SIGNS = str.maketrans({"–": "-", "—": "-", "−": "-", "×": "*", "÷": "/", "≥": ">=", "≤": "<=", "≠": "!="})
_TOKEN = re.compile(rf"(?:{DICE.pattern})(?!\w)|\w+(?:\. ?\w+)?|[<>=!]=|\S")
_NAME = re.compile(r"(?:(\w+)\. ?)?([^\W\d]\w*)")
_NOT, _NEGATION = 3, 7
_OPERATIONS: dict[str, tuple[int, type[Operation]]] = {
    "or": (1, Logic),
    "and": (2, Logic),
    **dict.fromkeys(("=", "==", "!="), (4, Equality)),
    **dict.fromkeys(ORDERINGS, (4, Ordering)),
    **{sign: (5 if sign in "+-" else 6, Sum) for sign in ARITHMETIC},
}
"""How tightly each sign binds."""
_ADVICE = {
    r"\d\.\d": "Numbers are whole: for a half, write / 2.",
    r"=[<>]": "Write >= for at least, and <= for at most.",
    r"\belse\b": "An else starts its own line.",
    r"[\w)] d\d|\)d\d": "Write dice like 2d6, or roll(n, 6) for a number of them that varies.",
    r"&|\|": "Join tests with the word and, or the word or.",
    r"^[^(]*,": "Steps are joined by ;, and a number has no commas.",
    r"": "Between two values goes a sign, such as + - * / or >=. Dice are written like 2d6.",
}
"""For a formula that cannot be read, by what it holds."""


def plain_signs(text: str) -> str:
    """In lower case, and with the signs that a keyboard has."""
    return unicodedata.normalize("NFKC", text.translate(_SIGNS)).lower()


def parse_formula(text: str, line_number: int = 0, *, is_amount: bool = False) -> Formula:
    text = text.strip().removesuffix(".")  # a phone makes a full stop of two spaces
    if len(text) > LONGEST_FORMULA:
        raise GameFault(0, "A formula can have at most {most} characters. Split it into steps.", most=LONGEST_FORMULA)
    tree = _Parser(text).whole()
    tree = _amount(tree) if is_amount else tree
    nodes = list(tree.walk())
    return Formula(tree, text, line_number, len(nodes), any(isinstance(node, Roll) for node in nodes))


class _Parser:
    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = ["", *reversed([found[0] for found in _TOKEN.finditer(plain_signs(text))])]

    def whole(self) -> Node:
        tree = self._expression(0, 0)
        self._expect("")
        return tree

    def _expression(self, above: int, depth: int) -> Node:
        if depth > DEEPEST:
            raise GameFault(0, "A formula can be at most {most} deep. Split it into steps.", most=DEEPEST)
        left, is_compared = self._operand(depth), False
        while (sign := self._tokens[-1]) in _OPERATIONS and _OPERATIONS[sign][0] > above:
            binding, operation = _OPERATIONS[self._tokens.pop()]
            if is_compared and operation is Ordering:
                template = "“{text}” compares twice in a row. Write each test whole, like this: 2 < hit and hit < 5."
                raise GameFault(0, template, text=echo(self._text))
            both, is_compared = (left, self._expression(binding, depth + 1)), operation is Ordering
            can_be_words = operation is Equality and all(isinstance(each, Name | Call) for each in both)
            left = operation(sign.replace("==", "="), *(both if can_be_words else map(_amount, both)))
        return left

    def _operand(self, depth: int) -> Node:
        token = self._tokens.pop()
        if token == "(":
            inner = self._expression(0, depth + 1)
            self._expect(")")
            return inner
        if token in ("-", "+"):
            inner = _amount(self._expression(_NEGATION, depth + 1))
            return (
                Number(int(token + "1") * inner.amount) if isinstance(inner, Number) else Sum(token, Number(0), inner)
            )
        if token == "not":
            return Equality("=", _amount(self._expression(_NOT, depth + 1)), Number(0))
        if token.isdecimal():
            return Number(bounded(int(token)))
        if dice := DICE.fullmatch(token):
            return _roll(dice)
        name = _NAME.fullmatch(token)
        if name is None or token in _OPERATIONS:
            raise self._unexpected(token)
        return _call(token, self._arguments(depth)) if self._takes("(") else Name(name[1] or "", name[2])

    def _arguments(self, depth: int) -> tuple[Node, ...]:
        arguments = [self._expression(0, depth + 1)]
        while self._takes(","):
            arguments.append(self._expression(0, depth + 1))
        self._expect(")")
        return tuple(arguments)

    def _takes(self, token: str) -> bool:
        if is_next := self._tokens[-1] == token:
            self._tokens.pop()
        return is_next

    def _expect(self, token: str) -> None:
        if not self._takes(token):
            raise self._unexpected(self._tokens[-1])

    def _unexpected(self, token: str) -> GameFault:
        if not token:
            return GameFault(0, "The formula “{text}” ends too soon. Is a value or a ) missing?", text=echo(self._text))
        advice = next(_ADVICE[sign] for sign in _ADVICE if re.search(sign, plain_signs(self._text)))
        template = "I did not expect “{token}” in “{text}”. {advice}"
        return GameFault(0, template, token=echo(token), text=echo(self._text), advice=advice)


def _amount(node: Node) -> Node:
    return Amount("", node.key) if isinstance(node, Name) and not node.owner else node


def check_dice(dice: int, sides: int) -> None:
    if not 1 <= sides <= MOST_SIDES:
        raise GameFault(0, "A die has from 1 to {most} sides, not {sides}.", most=f"{MOST_SIDES:,}", sides=sides)
    if dice > MOST_DICE_A_FORMULA:
        raise GameFault(0, "A formula can roll at most {most} dice.", most=MOST_DICE_A_FORMULA)


def _roll(written: re.Match[str]) -> Roll:
    dice, sides, kept = int(written["dice"] or 1), int(written["sides"]), int(written["kept"] or 1)
    check_dice(dice, sides)
    if written["keep"] and not 1 <= kept <= dice:
        raise GameFault(0, "“{text}” must keep from 1 to {dice} of its dice.", text=echo(written[0]), dice=dice)
    return Roll(Number(dice), Number(sides), keep=written["keep"] or "", kept=kept, explodes=bool(written["explodes"]))


def _call(name: str, arguments: tuple[Node, ...]) -> Node:
    if (wanted := FUNCTIONS.get(name)) and wanted != len(arguments):
        template = "{name}(…) takes {wanted}, and has {given}."
        raise GameFault(0, template, name=name, wanted=counted(wanted, "value"), given=len(arguments))
    numbers = 1 if name == "if" else len(arguments) if name in FUNCTIONS else 0
    arguments = (*map(_amount, arguments[:numbers]), *arguments[numbers:])
    match name:
        case "roll":
            return Roll(arguments[0], arguments[1])
        case "between":
            return Roll(Number(1), arguments[1], lowest=arguments[0])
        case "explode":
            return Roll(Number(1), arguments[0], explodes=True)
        case "count" if not isinstance(arguments[0], Name):
            raise GameFault(0, "count(…) takes a name first. Write pool = 5d6, and then count(pool, 5).")
    return Call(name, arguments)
