"""Which moves a fighter can make now, and why not the others."""

from collections.abc import Iterator
from typing import Literal

from engine.game_files.evaluating.narration import so_much
from engine.game_files.evaluating.scope import Scope
from engine.game_files.evaluating.state import Frame
from engine.game_files.evaluating.targets import SINGLE, aimed_at, within_reach
from engine.game_files.reading.formulas import as_value
from engine.game_files.reading.rulebook import Pick
from engine.text.messages import Line, UserText, line
from engine.text.words import counted

Obstacle = Literal["for", "uses", "cooldown", "target", "cost", "needs"]

_REACHES = {
    "foe": "it is for a foe",
    "ally": "it is for an ally",
    "self": "it takes no target",
    "foes": "it takes no target",
    "allies": "it takes no target",
}


def open_picks(scope: Scope, seat: int, pick: Pick) -> Iterator[Pick]:
    """The pick at each target that nothing stands in the way of."""
    target = scope.book.moves[pick.move].target
    reach = within_reach(scope, seat, target) if target in SINGLE else []
    for aimed in [Pick(pick.move, pick.parts, other) for other in reach] if len(reach) > 1 else [pick]:
        if not obstacle(scope, seat, aimed):
            yield aimed


def obstacle(scope: Scope, seat: int, pick: Pick) -> Obstacle | None:
    rule, side = scope.book.moves[pick.move], scope.sides[seat]
    if not is_for(scope, seat, pick.move):
        return "for"
    if rule.uses is not None and side.used.get(pick.move, 0) >= rule.uses:
        return "uses"
    if side.cooling.get(pick.move, -1) >= side.turns:
        return "cooldown"
    if not (targets := aimed_at(scope, seat, pick)):
        return "target"
    values = side.values
    if pick.parts:
        side.values = values | {part: as_value(word) for part, word in pick.parts.items()}
    try:
        if any(scope.amount(seat, key) < cost for key, cost in costs(scope, seat, pick.move, targets[0]).items()):
            return "cost"
        if rule.needs and not any(scope.value(rule.needs, Frame(seat, foe, pick.move)) for foe in targets):
            return "needs"
    finally:
        side.values = values
    return None


def is_for(scope: Scope, seat: int, move: str) -> bool:
    options, sheet = scope.book.moves[move].only_for, scope.lineup.sheets[seat]
    return not options or any(str(sheet[choice]) in options for choice in scope.book.choices)


def costs(scope: Scope, seat: int, move: str, foe: int) -> dict[str, int]:
    cost = scope.book.moves[move].cost
    return {key: scope.number(formula, Frame(seat, foe, move)) for key, formula in cost.items()}


def _why_no_target(scope: Scope, pick: Pick) -> Line:
    if pick.at is not None and pick.at < len(scope.sides) and scope.sides[pick.at].out:
        return line("{name} is out", name=UserText(str(scope.lineup.sheets[pick.at]["name"])))
    return line(_REACHES.get(scope.book.moves[pick.move].target, "there is no such target for it"))


def why_not(scope: Scope, seat: int, pick: Pick, found: Obstacle) -> Line:
    """It completes “Ash cannot use bite: ...”."""
    rule, side = scope.book.moves[pick.move], scope.sides[seat]
    match found:
        case "for":
            return line("it is for {options}", options=UserText(" or ".join(rule.only_for)))
        case "uses":
            return line("it can be used {times} in a duel", times=counted(rule.uses or 0, "time"))
        case "cooldown":
            return line("it is ready again in {turns}", turns=counted(side.cooling[pick.move] - side.turns + 1, "turn"))
        case "target":
            return _why_no_target(scope, pick)
        case "cost":
            price = ", ".join(so_much(formula.text, key) for key, formula in rule.cost.items())
            return line("it costs {price}", price=UserText(price))
    return line("it needs {need}", need=UserText(rule.needs.text if rule.needs else ""))
