"""Working out formulas for one fighter, within the limits on dice and values."""

import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from engine.game_files.formulas import Call, Formula, Roll, parse_formula
from engine.game_files.shape import Rulebook, Written
from engine.game_files.state import Frame, Side, Value
from engine.rules.dice import Dice
from engine.rules.game import GameFault
from engine.text.words import echo

LARGEST_VALUE, MOST_SIDES, MOST_EXPLOSIONS = 10**9, 10**6, 20
MOST_DICE_A_FORMULA, MOST_DICE_A_MOVE = 100, 200

_ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "%": operator.mod,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


@dataclass
class Scope:
    book: Rulebook
    sheets: Sequence[Mapping[str, Value]]
    sides: Sequence[Side]
    frame: Frame
    moves: int = 0
    dice: Dice | None = None
    die_name: str = "roll"

    def __post_init__(self) -> None:
        self.faces: list[int] = []

    def seat_of(self, who: str) -> int:
        return self.frame.seat if who == "me" else (self.frame.seat + 1) % len(self.sides)

    def worked(self, written: Written) -> int:
        return self.number(parse_formula(str(written)))

    def number(self, formula: Formula) -> int:
        value = self.value(formula)
        if isinstance(value, str):
            raise GameFault(0, "“{word}” is a word, where a number is needed.", word=echo(value))
        return value

    def value(self, formula: Formula) -> Value:
        match formula:
            case str():
                return self._named(formula)
            case Roll():
                return bounded(self._roll(formula))
            case Call():
                value = self._call(formula)
                return value if isinstance(value, str) else bounded(value)
        return bounded(formula)

    def _named(self, name: str) -> Value:
        owner, _, key = name.rpartition(".")
        if owner in ("me", "foe"):
            return self._fighters(self.seat_of(owner), key)
        if owner == "move" and (rule := self.book.moves.get(self.frame.move)):
            known: dict[str, Value] = {"name": self.frame.move, **rule.numbers}
        else:
            known = {"round": max(1, *(side.turns for side in self.sides)), "moves": self.moves, **self.frame.locals}
        if owner and (owner != "move" or key not in known):
            raise GameFault(0, "There is no “{name}” here.", name=echo(name))
        return known.get(key, key)

    def _fighters(self, seat: int, key: str) -> Value:
        side, effects = self.sides[seat], self.book.effects
        if key in side.values:
            return side.values[key]
        if key in effects:
            return int(key in side.effects)
        if (stat := self.sheets[seat].get(key)) is None:
            raise GameFault(0, "A fighter has no “{name}”.", name=echo(key))
        return stat if isinstance(stat, str) else stat + sum(effects[each].adds.get(key, 0) for each in side.effects)

    def _call(self, call: Call) -> Value:
        match call.name, call.arguments:
            case "and", [left, right]:
                return int(bool(self.number(left) and self.number(right)))
            case "or", [left, right]:
                return int(bool(self.number(left) or self.number(right)))
            case "if", [test, yes, no]:
                return self.value(yes if self.number(test) else no)
            case "=" | "==" | "!=", [left, right]:
                return int((self.value(left) == self.value(right)) != (call.name == "!="))
            case "count", [str(name), least]:
                lowest = self.number(least)
                return sum(face >= lowest for face in self.frame.faces.get(name, ()))
            case name, arguments if name in self.book.tables:
                return _look_up(name, self.book.tables[name], [self.value(each) for each in arguments])
        return self._function(call.name, [self.number(each) for each in call.arguments])

    def _function(self, name: str, numbers: list[int]) -> int:
        match name, numbers:
            case "/" | "%", [_, 0]:
                raise GameFault(0, "It divides by zero.")
            case _, [left, right] if name in _ARITHMETIC:
                return int(_ARITHMETIC[name](left, right))
            case "min" | "max", _:
                return min(numbers) if name == "min" else max(numbers)
            case "roll", [dice, sides]:
                return self._roll(Roll(dice, sides, dice))
            case "between", [low, high]:
                return low - 1 + self._die(high - low + 1)
        raise GameFault(0, "There is no function or table “{name}” that takes those values.", name=echo(name))

    def _roll(self, roll: Roll) -> int:
        totals = []
        for _ in range(roll.dice):
            faces = [self._die(roll.sides)]
            while roll.explodes and faces[-1] == roll.sides and len(faces) <= MOST_EXPLOSIONS:
                faces.append(self._die(roll.sides))
            totals.append(sum(faces))
        return sum(sorted(totals, reverse=not roll.keeps_low)[: roll.kept])

    def _die(self, sides: int) -> int:
        if self.dice is None:
            raise GameFault(0, "Dice cannot be rolled here.")
        if not 1 <= sides <= MOST_SIDES:
            raise GameFault(0, "A die has from 1 to a million sides, not {sides}.", sides=sides)
        if len(self.faces) >= MOST_DICE_A_FORMULA or sum(map(len, self.dice.rolled.values())) >= MOST_DICE_A_MOVE:
            raise GameFault(0, "A formula can roll at most 100 dice, and a move 200.")
        self.faces.append(self.dice.roll(self.die_name, sides))
        return self.faces[-1]


def bounded(number: int) -> int:
    if abs(number) > LARGEST_VALUE:
        raise GameFault(0, "A value must stay within 1,000,000,000 of zero.")
    return number


def _look_up(name: str, table: Mapping[str, Written], keys: list[Value]) -> Value:
    try:
        if "grid" not in table:
            (key,) = keys
            return max((int(least), cell) for least, cell in table.items() if int(least) <= int(key))[1]
        header, *rows = (row.split() for row in str(table["grid"]).lower().split("\n") if row.strip())
        names, (row, column) = [each[0] for each in rows], map(str, keys)
        columns = names if header[0] == "same" else header[1 - len(rows[0]) :]
        cell = rows[names.index(row)][columns.index(column) + 1]
        return int(cell) if cell.lstrip("-").isdecimal() else cell
    except (ValueError, IndexError):
        wanted = echo(", ".join(map(str, keys)))
        raise GameFault(0, "The table “{name}” has nothing for {keys}.", name=echo(name), keys=wanted) from None
