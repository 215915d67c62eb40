"""A seeded bracket: the top two seeds can meet only in the final, and the byes go to the highest seeds."""

from collections.abc import Collection

from engine.brackets.scores import Pair, Rounds


def round_count(size: int) -> int:
    return (size - 1).bit_length()


def pair(size: int, played: Rounds, out: Collection[int]) -> list[Pair]:
    """Whoever is out keeps their place in the bracket, where they give a walkover."""
    slots = [result.winner or 0 for result in played[-1]] if played else _bracket(size)
    if sum(1 for seed in slots if seed <= size and seed not in out) < 2:
        return []
    return [tuple(sorted(seed for seed in slots[at : at + 2] if seed <= size)) for at in range(0, len(slots), 2)]


def _bracket(size: int) -> list[int]:
    slots = [1]
    while len(slots) < size:
        slots = [each for seed in slots for each in (seed, 2 * len(slots) + 1 - seed)]
    return slots
