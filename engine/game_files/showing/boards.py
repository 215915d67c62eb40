"""What is shown of a file game's duel besides its narration: bars, effects, questions and buttons."""

from collections.abc import Sequence

from engine.game_files.evaluating.narration import LONGEST, pick_text, so_much, spaced
from engine.game_files.evaluating.scope import Lineup, Scope
from engine.game_files.evaluating.state import FileState
from engine.game_files.evaluating.targets import aimed_at, own_frame, standing
from engine.game_files.limits import LARGEST_VALUE
from engine.game_files.playing.obstacles import costs
from engine.game_files.playing.play import Play, question
from engine.game_files.reading.formulas import as_value
from engine.game_files.reading.rulebook import Pick
from engine.rules.game import Label, Start
from engine.rules.opening import opening_values
from engine.rules.parts import Rules
from engine.text.messages import Gauge, Line, UserText, line, per_text
from engine.text.refusals import Illegal
from engine.text.words import counted, shortened

LONGEST_RUN = LONGEST // 2


def fill_bars(play: Play, start: Sequence[Start]) -> None:
    """Each bar at its start, or at what `start` gives it."""
    scope, bars = play.scope, play.book.bars
    for name, bar in bars.items():
        for seat, side in enumerate(play.sides):
            amount = scope.number(bar.start, own_frame(scope, seat), name)
            if play.narrator and scope.thrown:
                play.narrator.say(f"{play.narrator.who(seat)}'s {spaced(name)}: {play.narrator.working(bar.start)}.")
            side.values[name] = amount
            side.tops = side.tops | ({name: max(amount, 0)} if bar.tops_at_start else {})
            play.runner.set(seat, name, amount)
    for seat, given in enumerate(start):
        if given:
            _carry_in(scope, seat, given)


def _carry_in(scope: Scope, seat: int, start: Start) -> None:
    name, frame = str(scope.base(seat, "name")), own_frame(scope, seat)
    bounds = {gauge.name: limits(scope, seat, gauge) for gauge in _gauges(scope, seat)}
    least, most = ({key: pair[end] for key, pair in bounds.items()} for end in (0, 1))
    now = {key: scope.amount(seat, key) for key in most}
    scope.sides[seat].values |= opening_values(name, start, most, least, usual=now)
    if any(rule.outcome == "lose" and scope.value(rule.test, frame) for rule in scope.book.endings):
        raise Illegal("{name} would have lost already.", name=UserText(name))


def limits(scope: Scope, seat: int, gauge: Gauge) -> tuple[int, int]:
    least = scope.number(scope.book.bars[gauge.name].least, own_frame(scope, seat))
    return least, gauge.maximum if gauge.has_maximum else LARGEST_VALUE


def gauges(lineup: Lineup, state: FileState, seat: int) -> tuple[Gauge, ...]:
    return _gauges(Scope(lineup, state), seat)


def label(lineup: Lineup, rules: Rules, state: FileState, seat: int, pick: Pick) -> Label:
    scope = Scope(lineup, state)
    scope.sides[seat].values |= {part: as_value(word) for part, word in pick.parts.items()}
    name = pick_text(pick, rules) + ("" if pick.at is None else f" on {lineup.sheets[pick.at]['name']}")
    price = costs(scope, seat, pick.move, next(iter(aimed_at(scope, seat, pick)), seat))
    pers = {key: bar.per for key, bar in lineup.book.bars.items()}
    note = ", ".join(so_much(per_text(cost, pers.get(key, 1)), key) for key, cost in price.items() if cost)
    return Label(name[:1].upper() + name[1:], note=note)


def situation(lineup: Lineup, rules: Rules, state: FileState) -> list[Line]:
    if state.result:
        return []
    notes = [f"Round {state.round}."] if lineup.book.is_together else []
    for seat in standing(Scope(lineup, state)):
        if effects := state.sides[seat].effects:
            notes.append(f"{lineup.sheets[seat]['name']} is {', '.join(map(spaced, effects))}.")
    if state.pending:
        asked, step = question(lineup.book, state.frames, state.pending)
        answers = " or ".join(map(rules.called, step.answers))
        notes.append(f"{lineup.sheets[asked]['name']}, choose your {spaced(step.local)}: {spaced(answers)}?")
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


def _gauges(scope: Scope, seat: int) -> tuple[Gauge, ...]:
    frame, shown = own_frame(scope, seat), []
    for name, bar in scope.book.bars.items():
        value = scope.amount(seat, name)
        most = scope.number(bar.most, frame) if bar.most else scope.sides[seat].tops.get(name)
        shown.append(Gauge(name, value, max(value, 1) if most is None else most, bar.per, most is not None))
    return tuple(shown)
