"""A duel as a list of steps, and the one loop that plays such a list again."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from msgspec import Struct

from engine.bouts.adjustments import Adjusted, Adjustment, adjust
from engine.rules.dice import Dice, Rolls, ScriptedDice, SeededDice
from engine.rules.game import AnyGame, Start
from engine.rules.parts import Move, State
from engine.text.convert import refusal_at
from engine.text.messages import Line, UserText, line
from engine.text.refusals import Refusal

MOST_STEPS = 10_000
AGREED = "agreed"
"""The reason of a draw that the players agreed on."""
AGREED_DRAW = "The players agreed to a draw."

_QUOTATION = re.compile(r"""["“”„«»「『]|(?<!\w)['‘]\w.*['’](?!\w)""")
"""An apostrophe alone is none."""

Values = list[dict[str, int]]
"""Each seat's gauges by name."""


class BoutStep(Struct, frozen=True):
    by: int | None
    move: Move
    rolls: Rolls
    say: str = ""


class Remark(Struct, frozen=True):
    """Role-play that goes with no move. No die or mark depends on it."""

    by: int
    say: str


class Bout(Struct, frozen=True):
    game: AnyGame
    start: Sequence[Start]
    rolls: Rolls
    """The dice that open the duel."""
    steps: Iterable[BoutStep]
    remarks: Mapping[int, Sequence[Remark]] = {}
    """By the number of the step that they follow."""
    adjustments: Mapping[int, Sequence[Adjustment]] = {}
    """The same."""


class Moment(Struct, frozen=True):
    """How a duel stands after a step. Number 0 is the opening, which has no step."""

    number: int
    step: BoutStep | None
    rolled: Rolls
    played: State
    """As the step left it."""
    state: State
    """After any adjustments that followed."""
    adjusted: Sequence[Adjusted]
    events: list[object]
    remarks: Sequence[Remark] = ()
    sides: Rolls = {}
    """The size of each die in `rolled`."""


def replay(bout: Bout, seed: str | None = None) -> Iterator[Moment]:
    """The opening and then each step, with the bout's own rolls or else those of a seed. A refusal names its step."""
    dice = SeededDice(seed, 0) if seed else ScriptedDice(bout.rolls)
    with placed("rolls"):
        state, events = bout.game.open(dice, bout.start)
    yield (moment := _moment(bout, 0, None, dice, state, events))
    for number, step in enumerate(bout.steps, 1):
        dice = SeededDice(seed, number) if seed else ScriptedDice(step.rolls)
        with placed(step_name(number)):
            state, events = bout.game.play(moment.state, step.by, step.move, dice)
        yield (moment := _moment(bout, number, step, dice, state, events))


def _moment(bout: Bout, number: int, step: BoutStep | None, dice: Dice, played: State, events: list[object]) -> Moment:
    state, adjusted = played, []
    for adjustment in bout.adjustments.get(number, ()):
        with placed(f"the adjustment after {step_name(number)}"):
            state, made = adjust(bout.game, state, adjustment)
        adjusted.append(made)
    return Moment(number, step, dice.rolled, played, state, adjusted, events, bout.remarks.get(number, ()), dice.sides)


def die_sides(steps: Iterable[Rolls]) -> Rolls:
    """The sides of each named die throughout a duel: one number if it never changes, and otherwise one a roll."""
    sides: Rolls = {}
    for step in steps:
        for name, sizes in step.items():
            sides.setdefault(name, []).extend(sizes)
    return {name: sizes if len(set(sizes)) > 1 else sizes[:1] for name, sizes in sides.items()}


def values_in(game: AnyGame, state: State) -> Values:
    return [{gauge.name: gauge.value for gauge in game.gauges(state, seat)} for seat in game.seats]


def role_play(game: AnyGame, seat: int, say: str) -> list[Line]:
    return spoken(game.who(seat), say)


def spoken(who: UserText, say: str) -> list[Line]:
    return [line("{who}: {say}", who=who, say=quoted(say))] if say else []


def quoted(say: str) -> Line:
    """In our quotation marks, unless it has its own or is an action between asterisks."""
    is_marked = say.startswith("*") or _QUOTATION.search(say)
    return line("{say}" if is_marked else "“{say}”", say=UserText(say))


def step_name(number: int) -> str:
    return f"step {number}"


@contextmanager
def placed(path: str) -> Iterator[None]:
    """Give any refusal its place in the file."""
    try:
        yield
    except Refusal as refusal:
        raise refusal_at(path, "{cause}", cause=refusal.line) from None
