"""Which moves a fighter can make now, and what stands in the way of the others."""

from collections.abc import Iterator
from typing import Literal

from engine.game_files.evaluating.scope import Scope
from engine.game_files.evaluating.state import Frame
from engine.game_files.evaluating.targets import aimed_at, nameable
from engine.game_files.reading.rulebook import Pick

Obstacle = Literal["for", "uses", "cooldown", "target", "cost", "needs"]


def open_picks(scope: Scope, seat: int, pick: Pick) -> Iterator[Pick]:
    """The pick at each target that nothing stands in the way of."""
    reach = nameable(scope, seat, pick.move)
    for aimed in [Pick(pick.move, pick.parts, other) for other in reach] if len(reach) > 1 else [pick]:
        if not obstacle(scope, seat, aimed):
            yield aimed


def obstacle(scope: Scope, seat: int, pick: Pick) -> Obstacle | None:
    rule, side = scope.book.moves[pick.move], scope.sides[seat]
    if not _is_for(scope, seat, pick.move):
        return "for"
    if rule.uses is not None and side.used.get(pick.move, 0) >= rule.uses:
        return "uses"
    if side.cooling.get(pick.move, -1) >= side.turns:
        return "cooldown"
    if not (targets := aimed_at(scope, seat, pick)):
        return "target"
    values = side.values
    if pick.parts:
        side.values = values | pick.part_values
    try:
        if any(scope.amount(seat, key) < cost for key, cost in costs(scope, seat, pick.move, targets[0]).items()):
            return "cost"
        if rule.needs and not any(scope.value(rule.needs, Frame(seat, foe, pick.move)) for foe in targets):
            return "needs"
    finally:
        side.values = values
    return None


def _is_for(scope: Scope, seat: int, move: str) -> bool:
    options, sheet = scope.book.moves[move].only_for, scope.lineup.sheets[seat]
    return not options or any(str(sheet[choice]) in options for choice in scope.book.choices)


def costs(scope: Scope, seat: int, move: str, foe: int) -> dict[str, int]:
    cost = scope.book.moves[move].cost
    return {key: scope.number(formula, Frame(seat, foe, move)) for key, formula in cost.items()}
