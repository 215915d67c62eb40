"""Whether an attack lands, and how hard."""

from collections.abc import Sequence

from engine.games.zoids.events import Evaded, Hit, Missed, Pair
from engine.games.zoids.fighters import Weapon, Zoid
from engine.games.zoids.rounds import roll_pair
from engine.games.zoids.rules import Misses, ZoidsRules
from engine.rules.dice import Dice


def fire(zoids: Sequence[Zoid], seat: int, weapon: Weapon, rules: ZoidsRules, dice: Dice) -> Hit | Missed | Evaded:
    if is_evaded(zoids, seat, weapon, rules):
        return Evaded(seat, weapon)
    rolls = tuple(roll_pair("damage", rules.damage_die, dice) for _ in range(weapon.rolls))
    if rolls and _is_miss(rolls, rules.misses):
        return Missed(seat, weapon, rolls)
    return Hit(seat, weapon, rolls, weapon.damage + sum(one * other for one, other in rolls))


def is_evaded(zoids: Sequence[Zoid], seat: int, weapon: Weapon, rules: ZoidsRules) -> bool:
    return not weapon.rolls and zoids[1 - seat].speed >= rules.evasion * zoids[seat].speed


def _is_miss(rolls: Sequence[Pair], misses: Misses) -> bool:
    row = misses.by_rolls.get(len(rolls))
    if row is None:
        return sum(roll.count(1) for roll in rolls) >= len(rolls) + misses.spare_ones
    low_rolls = sum(min(roll) == 1 and max(roll) <= row.beside for roll in rolls)
    return (1, 1) in rolls and low_rolls - 1 >= row.others
