"""The order in which fighters take their turns."""

from itertools import groupby, zip_longest

from engine.game_files.evaluating.narration import Narrator
from engine.game_files.evaluating.scope import Scope
from engine.game_files.evaluating.targets import own_frame, standing
from engine.game_files.limits import MOST_REPEATS
from engine.game_files.reading.formulas import Formula


def turn_order(scope: Scope, narrator: Narrator | None) -> tuple[int, ...]:
    first = "challenger" if scope.book.is_together else scope.book.first
    sides: dict[int, list[int]] = {}
    for seat in standing(scope):
        sides.setdefault(scope.lineup.teams[seat], []).append(seat)
    teams = list(sides.values())
    if first == "coin" and scope.dice:
        face = scope.dice.roll("first", len(teams))
        teams = teams[face - 1 :] + teams[: face - 1]
        if narrator:
            narrator.say(f"First: d{len(teams)} ({face}), so {narrator.who(teams[0][0])} begins.")
    if isinstance(first, Formula):
        return tuple(_highest_first(scope, narrator, first, standing(scope), MOST_REPEATS if first.has_dice else 0))
    return tuple(seat for row in zip_longest(*teams) for seat in row if seat is not None)


def _highest_first(
    scope: Scope, narrator: Narrator | None, first: Formula, seats: list[int], rerolls: int
) -> list[int]:
    """Those who tie roll again among themselves. Where they cannot, they go in the order of their seats."""
    totals, told = {}, []
    for seat in seats:
        totals[seat] = scope.number(first, own_frame(scope, seat), "first")
        if narrator:
            told.append(f"{narrator.who(seat)} {narrator.working(first) or totals[seat]}")
    if narrator:
        narrator.say(f"{'First' if rerolls in (0, MOST_REPEATS) else 'The tie'}: {', '.join(told)}.")
    order = []
    for _, group in groupby(sorted(seats, key=lambda seat: -totals[seat]), totals.get):
        tied = list(group)
        order += _highest_first(scope, narrator, first, tied, rerolls - 1) if len(tied) > 1 and rerolls else tied
    return order
