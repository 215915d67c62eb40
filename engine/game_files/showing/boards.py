"""What is shown of a file game's duel besides its narration: effects, questions and buttons."""

from collections.abc import Sequence

from engine.game_files.evaluating.narration import LONGEST
from engine.game_files.evaluating.scope import Lineup, Scope
from engine.game_files.evaluating.state import FileState
from engine.game_files.evaluating.targets import aimed_at, standing
from engine.game_files.evaluating.wording import (
    amount_text,
    capital,
    pick_text,
    spaced,
)
from engine.game_files.playing.obstacles import costs
from engine.game_files.playing.play import question
from engine.game_files.reading.rulebook import Pick
from engine.rules.game import Label
from engine.rules.parts import Rules
from engine.text.messages import Line, UserText, line
from engine.text.words import counted, shortened

LONGEST_RUN = LONGEST // 2


def label(lineup: Lineup, rules: Rules, state: FileState, seat: int, pick: Pick) -> Label:
    scope = Scope(lineup, state)
    scope.sides[seat].values |= pick.part_values
    name = pick_text(pick, rules) + ("" if pick.at is None else f" on {lineup.name(pick.at)}")
    price = costs(scope, seat, pick.move, next(iter(aimed_at(scope, seat, pick)), seat))
    note = ", ".join(amount_text(lineup.book, key, cost) for key, cost in price.items() if cost)
    return Label(capital(name), note=note)


def situation(lineup: Lineup, rules: Rules, state: FileState) -> list[Line]:
    if state.result:
        return []
    notes = [f"Round {state.round}."] if lineup.book.is_together else []
    for seat in standing(Scope(lineup, state)):
        if effects := state.sides[seat].effects:
            notes.append(f"{lineup.name(seat)} is {', '.join(map(spaced, effects))}.")
    if state.pending:
        asked, step = question(lineup.book, state.frames, state.pending)
        answers = " or ".join(map(rules.called, step.answers))
        notes.append(f"{lineup.name(asked)}, choose your {spaced(step.local)}: {spaced(answers)}?")
    return [Line((UserText(shortened(" ".join(notes), LONGEST_RUN // 3)),))] if notes else []


def run_lines(steps: Sequence[str]) -> list[Line]:
    """Every step if they fit one post, and otherwise the last that do."""
    room, shown = LONGEST_RUN, list[str]()
    for step in reversed(steps):
        room -= len(step) + 1
        if room < 0 and shown:
            break
        shown.insert(0, step)
    left_out = len(steps) - len(shown)
    lead = [line("After {moves}, which `log` shows:", moves=counted(left_out, "move"))] if left_out else []
    return [*lead, *(Line((UserText(step),)) for step in shown)]
