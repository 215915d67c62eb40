"""Estimates with their 95% confidence intervals."""

from collections import Counter
from math import hypot, sqrt

from msgspec import Struct

Z = 1.959964


class Estimate(Struct, frozen=True):
    value: float
    low: float
    high: float

    @property
    def is_clear(self) -> bool:
        """For a change: whether its interval leaves out zero."""
        return self.low > 0 or self.high < 0


def rate(count: int, total: int) -> Estimate | None:
    """Wilson's score interval, which stays true near 0% and 100%."""
    if not total:
        return None
    middle = (count + Z**2 / 2) / (total + Z**2)
    reach = Z * sqrt(count * (total - count) / total + Z**2 / 4) / (total + Z**2)
    return _rounded(count / total, max(middle - reach, 0.0), min(middle + reach, 1.0))


def mean(counts: Counter[int]) -> Estimate | None:
    total = counts.total()
    if total < 2:
        return None
    average = sum(value * count for value, count in counts.items()) / total
    squares = sum(count * (value - average) ** 2 for value, count in sorted(counts.items()))
    reach = Z * sqrt(squares / (total - 1) / total)
    return _rounded(average, average - reach, average + reach)


def change(before: Estimate | None, after: Estimate | None) -> Estimate | None:
    """Newcombe's interval. It takes the runs as independent, which is cautious, since they share their dice."""
    if before is None or after is None:
        return None
    value = after.value - before.value
    down = hypot(after.value - after.low, before.high - before.value)
    up = hypot(after.high - after.value, before.value - before.low)
    return _rounded(value, value - down, value + up)


def percentile(counts: Counter[int], share: float) -> int | None:
    """The least value that this share of the counts do not exceed."""
    seen, wanted = 0, share * counts.total()
    for value in sorted(counts):
        seen += counts[value]
        if seen >= wanted:
            return value
    return None


def _rounded(*numbers: float) -> Estimate:
    return Estimate(*(round(number, 6) for number in numbers))
