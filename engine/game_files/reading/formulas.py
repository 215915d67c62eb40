"""A formula as a tree, and what each kind of node is worth."""

import operator
from collections.abc import Callable, Iterator
from typing import Protocol

from msgspec import Struct

from engine.game_files.limits import LARGEST_VALUE
from engine.rules.game import GameFault
from engine.text.words import echo

Value = int | str
"""A number, or a word that stands for itself."""

ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "%": operator.mod,
}
ORDERINGS: dict[str, Callable[[int, int], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
FUNCTIONS = {"if": 3, "min": None, "max": None, "abs": 1, "count": 2, "roll": 2, "between": 2, "explode": 1}
"""How many values each takes, or None for any number."""


class Surroundings(Protocol):
    """What a formula cannot know by itself."""

    def named(self, owner: str, key: str) -> Value: ...

    def rolled(self, roll: "Roll") -> int: ...

    def counted(self, name: "Name", least: int) -> int: ...

    def looked_up(self, table: str, keys: list[Value]) -> Value: ...


class Node(Struct, frozen=True, eq=False):
    def value(self, scope: Surroundings) -> Value:
        raise NotImplementedError

    def number(self, scope: Surroundings) -> int:
        return as_number(self.value(scope))

    @property
    def children(self) -> "tuple[Node, ...]":
        return ()

    def walk(self) -> "Iterator[Node]":
        nodes: list[Node] = [self]
        for node in nodes:
            nodes += node.children
        return iter(nodes)


class Number(Node, frozen=True):
    amount: int

    def value(self, scope: Surroundings) -> int:
        return self.amount

    number = value


class Name(Node, frozen=True):
    owner: str
    """What stands before its dot, if it has one."""
    key: str

    def value(self, scope: Surroundings) -> Value:
        return scope.named(self.owner, self.key)

    def __str__(self) -> str:
        return f"{self.owner}.{self.key}" if self.owner else self.key


class Amount(Name, frozen=True):
    """A bare name where only a number makes sense. It is 0 until it is set, even if a move has that name too."""

    def value(self, scope: Surroundings) -> Value:
        value = scope.named("", self.key)
        return 0 if value == self.key else value


class Roll(Node, frozen=True):
    dice: Node
    sides: Node
    """With `lowest`, the highest face."""
    lowest: Node | None = None
    keep: str = ""
    """`kh`, `kl` or nothing."""
    kept: int = 0
    explodes: bool = False

    def value(self, scope: Surroundings) -> int:
        return bounded(scope.rolled(self))

    @property
    def children(self) -> tuple[Node, ...]:
        return (self.dice, self.sides, *([self.lowest] if self.lowest else []))


class Operation(Node, frozen=True):
    sign: str
    left: Node
    right: Node

    @property
    def children(self) -> tuple[Node, ...]:
        return self.left, self.right


class Sum(Operation, frozen=True):
    def value(self, scope: Surroundings) -> int:
        try:
            return bounded(ARITHMETIC[self.sign](self.left.number(scope), self.right.number(scope)))
        except ZeroDivisionError:
            raise GameFault(0, "It divides by zero. Write max(1, …) around what it divides by.") from None

    number = value


class Ordering(Operation, frozen=True):
    def value(self, scope: Surroundings) -> int:
        return int(ORDERINGS[self.sign](self.left.number(scope), self.right.number(scope)))


class Equality(Operation, frozen=True):
    def value(self, scope: Surroundings) -> int:
        return int((self.left.value(scope) == self.right.value(scope)) == (self.sign == "="))


class Logic(Operation, frozen=True):
    def value(self, scope: Surroundings) -> int:
        left = bool(self.left.value(scope))
        return int(left if left == (self.sign == "or") else bool(self.right.value(scope)))


class Call(Node, frozen=True):
    """A function or a table."""

    name: str
    arguments: tuple[Node, ...]

    def value(self, scope: Surroundings) -> Value:
        match self.name, self.arguments:
            case "max", arguments:
                return max([each.number(scope) for each in arguments])
            case "min", arguments:
                return min([each.number(scope) for each in arguments])
            case "if", [test, yes, no]:
                return (yes if test.value(scope) else no).value(scope)
            case "abs", [only]:
                return abs(only.number(scope))
            case "count", [Name() as name, least]:
                return scope.counted(name, least.number(scope))
        return scope.looked_up(self.name, [each.value(scope) for each in self.arguments])

    @property
    def children(self) -> tuple[Node, ...]:
        return self.arguments


class Formula(Struct, frozen=True):
    tree: Node
    text: str
    line_number: int = 0
    terms: int = 1
    has_dice: bool = False

    @classmethod
    def of(cls, amount: int) -> "Formula":
        return cls(Number(amount), str(amount))

    @property
    def names(self) -> list[Name]:
        return [node for node in self.tree.walk() if isinstance(node, Name)]


def bounded(number: int) -> int:
    if -LARGEST_VALUE <= number <= LARGEST_VALUE:
        return number
    raise GameFault(0, "A value must stay within {most} of zero.", most=f"{LARGEST_VALUE:,}")


def as_value(word: str) -> Value:
    """A word that is a number counts as one, so that a rank, a part or an answer can be `3`."""
    digits = word.removeprefix("-")
    return int(word) if digits.isdecimal() and len(digits) <= 10 and int(digits) <= LARGEST_VALUE else word


def as_number(value: Value, line_number: int = 0) -> int:
    if isinstance(value, str):
        raise GameFault(line_number, "“{word}” is a word, where a number is needed.", word=echo(value))
    return value
