"""The exact odds of an attack against each answer, and of breaking a hold."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, chain, repeat
from operator import mul

from msgspec import Struct
from msgspec.structs import replace

from engine.games.angels.fighters import Angel
from engine.games.angels.rules import AngelsRules, Chance
from engine.games.angels.state import ANSWERS, AngelsMove, Attack, Layer
from engine.rules.odds import ways_to_total


class Blow(Struct, frozen=True):
    """An attack, as far as its dice are concerned."""

    seat: int
    bonus: int
    style: int
    repeat: int
    """The roll that the bonus needs, or 0 if it is free."""
    halved: bool
    answer: str | None


class Spread(Struct, frozen=True):
    """Of so many throws, how many give each power. The powers rise."""

    throws: int
    powers: list[int]
    ways: list[int]

    def reaching(self, power: int) -> int:
        return sum(self.ways[bisect_left(self.powers, power) :])

    def excess(self, over: int, most: int) -> int:
        """By how much the throws exceed a power in all, counting no more than `most` for any one."""
        start, end = bisect_left(self.powers, over), bisect_left(self.powers, over + most)
        ways = self.ways[start:end]
        return sum(map(mul, self.powers[start:end], ways)) - over * sum(ways) + most * self.reaching(over + most)


class Prospect(Struct, frozen=True):
    hit: Fraction
    lost: Fraction
    finish: Fraction
    loosens: Fraction
    """The chance that it hurts enough to break the target's grip."""


class Chances:
    def __init__(self, angels: Sequence[Angel], rules: AngelsRules, rounds: int) -> None:
        self.angels = angels
        self.rules = rules
        self.rounds = rounds
        self._spreads: dict[Blow, Spread] = {}
        self._totals: dict[tuple[int, int], list[int]] = {}

    def attack(self, layer: Layer, move: AngelsMove) -> Attack:
        special = None if move.special is None else self.angels[layer.attacker].special_index(move.special)
        return Attack(move.move == "grab", special, move.style or 0)

    def blow(self, layer: Layer, attack: Attack, answer: str | None) -> Blow:
        seat, bonus, needs = layer.attacker, 0, 0
        if attack.special is not None:
            special = self.angels[seat].specials[attack.special]
            bonus, needs = special.bonus, special.repeat if (seat, attack.special) in layer.used else 0
        return Blow(seat, bonus, attack.style, needs, attack.grab or layer.holder is not None, answer)

    def prospect(self, layer: Layer, blow: Blow) -> Prospect:
        landings, ring_out = self._landings(blow), self.rules.ring_out
        life, armor = layer.life[1 - blow.seat], self.angels[1 - blow.seat].defense
        enough = max(life - layer.life[blow.seat] + 1, 0) if self.is_last(layer) else life
        hits, lost = sum(landings.ways), landings.excess(armor, life)
        loosens = landings.reaching(armor + self.rules.hold.broken_by)
        wins = landings.reaching(armor + min(enough, ring_out.net_damage))
        staggers = max(landings.reaching(ring_out.attack) - wins, 0) if layer.round >= ring_out.from_round else 0
        finish = (wins + staggers * Fraction(min(ring_out.up_to, ring_out.die), ring_out.die)) / landings.throws
        hit, loss, loose = (Fraction(ways, landings.throws) for ways in (hits, lost, loosens))
        return Prospect(hit, loss, finish if enough else Fraction(1), loose)

    def is_last(self, layer: Layer) -> bool:
        """Whether more LIFE wins the duel after this turn."""
        return layer.round >= self.rounds and layer.attacker != layer.first

    def escape(self, held: int) -> Fraction:
        own, other = self.angels[held].strength, self.angels[1 - held].strength
        pulls, grips = (self._total(self.rules.hold.break_die, strength) for strength in (own, other))
        below = list(accumulate(grips, initial=0))
        ways = sum(count * below[min(max(total + own - other, 0), len(grips))] for total, count in enumerate(pulls))
        return Fraction(ways, sum(pulls) * sum(grips))

    def outcomes(self, seat: int) -> int:
        """About how many totals one of this Angel's attacks tells apart."""
        angel, rules = self.angels[seat], self.rules
        return rules.dice_for(angel.strength, angel.speed) * rules.damage_die * rules.multiplier_die

    def _landings(self, blow: Blow) -> Spread:
        """The throws that get past the answer."""
        unanswered, target = replace(blow, answer=None), self.angels[1 - blow.seat]
        if unanswered not in self._spreads:
            self._spreads[unanswered] = self._powers(blow)
        thrown, least = self._spreads[unanswered], target.defense + target.speed
        *beaten, throws = self._guard(target, blow.answer)
        weakest, strongest = bisect_left(thrown.powers, least), bisect_left(thrown.powers, least + len(beaten))
        between = (beaten[power - least] for power in thrown.powers[weakest:strongest])
        failing = chain([beaten[0]] * weakest, between, repeat(beaten[-1]))
        return Spread(thrown.throws * throws, thrown.powers, list(map(mul, thrown.ways, failing)))

    def _powers(self, blow: Blow) -> Spread:
        angel, rules = self.angels[blow.seat], self.rules
        works = _successes(Chance(rules.repeat_die, blow.repeat))
        criticals = _successes(rules.critical)
        multipliers = Counter(dict.fromkeys(range(1, rules.multiplier_die + 1), criticals))
        multipliers[1] += (rules.critical.die - criticals) * rules.multiplier_die
        percent = rules.hold.percent if blow.halved else 100
        totals = self._total(rules.damage_die, angel.strength, angel.speed)
        ways: defaultdict[int, int] = defaultdict(int)
        for bonus, repeats in ((blow.bonus, works), (0, rules.repeat_die - works)):
            for multiplier, times in (multipliers if repeats else {}).items():
                scale, weight = multiplier * percent, times * repeats
                for total, count in enumerate(totals, angel.strength + angel.speed + blow.style + bonus):
                    ways[total * scale // 100] += count * weight
        powers = sorted(ways)
        return Spread(sum(ways.values()), powers, [ways[power] for power in powers])

    def _guard(self, target: Angel, answer: str | None) -> list[int]:
        """How many of the answer's throws fail against each margin over DEF and SPD, and last, how many there are."""
        if answer is None:
            return [1, 1]
        if answer == "dodge":
            dodge, dice = self.rules.dodge, self.rules.dice_for(target.speed)
            return [(dodge.die - _successes(dodge)) ** dice, dodge.die**dice]
        below = list(accumulate(self._total(self.rules.defense_die, target.defense, target.speed), initial=0))
        return [*below, below[-1]]

    def _total(self, sides: int, *stats: int) -> list[int]:
        dice = self.rules.dice_for(*stats)
        if (dice, sides) not in self._totals:
            self._totals[dice, sides] = ways_to_total(dice, sides)
        return self._totals[dice, sides]


def answers_to_expect(layer: Layer) -> Sequence[str | None]:
    """Inside a hold nobody chooses: the holder dodges, and the held Angel cannot."""
    if layer.holder is None:
        return ANSWERS
    return [None if layer.holder == layer.attacker else "dodge"]


def _successes(chance: Chance) -> int:
    return min(max(chance.die + 1 - chance.needs, 0), chance.die)
