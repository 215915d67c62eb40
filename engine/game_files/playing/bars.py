"""A fighter's bars: how they start, how they stand, and their bounds."""

from collections.abc import Sequence

from engine.game_files.evaluating.scope import Scope
from engine.game_files.evaluating.targets import own_frame
from engine.game_files.evaluating.wording import (
    spaced,
)
from engine.game_files.limits import LARGEST_VALUE
from engine.game_files.playing.play import Play
from engine.rules.game import Start
from engine.rules.opening import opening_values
from engine.text.messages import Gauge, UserText
from engine.text.refusals import Illegal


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
    name, frame = scope.lineup.name(seat), own_frame(scope, seat)
    bounds = {gauge.name: limits(scope, seat, gauge) for gauge in gauges(scope, seat)}
    least, most = ({key: pair[end] for key, pair in bounds.items()} for end in (0, 1))
    now = {key: scope.amount(seat, key) for key in most}
    scope.sides[seat].values |= opening_values(name, start, most, least, usual=now)
    if any(rule.outcome == "lose" and scope.value(rule.test, frame) for rule in scope.book.endings):
        raise Illegal("{name} would have lost already.", name=UserText(name))


def limits(scope: Scope, seat: int, gauge: Gauge) -> tuple[int, int]:
    least = scope.number(scope.book.bars[gauge.name].least, own_frame(scope, seat))
    return least, gauge.maximum if gauge.has_maximum else LARGEST_VALUE


def gauges(scope: Scope, seat: int) -> tuple[Gauge, ...]:
    frame, shown = own_frame(scope, seat), []
    for name, bar in scope.book.bars.items():
        value = scope.amount(seat, name)
        most = scope.number(bar.most, frame) if bar.most else scope.sides[seat].tops.get(name)
        shown.append(Gauge(name, value, max(value, 1) if most is None else most, bar.per, most is not None))
    return tuple(shown)
