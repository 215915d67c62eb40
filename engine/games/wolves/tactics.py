"""The odds of an attack. A wolf has nothing to choose."""

from collections.abc import Sequence
from fractions import Fraction

from engine.games.wolves.events import Attacked
from engine.games.wolves.fight import attack
from engine.games.wolves.fighters import Wolf
from engine.games.wolves.rules import WolvesRules
from engine.games.wolves.state import HitTest, WolvesState
from engine.rules.dice import ScriptedDice
from engine.rules.odds import Odds
from engine.rules.parts import Move


def attack_odds(state: WolvesState, wolves: Sequence[Wolf], hit_test: HitTest, rules: WolvesRules) -> Odds:
    target, hits, lost, wins = 1 - state.to_move, 0, 0, 0
    for face in range(1, rules.die + 1):
        after, events = attack(state, wolves, hit_test, rules, ScriptedDice({"attack": [face]}))
        hits += any(isinstance(event, Attacked) and event.hit for event in events)
        lost += state.hp[target] - after.hp[target]
        wins += after.result is not None
    return Odds(Move("attack"), Fraction(hits, rules.die), {"hp": Fraction(lost, rules.die)}, Fraction(wins, rules.die))
