"""The geometry of line charts, in percentages, so that one SVG fits every screen without shrinking its text."""

from collections.abc import Sequence
from itertools import count

from msgspec import Struct

MOST_POINTS = 400
MOST_TICKS = 5

Point = tuple[float, float]


class Trace(Struct, frozen=True):
    name: str
    points: list[Point]

    @property
    def path(self) -> str:
        """A long trace is thinned, and keeps its last point."""
        stride = -(-len(self.points) // MOST_POINTS)
        return " ".join(f"{x},{y}" for x, y in [*self.points[:-1:stride], self.points[-1]])


class Chart(Struct, frozen=True):
    traces: list[Trace]
    ticks: dict[int, float]
    """The height of each value that the axis names."""


def chart_of(series: Sequence[tuple[str, Sequence[Point]]], including: Sequence[float] = ()) -> Chart:
    """Each series needs a point. The axis covers their values, and those that it is `including`."""
    xs = [x for _, points in series for x, _ in points]
    ys = [*(y for _, points in series for _, y in points), *including]
    ticks = _ticks(min(ys), max(ys))
    left, width, top, height = min(xs), max(xs) - min(xs), ticks[-1], ticks[-1] - ticks[0]

    def placed(x: float, y: float) -> Point:
        return round(100 * (x - left) / (width or 1), 2), round(100 * (top - y) / height, 2)

    traces = [Trace(name, [placed(*point) for point in points]) for name, points in series]
    return Chart(traces, {tick: placed(left, tick)[1] for tick in ticks})


def _ticks(low: float, high: float) -> range:
    """Round whole numbers, at least two, from at or below `low` to at or above `high`."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if -(-high // step) - low // step <= MOST_TICKS)
    first = int(low // step) * step
    return range(first, max(int(-(-high // step)) * step, first + step) + 1, step)
