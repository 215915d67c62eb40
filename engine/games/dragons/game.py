"""Dragons' answers to the questions that every game is asked."""

from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import replace

from engine.games.dragons import turns
from engine.games.dragons.actions import act
from engine.games.dragons.events import Event, Played
from engine.games.dragons.fighters import DEFAULT_TRIBE, READY_MADE, TRIBES, Dragon
from engine.games.dragons.lessons import dragon_sheet, lessons
from engine.games.dragons.narration import ENDINGS, Narrator
from engine.games.dragons.obstacles import obstacle
from engine.games.dragons.rules import VERBS, Attack, DragonsRules
from engine.games.dragons.state import GAUGES, Condition, DragonsOptions, DragonsState
from engine.games.dragons.tactics import Tactician
from engine.games.dragons.wording import move_name, tribe_name
from engine.rules.dice import Dice
from engine.rules.game import Game, Label, Start, TypedOptions
from engine.rules.odds import Odds
from engine.rules.opening import chosen, opening_values
from engine.rules.parts import SEATS, Move
from engine.text.convert import convert
from engine.text.messages import Block, Gauge, Line, UserText, joined, line
from engine.text.refusals import Illegal, Unreadable
from engine.text.words import choose, echo


class Dragons(Game[Dragon, DragonsOptions, DragonsRules, DragonsState, Move, Event]):
    name = "dragons"
    title = "Dragons"
    pitch = "Two dragons take turns to batter through each other's shield and armor, each with its tribe's own tricks."

    sheet_type = Dragon
    options_type = DragonsOptions
    rules_type = DragonsRules
    state_type = DragonsState
    move_type = Move

    ready_made = READY_MADE
    example = "Ember tribe=seawing"
    challenge_options = ("tiebreak",)
    die_names = ("first", "hit", "block", "repair")
    verbs = VERBS
    endings = ENDINGS

    @classmethod
    def create(cls, name: str, typed: TypedOptions, rules: DragonsRules) -> Dragon:
        tribe = choose(str(chosen(typed, ["tribe"]).get("tribe", DEFAULT_TRIBE)), TRIBES, "tribe")
        return convert({"name": name, "tribe": tribe}, Dragon)

    @classmethod
    def describe(cls, fighter: Dragon, rules: DragonsRules) -> list[Block]:
        return dragon_sheet(fighter, rules)

    @classmethod
    def lessons(cls, rules: DragonsRules) -> dict[str, list[Block]]:
        return lessons(rules)

    @classmethod
    def variants(cls) -> tuple[Dragon, ...]:
        return tuple(Dragon(name=tribe_name(tribe), tribe=tribe) for tribe in TRIBES)

    def open(self, dice: Dice, start: Sequence[Start]) -> Played:
        return turns.begin([self._fresh(seat, start[seat]) for seat in SEATS], dice)

    def legal_moves(self, state: DragonsState, seat: int) -> list[Move]:
        if seat not in self.waiting(state):
            return []
        dragon = self.fighters[seat]
        known = self.rules.moves.known_to(dragon.tribe)
        return [Move(verb) for verb in known if not obstacle(state, dragon, verb, self.rules)]

    def gauges(self, state: DragonsState, seat: int) -> tuple[Gauge, ...]:
        return tuple(Gauge(name, getattr(state.dragons[seat], name), self._maximum(seat)) for name in GAUGES)

    def with_value(self, state: DragonsState, seat: int, gauge: str, value: int) -> DragonsState:
        return state.with_dragon(seat, replace(state.dragons[seat], **{gauge: value}))

    def label_parts(self, state: DragonsState, seat: int, move: Move) -> Label:
        name = super().label_parts(state, seat, move)
        row = self.rules.moves.named(move.move) if move.move in VERBS else None
        if not isinstance(row, Attack):
            return name
        cost = f"{row.stamina} stamina" if row.stamina else "free"
        return Label(name.action, note=f"{cost}, once" if row.once else cost)

    def narrate(self, events: Sequence[Event]) -> list[Line]:
        return list(map(Narrator(self.fighters, self.rules).tell, events))

    def situation(self, state: DragonsState) -> list[Line]:
        narrator = Narrator(self.fighters, self.rules)
        return [] if state.result else narrator.situation(state, tiebreak=self.options.tiebreak)

    def odds(self, seen: DragonsState, seat: int, moves: Sequence[Move]) -> list[Odds]:
        return [self._tactician.odds(seen, move.move) for move in moves]

    def _best(self, seen: DragonsState, seat: int, moves: Sequence[Move]) -> Move:
        return self._tactician.best_move(seen, moves)

    @cached_property
    def _tactician(self) -> Tactician:
        return Tactician([self._maximum(seat) for seat in SEATS], self.rules)

    def _waiting(self, state: DragonsState) -> tuple[int, ...]:
        return (state.to_move,)

    def _play(self, state: DragonsState, seat: int, move: Move, dice: Dice) -> Played:
        self._refuse_if_illegal(state, seat, move.move)
        state, action = act(state, move.move, self._maximum(seat), self.rules, dice)
        state, sequel = turns.after_move(state, self.rules)
        if self.options.tiebreak and state.result and state.result.winner is None:
            state, restart = turns.armageddon(state, [self._fresh(each, {}) for each in SEATS], dice)
            sequel += restart
        return state, action + sequel

    def _refuse_if_illegal(self, state: DragonsState, seat: int, verb: str) -> None:
        if verb not in VERBS:
            raise Unreadable(
                "Dragons has no move “{verb}”. {advice}", verb=echo(verb), advice=self._advice(state, seat)
            )
        if reason := obstacle(state, self.fighters[seat], verb, self.rules):
            raise Illegal("{reason} {advice}", reason=reason, advice=self._advice(state, seat))

    def _advice(self, state: DragonsState, seat: int) -> Line:
        moves = [UserText(move_name(move.move, self.rules)) for move in self.legal_moves(state, seat)]
        return line("Choose {moves}.", moves=joined(moves, last=" or "))

    def _maximum(self, seat: int) -> int:
        leads = self.fighters[seat].leader and not self.options.tournament
        return self.rules.leader_start if leads else self.rules.start

    def _fresh(self, seat: int, start: Start) -> Condition:
        maximums = dict.fromkeys(GAUGES, self._maximum(seat))
        values = opening_values(self.fighters[seat].name, start, maximums, least={"health": 1})
        return Condition(values["health"], values["armor"], values["shield"], values["stamina"])
