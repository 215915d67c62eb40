"""Angels' answers to the questions that every game is asked."""

from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import replace

from engine.games.angels import lessons, narration, tactics
from engine.games.angels.bot import best_move
from engine.games.angels.chances import Chances
from engine.games.angels.events import Entered, Event
from engine.games.angels.fighters import BLANK, READY_MADE, Angel, certify, check_dice
from engine.games.angels.rolls import Roller
from engine.games.angels.rules import AngelsOptions, AngelsRules
from engine.games.angels.state import ATTACKS, VERBS, AngelsMove, Layer
from engine.games.angels.turns import open_verbs, settle_order, take_move
from engine.rules.dice import Dice
from engine.rules.game import Game, Label, Start, TypedOptions
from engine.rules.named_moves import by_name_or_number
from engine.rules.odds import Odds, odds_table
from engine.rules.opening import chosen, opening_values
from engine.rules.parts import SEATS, with_seat
from engine.text.convert import convert
from engine.text.messages import Block, CommandText, Gauge, Line, joined
from engine.text.refusals import Ambiguous, Forbidden, Illegal
from engine.text.words import choose, find


class Angels(Game[Angel, AngelsOptions, AngelsRules, Layer, AngelsMove, Event]):
    name = "angels"
    title = "Angels"
    pitch = "Send a battle doll onto the Layer, and gamble on dodging or defending against every attack."

    sheet_type = Angel
    options_type = AngelsOptions
    rules_type = AngelsRules
    state_type = Layer
    move_type = AngelsMove

    ready_made = READY_MADE
    example = lessons.EXAMPLE
    challenge_options = ("rounds",)
    die_names = (
        "first",
        "repeat",
        "critical",
        "multiplier",
        "damage",
        "dodge",
        "defense",
        "ring_out",
        "held",
        "holder",
    )
    verbs = VERBS
    endings = narration.ENDINGS

    @classmethod
    def create(cls, name: str, typed: TypedOptions, rules: AngelsRules) -> Angel:
        return certify(name, typed, rules)

    @classmethod
    def describe(cls, fighter: Angel, rules: AngelsRules) -> list[Block]:
        return narration.certificate(fighter)

    @classmethod
    def lessons(cls, rules: AngelsRules) -> dict[str, list[Block]]:
        return lessons.pages(rules)

    @classmethod
    def disguised(cls, fighter: Angel) -> Angel:
        return replace(BLANK, name=fighter.name, life=fighter.life, specials=fighter.specials)

    @property
    def rounds(self) -> int:
        return self.options.rounds or self.rules.rounds

    def check_pairing(self) -> None:
        for angel in self.fighters:
            check_dice(angel, self.rules)

    def open(self, dice: Dice, start: Sequence[Start]) -> tuple[Layer, list[Event]]:
        life = [
            opening_values(self.fighters[seat].name, start[seat], {"life": self.fighters[seat].life}, {"life": 1})
            for seat in SEATS
        ]
        order = settle_order(self.fighters, dice)
        layer = Layer(life=(life[0]["life"], life[1]["life"]), first=order.seat, attacker=order.seat)
        return layer, [*map(Entered, SEATS), order]

    def legal_moves(self, state: Layer, seat: int) -> list[AngelsMove]:
        if seat not in self.waiting(state):
            return []
        moves = [AngelsMove(verb) for verb in open_verbs(state)]
        if state.declared is None:
            moves[1:1] = [AngelsMove("attack", special.name) for special in self.fighters[seat].specials]
        return moves

    def gauges(self, state: Layer, seat: int) -> tuple[Gauge, ...]:
        return (Gauge("life", state.life[seat], self.fighters[seat].life),)

    def with_value(self, state: Layer, seat: int, gauge: str, value: int) -> Layer:
        return replace(state, life=with_seat(state.life, seat, value))

    def odds(self, seen: Layer, seat: int, moves: Sequence[AngelsMove]) -> list[Odds]:
        return tactics.move_odds(self._chances, seen, moves)

    def outlook(self, seen: Layer, seat: int, moves: Sequence[AngelsMove]) -> list[Block]:
        return odds_table(self._labelled_odds(seen, seat, moves), is_incoming=seen.declared is not None)

    def _best(self, seen: Layer, seat: int, moves: Sequence[AngelsMove]) -> AngelsMove:
        return best_move(self._chances, seen, moves)

    @cached_property
    def _chances(self) -> Chances:
        return Chances(self.fighters, self.rules, self.rounds)

    def _waiting(self, state: Layer) -> tuple[int, ...]:
        return (state.awaited,)

    def _play(self, state: Layer, seat: int, move: AngelsMove, dice: Dice) -> tuple[Layer, list[Event]]:
        if move.move not in open_verbs(state):
            raise self._not_now(state, choose(move.move, self.verbs, "move"))
        if move.special is not None and move.move != "attack":
            raise self._takes_no_special()
        if move.style is not None and move.move not in ATTACKS:
            raise Illegal("Only an attack or a grab can earn style.")
        return take_move(state, move, Roller(self.fighters, self.rules, dice), self.rounds)

    def _not_now(self, state: Layer, verb: str) -> Illegal:
        choices = joined((CommandText(self.called(each)) for each in open_verbs(state)), last=" or ")
        return Illegal("{why} You can {choices}.", why=narration.why_not(state, verb), choices=choices)

    def _takes_no_special(self) -> Illegal:
        return Illegal("Only `{attack}` takes a special.", attack=self.called("attack"))

    def read_move(self, state: Layer, seat: int, verb: str, words: Sequence[str], typed: TypedOptions) -> AngelsMove:
        if find("style", typed):
            raise Forbidden("Only a human referee awards style. Describe your move in quotes, and leave style= out.")
        specials = self.fighters[seat].special_names
        if verb != "attack":
            if find("special", typed) or (words and find(" ".join(words), specials)):
                raise self._takes_no_special()
            return super().read_move(state, seat, verb, words, typed)
        named = [*convert(chosen(typed, ("special",)), dict[str, str]).values(), *([" ".join(words)] if words else [])]
        if len(named) > 1:
            raise Ambiguous("An attack takes one special. Name it once, and put role-play in quotes.")
        return AngelsMove(verb, self._read_special(seat, named[0], specials) if named else None)

    def _read_special(self, seat: int, text: str, specials: Sequence[str]) -> str:
        if not specials:
            raise Illegal(
                '{angel} has no specials. Send `{attack}`, or with role-play, `{attack} "..."`.',
                angel=self.who(seat),
                attack=self.called("attack"),
            )
        return by_name_or_number(text, specials, "special", self.called("attack"))

    def spell(self, seat: int, move: AngelsMove) -> str:
        return move.move if move.special is None else f"attack {self.fighters[seat].special_index(move.special) + 1}"

    def label_parts(self, state: Layer, seat: int, move: AngelsMove) -> Label:
        verb = super().label_parts(state, seat, move)
        if move.special is None:
            return verb
        index = self.fighters[seat].special_index(move.special)
        special = self.fighters[seat].specials[index]
        risk = f" on {special.repeat}+" if (seat, index) in state.used else ""
        return Label(verb.action, special.name, f"+{special.bonus}{risk}")

    def narrate(self, events: Sequence[Event]) -> list[Line]:
        return list(map(narration.Narrator(self.fighters, self.rules).tell, events))

    def situation(self, state: Layer) -> list[Line]:
        return [] if state.result else narration.Narrator(self.fighters, self.rules).situation(state, self.rounds)
