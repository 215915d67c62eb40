"""Trying a game's endings: who goes out, which side has won, and everyone's place."""

from collections.abc import Collection, Iterator

from engine.game_files.evaluating.scope import Scope
from engine.game_files.evaluating.state import Frame
from engine.game_files.evaluating.targets import standing, within_reach
from engine.game_files.reading.rulebook import EndRule
from engine.rules.parts import Result

LIMIT = "limit"
"""The reason of the draw that ends a duel which has gone on too long."""


def endings_met(scope: Scope) -> Iterator[tuple[EndRule, list[int]]]:
    """In the file's order, each with the fighters for whom it holds."""
    for rule in scope.book.endings:
        if seats := [seat for seat in standing(scope) if _holds(scope, rule, seat)]:
            yield rule, seats


def put_out(scope: Scope, seats: Collection[int], reason: str) -> Result | None:
    """The result, if that leaves at most one side standing."""
    number = max(side.out for side in scope.sides) + 1
    for seat in seats:
        side = scope.sides[seat]
        side.out, side.why_out, side.is_awaited, side.pick = number, reason, False, None
    left = standing(scope)
    return None if len(_teams(scope, left)) > 1 else won_by(scope, left or seats, reason)


def won_by(scope: Scope, seats: Collection[int], reason: str) -> Result:
    """If those seats are of several sides, they draw. The other sides are placed by how long they lasted."""
    teams, best = scope.lineup.teams, _teams(scope, seats)
    lasted = dict.fromkeys(teams, 0)
    for team, side in zip(teams, scope.sides, strict=True):
        lasted[team] = max(lasted[team], 2 * len(teams) if team in best else side.out or len(teams) + 1)
    places = tuple(1 + sum(other > lasted[team] for other in lasted.values()) for team in teams)
    return Result(min(seats) if len(best) == 1 else None, reason, places if len(teams) > 2 else ())


def _holds(scope: Scope, rule: EndRule, seat: int) -> bool:
    """A win must hold against every opponent who stands, and a loss or a draw against any."""
    foes = within_reach(scope, seat, "foes")
    held = (scope.value(rule.test, Frame(seat, foe)) for foe in (foes if rule.names_foe else foes[:1]))
    return all(held) if rule.outcome == "win" else any(held)


def _teams(scope: Scope, seats: Collection[int]) -> set[int]:
    return {scope.lineup.teams[seat] for seat in seats}
