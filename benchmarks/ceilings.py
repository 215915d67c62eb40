"""The most often that any strategy could beat random play, in the games where dice outweigh choices.

    .venv/bin/uv run --no-project --with numpy --with msgspec python -m benchmarks.ceilings

It solves every position between the ready-made fighters, for a player who knows that the opponent is random.
A draw counts as a win, which makes the result an upper bound on the share of decided duels too.
"""

from functools import cache
from itertools import chain, combinations, product
from statistics import mean

import numpy as np

from engine.games.angels import GAME as ANGELS
from engine.games.angels.chances import Chances, answers_to_expect
from engine.games.angels.state import Attack, Layer
from engine.games.parts import SEATS
from engine.games.zoids import GAME as ZOIDS
from engine.games.zoids.rounds import turns_in_a_row
from engine.games.zoids.state import Battle, ZoidsMove

PERFECT = 0
"""The perfect player's seat. A table holds its chance of winning, by what each seat has left, from 1."""
ZOIDS_ROUNDS = 40
"""A battle that is still going after so many counts as a win."""


def losing(size, chances):
    """A matrix from what a fighter has left to what it then has, given the chance of each loss."""
    return sum((chance * np.eye(size, k=-loss, dtype="f") for loss, chance in chances), np.zeros((size, size), "f"))


def struck(attacker, sequels):
    """The table before an attack, from each way that it can go on: a matrix, and the table that follows."""
    if attacker == PERFECT:
        return 1 - sum((1 - table) @ matrix.T for matrix, table in sequels)
    return sum(matrix @ table for matrix, table in sequels)


def chosen(seat, tables):
    return (np.max if seat == PERFECT else np.mean)(tables, axis=0)


def zoids_ceiling(zoids):
    game = ZOIDS(zoids, ZOIDS.options_type(), ZOIDS.rules_type())

    def weapons(seat):
        size, moves = zoids[1 - seat].hp, [ZoidsMove("attack", name) for name in zoids[seat].weapon_names]
        odds = (game.odds(Battle(hp=(hp, hp), first=seat), seat, moves) for hp in range(1, size + 1))
        at_least = np.array([[1] * len(moves), *([float(one.finish) for one in row] for row in odds)])
        return [losing(size, enumerate(-np.diff(column))) for column in at_least.T]

    def opened_by(first, table):
        for seat in [1 - first, *[first] * turns_in_a_row(zoids, first)]:
            table = chosen(seat, [struck(seat, [(matrix, table)]) for matrix in matrices[seat]])
        return table

    matrices = [weapons(seat) for seat in SEATS]
    table = np.ones([zoid.hp for zoid in zoids], "f")
    own, other = np.indices(table.shape)
    for _ in range(ZOIDS_ROUNDS):
        if zoids[0].speed != zoids[1].speed:
            table = opened_by(int(zoids[1].speed > zoids[0].speed), table)
        else:
            opens = (np.sign(other - own) + 1) / 2
            table = opens * opened_by(0, table) + (1 - opens) * opened_by(1, table)
    return float(table[-1, -1])


class AngelsSolver:
    def __init__(self, angels, first):
        self.angels, self.first, self.rules = angels, first, ANGELS.rules_type()
        self.chances = Chances(angels, self.rules, self.rules.rounds)
        self.matrices = cache(self._matrices)

    def ceiling(self):
        specials = [(seat, index) for seat in SEATS for index in range(len(self.angels[seat].specials))]
        subsets = [frozenset(some) for size in range(len(specials) + 1) for some in combinations(specials, size)]
        own, other = np.indices([angel.life for angel in self.angels])
        tables = dict.fromkeys(product((None, *SEATS), subsets), (own >= other).astype("f"))
        for number, seat in product(range(self.rules.rounds, 0, -1), (1 - self.first, self.first)):
            later, tables = tables, {}
            for holder, used in later:
                layer = Layer(life=(1, 1), first=self.first, attacker=seat, round=number, holder=holder, used=(*used,))
                tables[holder, used] = chosen(seat, list(self._moves(layer, later, tables)))
        return float(tables[None, frozenset()][-1, -1])

    def _moves(self, layer, later, now):
        seat, used = layer.attacker, frozenset(layer.used)
        specials = (Attack(special=index) for index in range(len(self.angels[seat].specials)))
        for attack in chain([Attack()], specials, [Attack(grab=True)] * (layer.holder is None)):
            yield chosen(1 - seat, [self._attack(layer, attack, answer, later) for answer in answers_to_expect(layer)])
        if layer.holder == seat:
            yield now[None, used]
        elif layer.holder is not None:
            escape = float(self.chances.escape(seat))
            yield escape * later[None, used] + (1 - escape) * later[layer.holder, used]

    def _attack(self, layer, attack, answer, later):
        seat = layer.attacker
        used = frozenset(layer.used) | ({(seat, attack.special)} if attack.special is not None else set())
        blow, is_late = self.chances.blow(layer, attack, answer), layer.round >= self.rules.ring_out.from_round
        matrices = self.matrices(blow, is_late, layer.holder, attack.grab)
        return struck(seat, [(matrix, later[holder, used]) for holder, matrix in matrices.items()])

    def _matrices(self, blow, is_late, holder, grabs):
        """By who holds afterwards."""
        landings, target, ring_out = self.chances.landings(blow), self.angels[1 - blow.seat], self.rules.ring_out
        avoided = 1 - sum(landings.ways.values()) / landings.throws
        losses = {blow.seat if grabs and blow.answer != "dodge" else holder: [(0, avoided)]}
        for power, ways in landings.ways.items():
            net, chance = max(power - target.defense, 0), ways / landings.throws
            if is_late and power >= ring_out.attack:
                chance *= 1 - ring_out.up_to / ring_out.die
            is_loose = holder == 1 - blow.seat and net >= self.rules.hold.broken_by
            if net < ring_out.net_damage:
                losses.setdefault(blow.seat if grabs else None if is_loose else holder, []).append((net, chance))
        return {after: losing(target.life, chances) for after, chances in losses.items()}


def angels_ceiling(angels):
    openers = [seat for seat in SEATS if angels[seat].speed >= angels[1 - seat].speed]
    return mean(AngelsSolver(angels, first).ceiling() for first in openers)


if __name__ == "__main__":
    for game, ceiling in ((ZOIDS, zoids_ceiling), (ANGELS, angels_ceiling)):
        found = []
        for pair in product(game.ready_made, repeat=2):
            found.append(ceiling(pair))
            print(f"{game.title}: {pair[0].name} against a random {pair[1].name}: {found[-1]:.1%}", flush=True)
        print(f"{game.title}: on average {mean(found):.1%}")
