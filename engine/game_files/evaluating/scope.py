"""Working out formulas against the fighters as they stand, within the limits on dice and on work."""

from bisect import bisect
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.game_files.evaluating.state import FileState, Frame
from engine.game_files.limits import MOST_DICE_A_MOVE, MOST_EXPLOSIONS, MOST_TERMS_A_MOVE
from engine.game_files.reading.formula_parser import check_dice
from engine.game_files.reading.formulas import Formula, Name, Roll, Value, as_number, bounded
from engine.game_files.reading.rulebook import Grid, Rulebook
from engine.rules.dice import Dice
from engine.rules.game import GameFault
from engine.text.words import echo


class Lineup(NamedTuple):
    """What stays the same throughout a duel."""

    book: Rulebook
    sheets: Sequence[Mapping[str, Value]]
    """Each fighter's stats, choices and kept values, with 0 for all else that it can have."""
    options: Mapping[str, Value]
    teams: Sequence[int]

    def name(self, seat: int) -> str:
        return str(self.sheets[seat]["name"])


class Thrown(NamedTuple):
    """What one roll in a formula came to."""

    sides: int
    faces: list[int]
    total: int
    lowest: int = 1


class Scope:
    """It has its own copy of each fighter's side."""

    def __init__(self, lineup: Lineup, state: FileState, dice: Dice | None = None) -> None:
        self.lineup, self.book, self.dice = lineup, lineup.book, dice
        self.sides, self.round, self.moves = [side.copy() for side in state.sides], state.round, state.moves
        self.frame = Frame(0, 0)
        self.terms = self.dice_rolled = 0
        self.thrown: dict[Roll, Thrown] = {}
        """The rolls of the latest formula. Asked again, each gives the same, so that a sum can be retraced."""
        self._die_name = "roll"

    def value(self, formula: Formula, frame: Frame, die_name: str = "roll") -> Value:
        self.frame, self._die_name = frame, die_name
        self.terms += formula.terms
        if self.thrown:
            self.thrown = {}
        try:
            if self.terms > MOST_TERMS_A_MOVE:
                template = "One move can work through at most {most} names, numbers and signs."
                raise GameFault(0, template, most=f"{MOST_TERMS_A_MOVE:,}")
            return formula.tree.value(self)
        except GameFault as fault:
            raise fault.at(formula.line_number) from None

    def number(self, formula: Formula, frame: Frame, die_name: str = "roll") -> int:
        return as_number(self.value(formula, frame, die_name), formula.line_number)

    @property
    def faces(self) -> list[int]:
        return [face for thrown in self.thrown.values() for face in thrown.faces]

    def base(self, seat: int, key: str) -> Value | None:
        """A fighter's value without what effects add to it."""
        value = self.sides[seat].values.get(key)
        return self.lineup.sheets[seat].get(key) if value is None else value

    def of_fighter(self, seat: int, key: str) -> Value | None:
        value, effects = self.base(seat, key), self.sides[seat].effects
        if value is None:
            return int(key in effects) if key in self.book.effects else None
        if effects and isinstance(value, int):
            self.terms += len(effects) // 4
            for effect in effects:
                value += self.book.effects[effect].adds.get(key, 0)
        return value

    def amount(self, seat: int, key: str) -> int:
        value = self.base(seat, key)
        if not isinstance(value, int):
            raise GameFault(0, "A fighter has no number called “{name}”.", name=echo(key))
        return value

    # What formulas ask

    def named(self, owner: str, key: str) -> Value:
        frame = self.frame
        if not owner:
            value = frame.locals.get(key)
            return self._bare(key) if value is None else value
        if owner == "me" or owner == "foe":
            value = self.of_fighter(frame.seat if owner == "me" else frame.foe, key)
        elif owner == "team":
            value = self._team_total(frame.seat, key)
        elif owner == "move":
            value = self._of_move(key)
        else:
            value = self.lineup.options.get(key) if owner == "option" else None
        if value is None:
            raise GameFault(0, "There is no “{name}” here.", name=echo(f"{owner}.{key}"))
        return value

    def rolled(self, roll: Roll) -> int:
        if roll not in self.thrown:
            self.thrown[roll] = self._throw(roll)
        return self.thrown[roll].total

    def counted(self, name: Name, least: int) -> int:
        faces = self.frame.faces.get(str(name), ())
        self.terms += len(faces) // 10
        return sum(face >= least for face in faces)

    def looked_up(self, name: str, keys: list[Value]) -> Value:
        table, cell = self.book.tables.get(name), None
        match keys:
            case [row, column] if isinstance(table, Grid):
                cell = table.cells.get(row, {}).get(column)
            case [int(number)] if table and not isinstance(table, Grid) and (place := bisect(table.starts, number)):
                cell = table.cells[place - 1]
        if cell is None:
            template = "The table “{name}” has nothing for {keys}. Add a row for that."
            raise GameFault(0, template, name=echo(name), keys=echo(", ".join(map(str, keys))))
        return cell

    def _bare(self, key: str) -> Value:
        """A local is 0 until it is set."""
        match key:
            case "round":
                return self.round
            case "moves":
                return self.moves
            case "fighters":
                return len(self.sides)
        return key if key in self.book.words else 0

    def _team_total(self, seat: int, key: str) -> int | None:
        """Over the fighter and those of their side who are not out."""
        teams = self.lineup.teams
        allies = [other for other, side in enumerate(self.sides) if teams[other] == teams[seat] and not side.out]
        values = [self.of_fighter(each, key) for each in {seat, *allies}]
        self.terms += len(values)
        return None if None in values else bounded(sum(as_number(value) for value in values if value))

    def _of_move(self, key: str) -> Value | None:
        rule = self.book.moves.get(self.frame.move)
        if rule is None:
            return None
        return self.frame.move if key == "name" else rule.numbers.get(key)

    def _throw(self, roll: Roll) -> Thrown:
        lowest = roll.lowest.number(self) if roll.lowest else 1
        dice, sides = max(roll.dice.number(self), 0), roll.sides.number(self) - lowest + 1
        rolled_already, faces, totals = len(self.faces), list[int](), []
        check_dice(rolled_already + dice, sides)
        for _ in range(dice):
            run = [self._die(sides)]
            while roll.explodes and run[-1] == sides and len(run) <= MOST_EXPLOSIONS:
                run.append(self._die(sides))
            faces += [face + lowest - 1 for face in run]
            totals.append(sum(run) + lowest - 1)
        kept = sorted(totals, reverse=roll.keep == "kh")[: roll.kept] if roll.keep else totals
        return Thrown(sides, faces, sum(kept), lowest)

    def _die(self, sides: int) -> int:
        if self.dice is None:
            raise GameFault(0, "Dice cannot be rolled here. Roll them in a step.")
        self.dice_rolled += 1
        if self.dice_rolled > MOST_DICE_A_MOVE:
            raise GameFault(0, "One move can roll at most {most} dice.", most=MOST_DICE_A_MOVE)
        return self.dice.roll(self._die_name, sides)
