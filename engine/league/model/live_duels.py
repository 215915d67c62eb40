"""A duel that has started, with its game and its state. A command builds it once, and hands it on."""

from dataclasses import dataclass
from typing import Self

import msgspec

from engine.league.model.duels import Duel
from engine.rules.game import AnyGame
from engine.rules.house_rules import rules_under
from engine.rules.parts import State


@dataclass
class LiveDuel:
    duel: Duel
    game: AnyGame
    state: State

    @classmethod
    def of(cls, kind: type[AnyGame], duel: Duel) -> Self:
        return cls(duel, pairing_of(kind, duel), msgspec.convert(duel.state, kind.state_type))

    @property
    def awaited(self) -> tuple[int, ...]:
        return self.game.waiting(self.state)

    def seat_of(self, player: str) -> int:
        """A player who holds several seats is in one that is awaited."""
        return min(self.duel.seats_of(player), key=lambda seat: seat not in self.awaited)


def pairing_of(kind: type[AnyGame], duel: Duel) -> AnyGame:
    sheets = [msgspec.convert(seat.sheet, kind.sheet_type) for seat in duel.seats]
    return kind(
        sheets, msgspec.convert(duel.options, kind.options_type), rules_under(kind.rules_type, duel.house_rules)
    )
