"""Wolves' answers to the questions that every game is asked."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.games.wolves.events import Event, FightBegan, Played
from engine.games.wolves.fight import allow_death, attack
from engine.games.wolves.fighters import READY_MADE, Wolf, new_wolf
from engine.games.wolves.lessons import EXAMPLE, lessons, wolf_sheet
from engine.games.wolves.narration import ENDINGS, Narrator
from engine.games.wolves.rules import WolvesRules
from engine.games.wolves.state import HitTest, WolvesOptions, WolvesState
from engine.games.wolves.tactics import attack_odds
from engine.rules.dice import Dice
from engine.rules.game import Game, Start, TypedOptions
from engine.rules.odds import Odds
from engine.rules.opening import opening_values
from engine.rules.parts import SEATS, Move, with_seat
from engine.text.messages import Block, Gauge, Line
from engine.text.refusals import Unreadable
from engine.text.words import echo


class Wolves(Game[Wolf, WolvesOptions, WolvesRules, WolvesState, Move, Event]):
    name = "wolves"
    title = "Wolves"
    pitch = "Two wolves trade bites, one die a turn, until one of them faints or gives in."

    sheet_type = Wolf
    options_type = WolvesOptions
    rules_type = WolvesRules
    state_type = WolvesState
    move_type = Move

    ready_made = READY_MADE
    example = EXAMPLE
    challenge_options = ("hit_test",)
    die_names = ("attack",)
    verbs = ("attack", "allow_death")
    free_verbs = ("allow_death",)
    grave_verbs = ("allow_death",)
    rolls_itself_out = True
    endings = ENDINGS

    @classmethod
    def create(cls, name: str, typed: TypedOptions, rules: WolvesRules) -> Wolf:
        return new_wolf(name, typed, rules)

    @classmethod
    def describe(cls, fighter: Wolf, rules: WolvesRules) -> list[Block]:
        return wolf_sheet(fighter, rules)

    @classmethod
    def lessons(cls, rules: WolvesRules) -> dict[str, list[Block]]:
        return lessons(rules)

    @classmethod
    def settled_options(cls, rules: WolvesRules) -> dict[str, str]:
        return {} if rules.hit_test == "either" else {"hit_test": rules.hit_test}

    @property
    def _hit_test(self) -> HitTest:
        return self.options.hit_test if self.rules.hit_test == "either" else self.rules.hit_test

    def open(self, dice: Dice, start: Sequence[Start]) -> Played:
        least = {"hp": self.rules.faints_at + 1}
        first, second = (
            opening_values(self.fighters[seat].name, start[seat], {"hp": self.fighters[seat].hp}, least)["hp"]
            for seat in SEATS
        )
        return WolvesState(hp=(first, second)), [FightBegan()]

    def legal_moves(self, state: WolvesState, seat: int) -> list[Move]:
        return [Move(verb) for verb in (self.verbs if seat in self.waiting(state) else self.free_verbs)]

    def gauges(self, state: WolvesState, seat: int) -> tuple[Gauge, ...]:
        return (Gauge("hp", state.hp[seat], self.fighters[seat].hp),)

    def limits(self, state: WolvesState, seat: int, gauge: Gauge) -> tuple[int, int]:
        return self.rules.faints_at + 1, gauge.maximum

    def with_value(self, state: WolvesState, seat: int, gauge: str, value: int) -> WolvesState:
        return replace(state, hp=with_seat(state.hp, seat, value))

    def narrate(self, events: Sequence[Event]) -> list[Line]:
        return list(map(self._narrator().tell, events))

    def narrate_run(self, steps: Sequence[Sequence[Event]]) -> list[Line]:
        return self._narrator().tell_run([event for events in steps for event in events])

    def situation(self, state: WolvesState) -> list[Line]:
        return [] if state.result else self._narrator().situation(state)

    def odds(self, seen: WolvesState, seat: int, moves: Sequence[Move]) -> list[Odds]:
        return [attack_odds(seen, self.fighters, self._hit_test, self.rules)]

    def _waiting(self, state: WolvesState) -> tuple[int, ...]:
        return (state.to_move,)

    def _play(self, state: WolvesState, seat: int, move: Move, dice: Dice) -> Played:
        match move.move:
            case "attack":
                return attack(state, self.fighters, self._hit_test, self.rules, dice)
            case "allow_death":
                return allow_death(state, seat)
            case verb:
                raise Unreadable(
                    "Wolves has no move “{verb}”. You can `{attack}`, `{allow}` or `yield`.",
                    verb=echo(verb),
                    attack=self.called("attack"),
                    allow=self.called("allow_death"),
                )

    def _narrator(self) -> Narrator:
        return Narrator(self.fighters, self._hit_test, self.rules)
