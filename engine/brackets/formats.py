"""The formats of tournament: how each pairs, how long it lasts, and how it breaks ties."""

from collections.abc import Callable, Collection

from msgspec import Struct

from engine.brackets import knockout, round_robin, swiss
from engine.brackets.scores import Pair, Rounds, Score, Scores, buchholz, head_to_head, sonneborn_berger

KNOCKOUT, ROUND_ROBIN, SWISS = "knockout", "round robin", "Swiss"
MOST_ENTRANTS = 256


class Format(Struct, frozen=True):
    about: str
    pair: Callable[[int, Rounds, Collection[int]], list[Pair]]
    """The next round, from the number of entrants, the results and who is out. It is empty if there can be none."""
    round_count: Callable[[int], int]
    tie_breaks: dict[str, Callable[[Score, Scores], float]] = {}
    most_entrants: int = MOST_ENTRANTS

    def ranking(self, scores: Scores, out: Collection[int]) -> list[Score]:
        """Whoever is out comes last, and the seed breaks every tie that nothing else does."""

        def order(score: Score) -> tuple[float, ...]:
            breaks = (-tie_break(score, scores) for tie_break in self.tie_breaks.values())
            return (score.seed in out, -score.points, *breaks, score.seed)

        return sorted(scores.values(), key=order)


FORMATS = {
    KNOCKOUT: Format("A lost match puts you out.", knockout.pair, knockout.round_count),
    ROUND_ROBIN: Format(
        "Everyone meets everyone.",
        round_robin.pair,
        round_robin.round_count,
        {"head-to-head": head_to_head, "Sonneborn-Berger": sonneborn_berger},
        most_entrants=40,
    ),
    SWISS: Format(
        "Everyone plays every round, against someone new on a like score.",
        swiss.pair,
        knockout.round_count,
        {"Buchholz": buchholz, "Sonneborn-Berger": sonneborn_berger},
    ),
}
