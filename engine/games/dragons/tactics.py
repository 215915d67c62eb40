"""The odds of a dragon's moves, and the bot's choice among them."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from engine.games.dragons import turns
from engine.games.dragons.actions import act
from engine.games.dragons.rules import DIE, Attack, DragonsRules, Repair, Rest
from engine.games.dragons.state import Condition, DragonsState
from engine.rules.dice import Rolls, ScriptedDice
from engine.rules.odds import Odds
from engine.rules.parts import Move

THROWS = DIE * DIE
WORTH = {"armor": 0.6, "shield": 0.1, "stamina": 0.3}
"""What the bot would give for a point of each, in health."""
UNSPENT_WORTH = 0.1
"""The same for a point of damage in an attack that works once, and has not been used."""
VICTORY = 3
"""In full bars of health: more than any lead."""


class Tactician:
    def __init__(self, maximums: Sequence[int], rules: DragonsRules) -> None:
        self._maximums = maximums
        self._rules = rules

    def odds(self, state: DragonsState, verb: str) -> Odds:
        seat, row = state.to_move, self._rules.moves.named(verb)
        target = state.dragons[1 - seat]
        lost, wins = dict.fromkeys(("health", "armor", "shield"), 0), 0
        for ways, struck, after in self._outcomes(state, verb):
            wins += ways * bool(after.result and after.result.winner == seat)
            for gauge in lost:
                lost[gauge] += ways * (getattr(target, gauge) - getattr(struck.dragons[1 - seat], gauge))
        if not isinstance(row, Attack):
            return Odds(Move(verb), finish=Fraction(wins, THROWS))
        losses = {gauge: Fraction(points, THROWS) for gauge, points in lost.items()}
        return Odds(Move(verb), Fraction(DIE + 1 - row.hits_from, DIE), losses, Fraction(wins, THROWS))

    def best_move(self, state: DragonsState, moves: Sequence[Move]) -> Move:
        """The one that leaves the mover furthest ahead on average."""

        def promise(move: Move) -> float:
            return sum(ways * self._lead(after, state.to_move) for ways, _, after in self._outcomes(state, move.move))

        return max(moves, key=promise)

    def _lead(self, state: DragonsState, seat: int) -> float:
        if state.result is None:
            return self._worth(state.dragons[seat]) - self._worth(state.dragons[1 - seat])
        sign = 0 if state.result.winner is None else 1 if state.result.winner == seat else -1
        return sign * VICTORY * self._maximums[seat]

    def _worth(self, dragon: Condition) -> float:
        spent = (self._rules.moves.named(verb) for verb in dragon.spent)
        return (
            dragon.health
            - dragon.poisoned_turns * self._rules.poison.health
            + WORTH["armor"] * dragon.armor
            + WORTH["shield"] * dragon.shield
            + WORTH["stamina"] * dragon.stamina
            - UNSPENT_WORTH * sum(row.damage for row in spent if isinstance(row, Attack))
        )

    def _outcomes(self, state: DragonsState, verb: str) -> Iterator[tuple[int, DragonsState, DragonsState]]:
        """In how many throws each comes about, the state after the move, and the state as the next turn opens."""
        for ways, rolls in _throws(self._rules.moves.named(verb)):
            if ways:
                struck, _ = act(state, verb, self._maximums[state.to_move], self._rules, ScriptedDice(rolls))
                yield ways, struck, turns.after_move(struck, self._rules)[0]


def _throws(row: Attack | Rest | Repair) -> list[tuple[int, Rolls]]:
    """One throw of each kind that the move tells apart, and how many of two dice's throws are of that kind."""
    match row:
        case Rest():
            return [(THROWS, {})]
        case Repair():
            fails = (row.works_from - 1) * DIE
            return [(fails, {"repair": [1]}), (THROWS - fails, {"repair": [DIE]})]
        case Attack():
            hits = DIE + 1 - row.hits_from
            return [
                (THROWS - hits * DIE, {"hit": [1]}),
                (hits * row.blocked_up_to, {"hit": [DIE], "block": [1]}),
                (hits * (DIE - row.blocked_up_to), {"hit": [DIE], "block": [DIE]}),
            ]
