"""When the duels of one match have decided it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

SeriesEntry = Literal["higher", "lower", "draw", "void"]
"""Which seed won a duel, or how neither did."""


class Series(NamedTuple):
    higher: int
    lower: int
    is_over: bool
    is_replay: bool
    """Whether the latest duel is to be played again."""


def series_of(outcomes: Sequence[SeriesEntry], best_of: int, *, needs_winner: bool) -> Series:
    """A void is replayed once, and so is a draw where a winner is needed. Then it is drawn, or the higher seed's."""
    counted: list[SeriesEntry] = []
    replayed: set[SeriesEntry] = set()
    for outcome in outcomes:
        is_undecided = outcome == "void" or (outcome == "draw" and needs_winner)
        if is_undecided and outcome not in replayed:
            replayed.add(outcome)
        else:
            counted.append("higher" if is_undecided and needs_winner else outcome)
            replayed.clear()
    higher, lower, left = counted.count("higher"), counted.count("lower"), best_of - len(counted)
    return Series(higher, lower, is_over=not left or abs(higher - lower) > left, is_replay=bool(replayed))
