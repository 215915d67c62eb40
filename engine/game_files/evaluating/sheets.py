"""A file game's fighters: the fields of a sheet, and the values that follow from one."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, cast

from msgspec import Meta, defstruct, to_builtins

from engine.game_files.evaluating.narration import Narrator
from engine.game_files.evaluating.scope import Lineup, Scope
from engine.game_files.evaluating.state import FileState, Frame, Side
from engine.game_files.evaluating.wording import (
    readable,
    spaced,
)
from engine.game_files.limits import LARGEST_VALUE
from engine.game_files.reading.formulas import Formula, Number, Value, as_value
from engine.game_files.reading.rulebook import Rulebook
from engine.rules.dice import Dice
from engine.rules.game import TypedOptions
from engine.rules.opening import chosen
from engine.rules.parts import Rules, Sheet
from engine.text.convert import convert
from engine.text.messages import Line, UserText, line
from engine.text.refusals import Illegal, Refusal
from engine.text.words import find

Amount = Annotated[int, Meta(ge=-LARGEST_VALUE, le=LARGEST_VALUE)]

_FAR_BELOW_ZERO = -(10**4)


class _MiddleDice(Dice):
    def _face(self, name: str, index: int, sides: int) -> int:
        return (sides + 1 + index % 2) // 2


class Sheets:
    """A stat that a sheet leaves out comes from its choices or its default, with any dice showing their middle."""

    def __init__(self, book: Rulebook) -> None:
        self._book = book
        fields: dict[str, Any] = {name: (name, Literal[tuple(of)], next(iter(of))) for name, of in book.choices.items()}
        fields |= {stat: (stat, Amount | None, None) for stat in (*book.all_stats, *book.kept) if stat not in fields}
        self.type = cast("type[Sheet]", defstruct("Fighter", list(fields.values()), bases=(Sheet,), kw_only=True))
        self._blank = dict.fromkeys((*book.all_stats, *book.counters, *book.parts, "move", "won", "lost", "place"), 0)

    def values(self, fighter: Sheet) -> dict[str, Value]:
        return self._worked_out(fighter, _MiddleDice())[0]

    def plain(self, name: str, given: Mapping[str, object]) -> Sheet:
        """With every number that its player could have chosen written down, so that a new default changes nothing."""
        fighter = convert({**given, "name": name}, self.type)
        defaults = {stat: tree.amount for stat, tree in self._free(fighter).items()}
        return convert(defaults | to_builtins(fighter), self.type)

    def chooseable(self, fighter: Sheet) -> list[str]:
        return [*self._book.choices, *self._free(fighter)]

    def create(self, name: str, typed: TypedOptions) -> Sheet:
        given = chosen(typed, [*self._book.choices, *self._book.all_stats, *self._book.kept])
        fighter = self.plain(name, given)
        free = self.chooseable(fighter)
        if fixed := [key for key in given if key not in free]:
            template = "The rules set {key}, so leave it out. You can choose: {free}."
            raise Illegal(template, key=UserText(fixed[0]), free=UserText(", ".join(free) or "only the name"))
        if unmet := self.unmet(self._book.sheet_needs, fighter) or self._paid_by_a_minus(fighter):
            raise Illegal("{unmet}", unmet=unmet)
        return fighter

    def rolled(self, fighter: Sheet, dice: Dice) -> tuple[Sheet, list[Line]]:
        _, rolls, told = self._worked_out(fighter, dice)
        return convert(to_builtins(fighter) | rolls, self.type), [Line((UserText(row),)) for row in told]

    def adapted(self, stored: Mapping[str, object]) -> tuple[Sheet, list[Line]]:
        """A fighter from another version of the file keeps what still fits. The lines name what does not."""
        name, fitting, told = str(stored["name"]), {}, []
        for key, value in stored.items():
            try:
                convert({"name": name, key: value}, self.type)
                fitting[key] = value
            except Refusal:
                is_reset = find(key, self.type.__struct_fields__)
                template = "{what} goes back to its default." if is_reset else "{what} is dropped."
                told.append(line(template, what=UserText(f"{key}={value}")))
        return self.plain(name, fitting), told

    def unmet(self, needs: list[Formula], fighter: Sheet) -> Line | None:
        values = self.values(fighter)
        scope = self._scope(values, None)
        for need in needs:
            if not scope.value(need, Frame(0, 0)):
                keys = dict.fromkeys(name.key for name in need.names if name.owner == "me")
                has = ", ".join(f"{spaced(key)} {values.get(key)}" for key in keys)
                return line(
                    "A fighter needs {need}, and {name} has {has}.",
                    need=UserText(readable(need)),
                    name=UserText(fighter.name),
                    has=UserText(has or "not"),
                )
        return None

    def _paid_by_a_minus(self, fighter: Sheet) -> Line | None:
        """A budget would mean nothing if one stat could go far below 0 to pay for another."""
        budgeted = {name.key for need in self._book.sheet_needs for name in need.names}
        for stat, default in self._free(fighter).items():
            if stat in budgeted and getattr(fighter, stat) < min(default.amount, 0):
                lowest = convert(to_builtins(fighter) | {stat: _FAR_BELOW_ZERO}, self.type)
                if not self.unmet(self._book.sheet_needs, lowest):
                    return line("{stat} cannot be below 0.", stat=UserText(stat))
        return None

    def _formulas(self, fighter: Sheet) -> dict[str, Formula]:
        formulas = dict(self._book.stats)
        for choice, options in self._book.choices.items():
            formulas |= options[getattr(fighter, choice)].sets
        return formulas

    def _free(self, fighter: Sheet) -> dict[str, Number]:
        """The stats that its player can choose, with their defaults."""
        formulas, stats = self._formulas(fighter), self._book.stats.items()
        return {stat: own.tree for stat, own in stats if formulas[stat] is own and isinstance(own.tree, Number)}

    def _worked_out(self, fighter: Sheet, dice: Dice) -> tuple[dict[str, Value], dict[str, int], list[str]]:
        """Its values, the stats that took dice, and how those fell. A formula sees those before it."""
        book, given = self._book, to_builtins(fighter)
        options = {choice: getattr(fighter, choice) for choice in book.choices}
        values: dict[str, Value] = {**self._blank, **{name: kept.start for name, kept in book.kept.items()}}
        for choice, option in options.items():
            for stat, amount in book.choices[choice][option].adds.items():
                values[stat] = int(values[stat]) + amount
        for key, value in given.items():
            values[key] = value if isinstance(value, str) or key in book.kept else int(values[key]) + value
        values |= {choice: as_value(option) for choice, option in options.items()}
        scope, rolls = self._scope(values, dice), {}
        narrator = Narrator(scope, Rules())
        unset = [(stat, formula) for stat, formula in self._formulas(fighter).items() if stat not in given]
        for stat, formula in sorted(unset, key=lambda pair: not isinstance(pair[1].tree, Number)):
            amount = scope.number(formula, Frame(0, 0), stat)
            if formula.has_dice:
                rolls[stat] = amount
                narrator.noted(stat, narrator.working(formula))
            values[stat] = scope.amount(0, stat) + amount
        return values, rolls, narrator.told

    def _scope(self, values: Mapping[str, Value], dice: Dice | None) -> Scope:
        return Scope(Lineup(self._book, [values], {}, [0]), FileState(sides=[Side()]), dice)
