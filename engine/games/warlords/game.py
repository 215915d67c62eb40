"""Warlords' answers to the questions that every game is asked."""

import re
from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import replace

from engine.games.warlords.cards import CARDS, PICKS
from engine.games.warlords.events import Event, Missed, Picked, RodeOut, SurrenderOffered, SurrenderRefused
from engine.games.warlords.fighters import READY_MADE, Officer, WarlordsOptions, bonus_of, full_bp, new_officer
from engine.games.warlords.hands import Hand
from engine.games.warlords.lessons import EXAMPLE, describe, lessons
from engine.games.warlords.narration import ENDINGS, Narrator
from engine.games.warlords.rounds import begin_round, resolve_round
from engine.games.warlords.rules import WarlordsRules
from engine.games.warlords.state import Side, WarlordsMove, WarlordsState
from engine.games.warlords.tactics import Tactician
from engine.rules.dice import Dice, Rolls
from engine.rules.game import Game, Label, Start, TypedOptions
from engine.rules.opening import opening_values
from engine.rules.parts import SEATS, Result
from engine.text.messages import Block, Gauge, Line, UserText
from engine.text.refusals import Illegal, Unreadable
from engine.text.words import choose, echo, hint, take

Played = tuple[WarlordsState, list[Event]]

_SEPARATORS = re.compile(r"[\s,;/|+>→-]+")


