"""Zoids' answers to the questions that every game is asked."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.games.zoids import lessons, narration
from engine.games.zoids.attacks import fire, is_evaded
from engine.games.zoids.events import BattleOpened, Event, Hit
from engine.games.zoids.fighters import READY_MADE, Weapon, Zoid, build_zoid, check_reach
from engine.games.zoids.rounds import attacker_in, settle_order
from engine.games.zoids.rules import ZoidsRules
from engine.games.zoids.state import Battle, ZoidsMove
from engine.games.zoids.tactics import best_weapon, weapon_odds
from engine.rules.dice import Dice
from engine.rules.game import Game, Label, Start, TypedOptions
from engine.rules.named_moves import by_name_or_number
from engine.rules.odds import Odds
from engine.rules.opening import chosen, opening_values
from engine.rules.parts import Options, Result, with_seat
from engine.text.convert import convert
from engine.text.messages import Block, Gauge, Line, UserText, joined, line
from engine.text.refusals import Ambiguous, Unreadable
from engine.text.words import choose


class Zoids(Game[Zoid, Options, ZoidsRules, Battle, ZoidsMove, Event]):
    name = "zoids"
    title = "Zoids"
    pitch = "Pilot a war machine in a battle where speed buys extra turns and dice multiply."

    sheet_type = Zoid
    options_type = Options
    rules_type = ZoidsRules
    state_type = Battle
    move_type = ZoidsMove

    ready_made = READY_MADE
    example = lessons.EXAMPLE
    die_names = ("initiative", "damage")
    verbs = ("attack",)
    endings = narration.ENDINGS

    @classmethod
    def create(cls, name: str, typed: TypedOptions, rules: ZoidsRules) -> Zoid:
        return build_zoid(name, typed)

    @classmethod
    def describe(cls, fighter: Zoid, rules: ZoidsRules) -> list[Block]:
        return narration.sheet(fighter)

    @classmethod
    def lessons(cls, rules: ZoidsRules) -> dict[str, list[Block]]:
        return lessons.pages(rules)

    def check_pairing(self) -> None:
        check_reach(self.fighters)

    def open(self, dice: Dice, start: Sequence[Start]) -> tuple[Battle, list[Event]]:
        one, other = (
            opening_values(zoid.name, given, {"hp": zoid.hp}, least={"hp": 1})["hp"]
            for zoid, given in zip(self.fighters, start, strict=True)
        )
        order = settle_order(1, self.fighters, (one, other), self.rules, dice)
        return Battle(hp=(one, other), first=order.first), [BattleOpened(), order]

    def legal_moves(self, state: Battle, seat: int) -> list[ZoidsMove]:
        names = self.fighters[seat].weapon_names if seat in self.waiting(state) else []
        return [ZoidsMove("attack", name) for name in names]

    def gauges(self, state: Battle, seat: int) -> tuple[Gauge, ...]:
        return (Gauge("hp", state.hp[seat], self.fighters[seat].hp),)

    def with_value(self, state: Battle, seat: int, gauge: str, value: int) -> Battle:
        return replace(state, hp=with_seat(state.hp, seat, value))

    def odds(self, seen: Battle, seat: int, moves: Sequence[ZoidsMove]) -> list[Odds]:
        return [odds for odds in weapon_odds(seen, self.fighters, seat, self.rules) if odds.move in moves]

    def _best(self, seen: Battle, seat: int, moves: Sequence[ZoidsMove]) -> ZoidsMove:
        return ZoidsMove("attack", best_weapon(seen, self.fighters, seat, self.rules).name)

    def _waiting(self, state: Battle) -> tuple[int, ...]:
        return (attacker_in(state, self.fighters),)

    def _play(self, state: Battle, seat: int, move: ZoidsMove, dice: Dice) -> tuple[Battle, list[Event]]:
        choose(move.move, self.verbs, "move")
        attack = fire(self.fighters, seat, self._weapon(seat, move), self.rules, dice)
        left = max(0, state.hp[1 - seat] - (attack.damage if isinstance(attack, Hit) else 0))
        state = replace(state, turn=state.turn + 1, hp=with_seat(state.hp, 1 - seat, left))
        if not left:
            return replace(state, result=Result(seat, "knockout")), [attack]
        if seat == state.first:
            return replace(state, attacks=state.attacks + 1), [attack]
        order = settle_order(state.round + 1, self.fighters, state.hp, self.rules, dice)
        return replace(state, round=order.round, first=order.first, attacks=0), [attack, order]

    def _weapon(self, seat: int, move: ZoidsMove) -> Weapon:
        zoid = self.fighters[seat]
        if move.weapon is None:
            raise Unreadable("An attack needs a weapon: {weapons}.", weapons=self._weapon_list(seat))
        return zoid.weapons[zoid.weapon_names.index(choose(move.weapon, zoid.weapon_names, "weapon"))]

    def _weapon_list(self, seat: int) -> Line:
        names = enumerate(self.fighters[seat].weapon_names, 1)
        return joined((line("{name} ({n})", name=UserText(name), n=n) for n, name in names), last=" or ")

    def read_move(self, state: Battle, seat: int, verb: str, words: Sequence[str], typed: TypedOptions) -> ZoidsMove:
        if verb not in self.verbs:
            return super().read_move(state, seat, verb, words, typed)
        named = convert(chosen(typed, ("weapon",)), dict[str, str]).get("weapon")
        if named is not None and words:
            raise Ambiguous("Name the weapon once: {weapons}.", weapons=self._weapon_list(seat))
        return ZoidsMove(verb, self._read_weapon(seat, named.split() if named else words))

    def _read_weapon(self, seat: int, words: Sequence[str]) -> str:
        names = self.fighters[seat].weapon_names
        if not words and len(names) > 1:
            raise Ambiguous(
                "Which weapon? {zoid} has {weapons}. Give its name or number, like `{attack} 1`.",
                zoid=self.who(seat),
                weapons=self._weapon_list(seat),
                attack=self.called("attack"),
            )
        return by_name_or_number(" ".join(words) or "1", names, "weapon", self.called("attack"))

    def spell(self, seat: int, move: ZoidsMove) -> str:
        if move.move not in self.verbs:
            return move.move
        return f"attack {self.fighters[seat].weapons.index(self._weapon(seat, move)) + 1}"

    def label_parts(self, state: Battle, seat: int, move: ZoidsMove) -> Label:
        if move.move not in self.verbs:
            return super().label_parts(state, seat, move)
        weapon = self._weapon(seat, move)
        power = "will miss" if is_evaded(self.fighters, seat, weapon, self.rules) else narration.power_text(weapon)
        return Label(super().label_parts(state, seat, move).action, weapon.name, power)

    def narrate(self, events: Sequence[Event]) -> list[Line]:
        return [told for event in events for told in narration.tell(event, self.fighters, self.rules)]

    def situation(self, state: Battle) -> list[Line]:
        return [] if state.result else [narration.round_text(state, self.fighters)]
