"""Who is still fighting, on whose side, and whom a move can be aimed at."""

from engine.game_files.evaluating.scope import Scope
from engine.game_files.evaluating.state import Frame
from engine.game_files.reading.rulebook import Pick, Target


def standing(scope: Scope) -> list[int]:
    return [seat for seat, side in enumerate(scope.sides) if not side.out]


def within_reach(scope: Scope, seat: int, target: Target) -> list[int]:
    teams = scope.lineup.teams
    match target:
        case "foe" | "foes":
            return [other for other in standing(scope) if teams[other] != teams[seat]]
        case "ally":
            return [other for other in standing(scope) if teams[other] == teams[seat] and other != seat]
        case "allies":
            return [other for other in standing(scope) if teams[other] == teams[seat]]
    return standing(scope) if target == "any" else [seat]


def nameable(scope: Scope, seat: int, move: str) -> list[int]:
    """Whom a player can name as the move's target. It is nobody for a move on several."""
    target = scope.book.moves[move].target
    return [] if target in ("foes", "allies") else within_reach(scope, seat, target)


def aimed_at(scope: Scope, seat: int, pick: Pick) -> list[int]:
    """Nobody, if its target has gone out since it was picked."""
    reach = within_reach(scope, seat, scope.book.moves[pick.move].target)
    return reach if pick.at is None else [other for other in reach if other == pick.at]


def own_frame(scope: Scope, seat: int) -> Frame:
    """Outside a move, `foe` is the opponent last aimed at, or else the next who stands."""
    count, teams = len(scope.sides), scope.lineup.teams
    if count == 2:
        return Frame(seat, 1 - seat)
    foes = [other % count for other in range(seat + 1, seat + count) if teams[other % count] != teams[seat]]
    return Frame(seat, min(foes, key=lambda foe: (bool(scope.sides[foe].out), foe != scope.sides[seat].aim)))
