"""Everyone meets everyone, by the circle method. The top two seeds meet in the last round."""

from collections.abc import Collection

from engine.brackets.scores import Pair, Rounds


def round_count(size: int) -> int:
    return size - 1 + size % 2


def pair(size: int, played: Rounds, out: Collection[int]) -> list[Pair]:
    """In an odd field one entrant rests, and scores nothing. Whoever is out gives walkovers to those who are not."""
    if size - len(out) < 2:
        return []
    rim = list(range(2, round_count(size) + 2))
    turn = len(played) + 1
    circle = [*rim[turn:], *rim[:turn]]
    facing = [(1, circle[0]), *((circle[step], circle[-step]) for step in range(1, len(circle) // 2 + 1))]
    return sorted(tuple(sorted(two)) for two in facing if max(two) <= size and not all(seed in out for seed in two))
