"""Who meets whom in a simulation, under one set of rules."""

from collections.abc import Iterator
from itertools import combinations, product
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.balance.duels import Batch, Style, Tally
from engine.balance.portable import Portable
from engine.rules.game import AnyGame
from engine.rules.parts import Options, Rules, Sheet
from engine.text.refusals import Refusal

Play = Literal["bot", "random", "bot-vs-random"]
STYLES: dict[Play, tuple[Style, Style]] = {
    "bot": ("bot", "bot"),
    "random": ("random", "random"),
    "bot-vs-random": ("bot", "random"),
}
Pair = tuple[int, int]
Results = dict[Pair, Tally]
"""By the places of two fighters in the list."""

BATCH = 50
FILE_BATCH = 4
"""The bot of a game file looks ahead, so its duels are slow."""
USUAL_DUELS = 1000


class Simulation(Struct, frozen=True, kw_only=True):
    game: type[AnyGame]
    fighters: tuple[Sheet, ...]
    options: Options
    rules: Rules
    play: Play
    duels: int = USUAL_DUELS
    """For each pair."""
    seed: int

    @property
    def is_symmetric(self) -> bool:
        """Whether both sides play alike, so that a pair meets once and a fighter does not meet itself."""
        return len(set(STYLES[self.play])) == 1 and len(self.fighters) > 1

    def barred(self) -> dict[Pair, Refusal]:
        """The pairs that the game does not let meet, and why."""
        refusals = {}
        for pair in self.pairs():
            try:
                self._pairing(pair).check_pairing()
            except Refusal as refusal:
                refusals[pair] = refusal
        return refusals

    def batches(self) -> Iterator[tuple[Pair, Batch]]:
        """A pair's seed comes from its names, so another fighter in the list changes none of its duels."""
        barred = self.barred()
        for pair in (pair for pair in self.pairs() if pair not in barred):
            game = self._pairing(pair)
            seed = repr([self.seed, *(fighter.name for fighter in game.fighters)])
            for numbers in shares(self.duels, FILE_BATCH if game.source else BATCH):
                yield pair, Batch(Portable.of(game), STYLES[self.play], seed, numbers)

    def rows(self, results: Results) -> list[dict[int, Tally]]:
        """Each fighter's tally against each opponent, from its own side."""
        rows: list[dict[int, Tally]] = [{} for _ in self.fighters]
        for (one, other), tally in sorted(results.items()):
            rows[one][other] = tally
            if self.is_symmetric:
                rows[other][one] = replace(tally, wins=tally.losses, losses=tally.wins)
        return rows

    def pairs(self) -> list[Pair]:
        places = range(len(self.fighters))
        return list(combinations(places, 2) if self.is_symmetric else product(places, places))

    def _pairing(self, pair: Pair) -> AnyGame:
        return self.game([self.fighters[place] for place in pair], self.options, self.rules)


def shares(duels: int, size: int) -> Iterator[range]:
    return (range(first, min(first + size, duels)) for first in range(0, duels, size))
