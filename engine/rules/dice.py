"""Named dice. A game asks for them by name, and never learns where they come from."""

import hashlib
import hmac
from collections.abc import Mapping, Sequence
from itertools import count

from engine.text.refusals import Unreadable

Rolls = dict[str, list[int]]


class Dice:
    """The dice of one step of a duel. `rolled` holds what they have shown so far, and `sides` their sizes."""

    def __init__(self) -> None:
        self.rolled: Rolls = {}
        self.sides: Rolls = {}

    def roll(self, name: str, sides: int) -> int:
        shown = self.rolled.setdefault(name, [])
        shown.append(self._face(name, len(shown), sides))
        self.sides.setdefault(name, []).append(sides)
        return shown[-1]

    def roll_many(self, name: str, sides: int, times: int) -> tuple[int, ...]:
        return tuple(self.roll(name, sides) for _ in range(times))

    def _face(self, name: str, index: int, sides: int) -> int:
        raise NotImplementedError


class SeededDice(Dice):
    """Dice that follow from the duel's seed and the step's number (0 opens the duel), so no retry rolls anew."""

    def __init__(self, seed: str, step: int) -> None:
        super().__init__()
        self._key = bytes.fromhex(seed)
        self._step = step

    def _face(self, name: str, index: int, sides: int) -> int:
        fair = 2**32 - 2**32 % sides  # numbers from here up would favour the low faces
        attempts = (f"{self._step}:{name}:{index}:{attempt}".encode() for attempt in count())
        numbers = (int.from_bytes(hmac.digest(self._key, text, "sha256")[:4]) for text in attempts)
        return next(number for number in numbers if number < fair) % sides + 1


class ScriptedDice(Dice):
    """Dice that show given values in order, as in a bout file. Spare values are ignored."""

    def __init__(self, rolls: Mapping[str, Sequence[int]]) -> None:
        super().__init__()
        self._rolls = rolls

    def _face(self, name: str, index: int, sides: int) -> int:
        values = self._rolls.get(name, ())
        if index >= len(values):
            raise Unreadable(
                "The rules need a d{sides} for “{name}” (value {number}), and the rolls lack it.",
                sides=sides,
                name=name,
                number=index + 1,
            )
        if not 1 <= values[index] <= sides:
            raise Unreadable(
                "“{name}” is a d{sides}, and cannot show {value}.",
                name=name,
                sides=sides,
                value=values[index],
            )
        return values[index]


def seed_hash(seed: str) -> str:
    """What is posted before the first roll: SHA-256 of the seed's 32 bytes."""
    return hashlib.sha256(bytes.fromhex(seed)).hexdigest()