class Warlords(Game[Officer, WarlordsOptions, WarlordsRules, WarlordsState, WarlordsMove, Event]):
    name = "warlords"
    title = "Warlords"
    pitch = "Officers of the Three Kingdoms pick three moves in secret from a dealt hand, and reveal them together."

    sheet_type = Officer
    options_type = WarlordsOptions
    rules_type = WarlordsRules
    state_type = WarlordsState
    move_type = WarlordsMove

    ready_made = READY_MADE
    example = EXAMPLE
    challenge_options = ("half_bp",)

    die_names = ("hand0", "hand1", "flee")
    verbs = ("pick", "spare", "refuse")
    free_verbs = ("spare", "refuse")
    secret_verb = "pick"
    has_hands = True
    secret_parts = PICKS

    lines_a_move = 10
    endings = ENDINGS

    @classmethod
    def create(cls, name: str, typed: TypedOptions, rules: WarlordsRules) -> Officer:
        officer = new_officer(name, typed)
        _check_standing(officer, full_bp(officer, rules))
        return officer

    @classmethod
    def describe(cls, fighter: Officer, rules: WarlordsRules) -> list[Block]:
        return describe(fighter, rules)

    @classmethod
    def lessons(cls, rules: WarlordsRules) -> dict[str, list[Block]]:
        return lessons(rules)

    # The duel

    def check_pairing(self) -> None:
        for seat in SEATS:
            _check_standing(self.fighters[seat], self._full_bp(seat))

    def open(self, dice: Dice, start: Sequence[Start]) -> Played:
        sides = tuple(
            Side(opening_values(self.fighters[seat].name, start[seat], {"bp": self._full_bp(seat)}, {"bp": 1})["bp"])
            for seat in SEATS
        )
        entrances = (
            RodeOut(seat, sides[seat].bp, bonus_of(self.fighters[seat], self.fighters[1 - seat], self.rules))
            for seat in SEATS
        )
        state, dealt = begin_round(WarlordsState(sides=sides), dice, self.rules)
        return state, [*entrances, *dealt]

    def legal_moves(self, state: WarlordsState, seat: int) -> list[WarlordsMove]:
        if state.result:
            return []
        picks = [] if state.sides[seat].picks else self._hand(state, seat).legal_picks()
        answers = self.free_verbs if state.sides[1 - seat].offers_surrender else ()
        return [*(WarlordsMove("pick", each) for each in picks), *map(WarlordsMove, answers)]

    def gauges(self, state: WarlordsState, seat: int) -> tuple[Gauge, ...]:
        return (Gauge("bp", state.sides[seat].bp, self._full_bp(seat)),)

    def with_value(self, state: WarlordsState, seat: int, gauge: str, value: int) -> WarlordsState:
        return state.with_side(seat, bp=value)

    def _waiting(self, state: WarlordsState) -> tuple[int, ...]:
        return tuple(seat for seat in SEATS if not state.sides[seat].picks)

    def _play(self, state: WarlordsState, seat: int, move: WarlordsMove, dice: Dice) -> Played:
        verb = choose(move.move, self.verbs, "move")
        if verb == "pick":
            return self._pick(state, seat, move.picks or (), dice)
        if move.picks is not None:
            raise Unreadable("“picks” does not belong to {verb}. Leave it out.", verb=self._narrator.named(verb))
        if not state.sides[1 - seat].offers_surrender:
            raise Illegal(
                "{other} is not offering to surrender, so there is nothing to answer.", other=self.who(1 - seat)
            )
        if verb == "spare":
            return replace(state, result=Result(seat, "yield")), []
        return state.with_side(1 - seat, offers_surrender=False), [SurrenderRefused(seat)]

    def _pick(self, state: WarlordsState, seat: int, written: Sequence[str], dice: Dice) -> Played:
        picks = tuple(choose(pick, PICKS, "card, maneuver or skill") for pick in written)
        self._hand(state, seat).check(picks, self._narrator.named)
        state = state.with_side(seat, picks=picks)
        if self._waiting(state):
            return state, [Picked(seat)]
        return resolve_round(state, self.fighters, self.options, self.rules, dice)

    def _yield(self, state: WarlordsState, seat: int) -> Played:
        return state.with_side(seat, offers_surrender=True), [SurrenderOffered(seat)]

    def _time_out(self, state: WarlordsState, dice: Dice) -> Played:
        fatal = self.rules.misses_to_lose
        missed: list[Event] = []
        for seat in self._waiting(state):
            state = state.with_side(seat, misses=state.sides[seat].misses + 1)
            missed.append(Missed(seat, state.sides[seat].misses, fatal))
        standing = [seat for seat in SEATS if state.sides[seat].misses < fatal]
        if len(standing) < len(SEATS):
            return replace(state, result=Result(standing[0] if standing else None, "timeout")), missed
        state, resolved = resolve_round(state, self.fighters, self.options, self.rules, dice)
        return state, missed + resolved

    def _out_of_turn(self, state: WarlordsState, seat: int) -> Illegal:
        return Illegal(
            "{own} has picked for this round, and picks are final. The round waits for {other}.",
            own=self.who(seat),
            other=self.who(1 - seat),
        )

    def _full_bp(self, seat: int) -> int:
        return full_bp(self.fighters[seat], self.rules, halved=self.options.half_bp)

    def _hand(self, state: WarlordsState, seat: int) -> Hand:
        return Hand(state.sides[seat].hand, self.fighters[seat].skills, self.rules)

    # Advice, and the bot

    def seen_by(self, state: WarlordsState, seat: int) -> WarlordsState:
        return state.with_side(1 - seat, hand=(), picks=())

    def outlook(self, seen: WarlordsState, seat: int, moves: Sequence[WarlordsMove]) -> list[Block]:
        held = {pick for move in moves for pick in move.picks or ()}
        matchups = self._tactician.matchups(seen, seat, [pick for pick in PICKS if pick in held], self._narrator.named)
        return [*self.private_view(seen, seat), *matchups]

    def _choose(self, seen: WarlordsState, seat: int) -> WarlordsMove | None:
        return WarlordsMove("spare") if seen.sides[1 - seat].offers_surrender else super()._choose(seen, seat)

    def _best(self, seen: WarlordsState, seat: int, moves: Sequence[WarlordsMove]) -> WarlordsMove:
        return WarlordsMove("pick", self._tactician.best_picks(seen, seat, [move.picks or () for move in moves]))

    @cached_property
    def _tactician(self) -> Tactician:
        return Tactician(self.fighters, self.rules)

    # Moves as words

    def read_move(
        self, state: WarlordsState, seat: int, verb: str, words: Sequence[str], typed: TypedOptions
    ) -> WarlordsMove:
        if verb != "pick":
            return super().read_move(state, seat, verb, words, typed)
        if typed:
            raise Unreadable(
                "Picks take no options. List them, as in `{pick} strike evade slash`.", pick=self.called(verb)
            )
        # Proper names come last, so that no renaming can change what a button sends.
        proper = {**{self.called(pick): pick for pick in PICKS}, **{pick: pick for pick in PICKS}}
        rest: Sequence[str] = [word for word in _SEPARATORS.split(" ".join(words)) if word.strip(".!?")]
        picks = []
        while rest:
            name, rest = take(rest, proper)
            if name is None:
                choices = hint(rest[0], [self.called(pick) for pick in PICKS])
                raise Unreadable("“{word}” is no card, maneuver or skill. {hint}", word=echo(rest[0]), hint=choices)
            picks.append(proper[name])
        return WarlordsMove(verb, tuple(picks))

    def spell(self, seat: int, move: WarlordsMove) -> str:
        return " ".join((move.move, *(move.picks or ())))

    def label_parts(self, state: WarlordsState, seat: int, move: WarlordsMove) -> Label:
        return Label(", ".join(self._narrator.named(part).text for part in move.picks or (move.move,)))

    # What people see

    def narrate(self, events: Sequence[Event]) -> list[Line]:
        return [self._narrator.tell(event) for event in events]

    def dice_shown(self, rolled: Rolls) -> dict[str, list[str]]:
        shown = super().dice_shown(rolled)
        for seat in SEATS:
            if shown.pop(die := f"hand{seat}", None):
                cards = (self._narrator.named(CARDS[face - 1]).text for face in rolled[die])
                shown[f"dealt to {self.fighters[seat].name}"] = list(cards)
        return shown

    def situation(self, state: WarlordsState) -> list[Line]:
        return (
            [] if state.result else self._narrator.situation(state, self.options.max_rounds, self.rules.misses_to_lose)
        )

    def verdict(self, result: Result) -> Line:
        if result.reason == "yield" and result.winner is not None:
            return self._narrator.sparing(result.winner)
        return super().verdict(result)

    def private_view(self, state: WarlordsState, seat: int) -> list[Line]:
        return [] if state.result else self._narrator.private_view(state.sides[seat], self._hand(state, seat).unlocked)

    @cached_property
    def _narrator(self) -> Narrator:
        return Narrator(self)


def _check_standing(officer: Officer, bp: int) -> None:
    if bp == 0:
        raise Illegal("{name} would start with 0 BP, and needs a higher WAR to duel.", name=UserText(officer.name))
