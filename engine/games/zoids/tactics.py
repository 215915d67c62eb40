"""The odds of a Zoid's weapons, and the bot's choice among them.

The ways to roll each total are a polynomial's coefficients. They are packed side by side into one integer, so
that adding a roll is a few shifts and sums however many totals there are.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import comb, inf
from operator import mul

from engine.games.zoids.attacks import is_evaded
from engine.games.zoids.events import Pair
from engine.games.zoids.fighters import Weapon, Zoid
from engine.games.zoids.rules import Miss, Misses, ZoidsRules
from engine.games.zoids.state import Battle, ZoidsMove
from engine.rules.odds import Odds, too_many_outcomes

MOST_WORK = 5 * 10**8
"""Bytes added up for one table of odds: about a fifth of a second's worth. Six-sided dice never need as many."""
LARGEST_PLAN = 250_000
LARGEST_PLANNED_DIE = 20


def weapon_odds(battle: Battle, zoids: Sequence[Zoid], seat: int, rules: ZoidsRules) -> list[Odds]:
    if _work(zoids, seat, rules) > MOST_WORK:
        raise too_many_outcomes()
    return [_odds(battle, zoids, seat, weapon, rules) for weapon in zoids[seat].weapons]


def best_weapon(battle: Battle, zoids: Sequence[Zoid], seat: int, rules: ZoidsRules) -> Weapon:
    """The one that leads to a knockout in the fewest attacks on average. Past what it can plan, the hardest-hitting."""
    weapons = tuple(weapon for weapon in zoids[seat].weapons if not is_evaded(zoids, seat, weapon, rules))
    if not weapons:
        return zoids[seat].weapons[0]
    hp, sides = zoids[1 - seat].hp, rules.damage_die
    if (
        hp * sum(weapon.damage + weapon.rolls * sides**2 + 1 for weapon in weapons) > LARGEST_PLAN
        or sides > LARGEST_PLANNED_DIE
    ):
        return max(weapons, key=lambda weapon: weapon.damage + weapon.rolls * (sides + 1) ** 2 / 4)
    return _plan(weapons, sides, rules.misses, hp)[battle.hp[1 - seat] - 1]


@lru_cache(maxsize=64)
def _plan(weapons: tuple[Weapon, ...], sides: int, misses: Misses, hp: int) -> list[Weapon]:
    """The weapon for each HP that the target can have left, from 1."""
    spreads = {}
    for weapon in weapons:
        throws, (hits,) = sides ** (2 * weapon.rolls), _hits(weapon.rolls, sides, misses, None)
        harmless, *chances = [0] * min(weapon.damage, hp) + [*_hits(weapon.rolls, sides, misses, hp)]
        spreads[weapon] = (hits - harmless) / throws, [ways / throws for ways in chances]
    needed: list[float] = []  # the attacks that each lower HP takes, highest first
    plan = []
    for _ in range(hp):
        attacks = {
            weapon: (1 + sum(map(mul, chances, needed))) / harms if harms else inf
            for weapon, (harms, chances) in spreads.items()
        }
        plan.append(min(attacks, key=attacks.__getitem__))
        needed.insert(0, attacks[plan[-1]])
    return plan


def _odds(battle: Battle, zoids: Sequence[Zoid], seat: int, weapon: Weapon, rules: ZoidsRules) -> Odds:
    move, left = ZoidsMove("attack", weapon.name), battle.hp[1 - seat]
    if is_evaded(zoids, seat, weapon, rules):
        return Odds(move, Fraction(0), {"hp": Fraction(0)})
    throws = rules.damage_die ** (2 * weapon.rolls)
    (hits,) = _hits(weapon.rolls, rules.damage_die, rules.misses, None)
    ways = _hits(weapon.rolls, rules.damage_die, rules.misses, zoids[1 - seat].hp)[: max(left - weapon.damage, 0)]
    wins = hits - sum(ways)
    lost = wins * left + sum(count * damage for damage, count in enumerate(ways, weapon.damage))
    return Odds(move, Fraction(hits, throws), {"hp": Fraction(lost, throws)}, Fraction(wins, throws))


class _Totals:
    """Packed counts of the totals below a limit. Without one, totals are not told apart, and there is one count."""

    def __init__(self, rolls: int, sides: int, limit: int | None) -> None:
        self._bytes = int(sides ** (2 * rolls)).bit_length() // 8 + 1
        self._step = 0 if limit is None else 8 * self._bytes
        self.length = 1 if limit is None else min(limit, rolls * sides**2 + 1)
        self.size = self.length * self._bytes

    def rolled(self, ways: int, products: Counter[int]) -> int:
        """The counts after one more roll, which can show each product in so many ways."""
        shifted = sum(count * ways << self._step * value for value, count in products.items() if self._fits(value))
        return self.cut(shifted)

    def raised(self, ways: int, points: int) -> int:
        return ways << self._step * points

    def cut(self, ways: int) -> int:
        return ways & (1 << 8 * self.size) - 1

    def unpacked(self, ways: int) -> tuple[int, ...]:
        packed = ways.to_bytes(self.size, "little")
        return tuple(int.from_bytes(packed[at : at + self._bytes], "little") for at in range(0, self.size, self._bytes))

    def _fits(self, value: int) -> bool:
        return not self._step or value < self.length


@lru_cache(maxsize=64)
def _hits(rolls: int, sides: int, misses: Misses, limit: int | None) -> tuple[int, ...]:
    """How many throws hit with each total below the limit."""
    totals, pairs = _Totals(rolls, sides, limit), _pairs(sides)
    every, any_roll = 1, _products(pairs)
    for _ in range(rolls):
        every = totals.rolled(every, any_roll)
    missing = _misses(totals, pairs, rolls, misses.by_rolls.get(rolls), misses.spare_ones) if rolls else 0
    return totals.unpacked(every - missing)


def _misses(totals: _Totals, pairs: list[Pair], rolls: int, row: Miss | None, spare_ones: int) -> int:
    """A roll is a double 1, low, or neither, and a miss depends only on how many there are of each."""
    low = [pair for pair in pairs[1:] if min(pair) == 1 and (row is None or max(pair) <= row.beside)]
    a_low, a_high = _products(low), _products(set(pairs[1:]) - set(low))
    lows = [1]
    for _ in range(rolls):
        lows.append(totals.rolled(lows[-1], a_low))
    missing = 0
    for highs in range(rolls, -1, -1):
        rest = rolls - highs
        fewest_doubles = highs + spare_ones if row is None else 1 if rest > row.others else rolls + 1
        missing = totals.rolled(missing, a_high) + comb(rolls, highs) * sum(
            totals.raised(comb(rest, doubles) * lows[rest - doubles], doubles)
            for doubles in range(fewest_doubles, rest + 1)
        )
    return totals.cut(missing)


def _work(zoids: Sequence[Zoid], seat: int, rules: ZoidsRules) -> int:
    sides, different = rules.damage_die, {weapon.rolls for weapon in zoids[seat].weapons}
    return sum(rolls * sides**2 // 2 * _Totals(rolls, sides, zoids[1 - seat].hp).size for rolls in different)


def _pairs(sides: int) -> list[Pair]:
    """The double 1 comes first."""
    return [(one + 1, other + 1) for one, other in product(range(sides), repeat=2)]


def _products(pairs: Iterable[Pair]) -> Counter[int]:
    return Counter(one * other for one, other in pairs)
