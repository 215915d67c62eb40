"""Who acts when."""

from collections.abc import Sequence

from engine.games.zoids.events import OrderSettled, Pair
from engine.games.zoids.fighters import Zoid
from engine.games.zoids.rules import ZoidsRules
from engine.games.zoids.state import Battle
from engine.rules.dice import Dice


def settle_order(number: int, zoids: Sequence[Zoid], hp: Pair, rules: ZoidsRules, dice: Dice) -> OrderSettled:
    speeds = (zoids[0].speed, zoids[1].speed)
    if speeds[0] != speeds[1]:
        return OrderSettled(number, speeds.index(max(speeds)), "speed", (speeds,))
    if hp[0] != hp[1]:
        return OrderSettled(number, hp.index(min(hp)), "hp", (hp,))
    throws: list[Pair] = []
    while not throws or throws[-1][0] == throws[-1][1]:
        throws.append(roll_pair("initiative", rules.initiative_die, dice))
    return OrderSettled(number, throws[-1].index(max(throws[-1])), "initiative", tuple(throws))


def turns_in_a_row(zoids: Sequence[Zoid], first: int) -> int:
    """How many turns the Zoid that opens a round takes before the other takes its one."""
    return zoids[first].speed // zoids[1 - first].speed


def attacker_in(battle: Battle, zoids: Sequence[Zoid]) -> int:
    return battle.first if battle.attacks < turns_in_a_row(zoids, battle.first) else 1 - battle.first


def roll_pair(name: str, sides: int, dice: Dice) -> Pair:
    return dice.roll(name, sides), dice.roll(name, sides)
