"""A duel that has started, with its game and its state. A command builds it once, and hands it on."""

from dataclasses import dataclass
from typing import Self

import msgspec

from engine.league.model.duels import Duel
from engine.rules.game import AnyGame
from engine.rules.house_rules import rules_under
from engine.rules.parts import State, seat_word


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

    @property
    def standing(self) -> list[int]:
        out = self.game.out(self.state)
        return [seat for seat in self.game.seats if seat not in out]

    @property
    def out(self) -> dict[int, str]:
        """The seats that have gone out of a group fight, each with its reason."""
        return self.game.out(self.state) if self.duel.is_group else {}

    @property
    def forfeited(self) -> tuple[int, ...]:
        return tuple(seat for seat, reason in self.out.items() if reason == "timeout")

    @property
    def can_roll_out(self) -> bool:
        """While more than two stand, whom to aim at is a choice."""
        return self.game.rolls_itself_out and len(self.standing) <= 2

    def target_in(self, word: str) -> int | None:
        """The seat that a word of a move's spelling stands for."""
        return next((seat for seat in self.game.seats if word == seat_word(seat)), None) if self.duel.is_group else None

    def called(self, word: str) -> str:
        """A word of a move's spelling, as players know it."""
        target = self.target_in(word)
        return self.game.called(word) if target is None else str(self.game.fighters[target].name)

    def seat_of(self, player: str) -> int:
        """A player who holds several seats is in one that is awaited."""
        return min(self.duel.seats_of(player), key=lambda seat: seat not in self.awaited)


def pairing_of(kind: type[AnyGame], duel: Duel) -> AnyGame:
    sheets = [msgspec.convert(seat.sheet, kind.sheet_type) for seat in duel.seats]
    return kind(
        sheets, msgspec.convert(duel.options, kind.options_type), rules_under(kind.rules_type, duel.house_rules)
    )
