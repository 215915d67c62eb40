"""One exchange: two acts meet, and the first row that fits them decides."""

from collections.abc import Callable, Collection, Sequence

from msgspec.structs import replace

from engine.games.warlords import events
from engine.games.warlords.cards import BLOWS, CLASSES, DEFENCES, MANEUVERS, OPEN, PICKS, SKILL_BLOWS, STANCES, of_class
from engine.games.warlords.fighters import Officer, bonus_of
from engine.games.warlords.rules import WarlordsRules
from engine.games.warlords.state import WarlordsState
from engine.rules.dice import Dice
from engine.rules.parts import SEATS, Result


class Exchange:
    """Works out one exchange, leaving the new `state` and the `outcomes` that led to it.

    Each outcome method takes the seat that played its row's first column.
    """

    def __init__(
        self,
        number: int,
        acts: Sequence[str],
        state: WarlordsState,
        officers: Sequence[Officer],
        maximums: Sequence[int],
        rules: WarlordsRules,
        dice: Dice,
    ) -> None:
        self.state = state
        self.outcomes: list[events.ExchangeEvent] = []
        self._number = number
        self._acts = list(acts)
        self._officers = officers
        self._maximums = maximums
        self._rules = rules
        self._moves = rules.moves
        self._dice = dice

    def resolve(self) -> None:
        for one, other, outcome in _ROWS:
            for seat in SEATS:
                if self._acts[seat] in one and self._acts[1 - seat] in other:
                    outcome(self, seat)
                    return

    def both_leave(self, seat: int) -> None:
        self.outcomes.append(events.BothFled())
        self._end(None, "fled")

    def flee(self, seat: int) -> None:
        against, odds = self._acts[1 - seat], self._moves.flee
        helps = self._officers[seat].horse + (against == "guard")
        chance = (odds.chance, odds.horse_or_guard, odds.horse_and_guard)[helps]
        attempt = events.TriedToFlee(seat, self._dice.roll("flee", 100), chance)
        self.outcomes.append(attempt)
        if attempt.escaped:
            self._end(1 - seat, "fled")
        elif against in DEFENCES:
            self.clear_carry(seat)
        else:
            self._acts[seat] = "caught"
            self.resolve()

    def recover(self, seat: int) -> None:
        for patient in (each for each in SEATS if self._acts[each] == "recover"):
            bp = self.state.sides[patient].bp
            points = min(self._moves.recover.heals, self._maximums[patient] - bp)
            self.outcomes.append(events.Healed(patient, points))
            self.state = self.state.with_side(patient, bp=bp + points)

    def hit(self, seat: int, base_percent: int = 100, damage_percent: int = 100) -> None:
        self._wound(seat, self._base(seat), base_percent, damage_percent, returned=False)
        self._stun(1 - seat, self._moves.blow(self._acts[seat]).stun)

    def hit_evader(self, seat: int) -> None:
        self.hit(seat, base_percent=self._moves.evade.swept_percent)

    def hit_guard(self, seat: int) -> None:
        self.hit(seat, damage_percent=self._moves.guard.damage_percent)

    def return_blow(self, seat: int) -> None:
        stance = self._moves.stance(self._acts[1 - seat])
        self._wound(1 - seat, self._base(seat), stance.return_percent, 100, returned=True)

    def evade_blow(self, seat: int) -> None:
        evade = self._moves.evade
        self._evade(seat, evade.maul_stun if self._acts[seat] == "maul" else evade.stun)

    def evade_stance(self, seat: int) -> None:
        if self._number == 1:
            self._evade(seat, self._moves.evade.stance_stun)

    def draw_and_clear(self, seat: int) -> None:
        self.outcomes.append(events.Drew())
        self.clear_carry(seat)

    def draw_and_carry_own(self, seat: int) -> None:
        self._draw_and_carry(self._base(seat))

    def draw_and_carry_higher(self, seat: int) -> None:
        self._draw_and_carry(max(map(self._base, SEATS)))

    def clear_carry(self, seat: int) -> None:
        if self.state.carry:
            self.outcomes.append(events.CarryCleared(self.state.carry))
            self.state = replace(self.state, carry=0)

    def nothing(self, seat: int) -> None:
        """Even the carry stays."""

    def _base(self, seat: int) -> int:
        return self._moves.blow(self._acts[seat]).base_for(self._officers[seat].war)

    def _wound(self, seat: int, base: int, base_percent: int, damage_percent: int, *, returned: bool) -> None:
        bonus = bonus_of(self._officers[seat], self._officers[1 - seat], self._rules)
        hit = events.Hit(seat, base, base_percent, bonus.total, self.state.carry, damage_percent, returned)
        self.outcomes.append(hit)
        bp = max(self.state.sides[1 - seat].bp - hit.damage, 0)
        self.state = replace(self.state.with_side(1 - seat, bp=bp), carry=0)
        if bp == 0:
            self._end(seat, "knockout")

    def _stun(self, seat: int, exchanges: int) -> None:
        if exchanges > self.state.sides[seat].stun and not self.state.result:
            self.outcomes.append(events.Stunned(seat, exchanges))
            self.state = self.state.with_side(seat, stun=exchanges)

    def _evade(self, attacker: int, stun: int) -> None:
        self.outcomes.append(events.Evaded(1 - attacker))
        self._stun(attacker, stun)
        self.clear_carry(attacker)

    def _draw_and_carry(self, base: int) -> None:
        self.outcomes += [events.Drew(), events.CarryGrew(self.state.carry, base)]
        self.state = replace(self.state, carry=self.state.carry + base)

    def _end(self, winner: int | None, reason: str) -> None:
        self.state = replace(self.state, result=Result(winner, reason))


_ANYTHING = OPEN | {*PICKS}
_ALIKE = (of_class("ST"), of_class("SL"), of_class("SW"), *({maneuver} for maneuver in MANEUVERS))

_ROWS: tuple[tuple[Collection[str], Collection[str], Callable[[Exchange, int], None]], ...] = (
    ({"flee"}, {"flee"}, Exchange.both_leave),
    ({"flee"}, _ANYTHING, Exchange.flee),
    ({"recover"}, _ANYTHING, Exchange.recover),
    ({"maul"}, {"parry"}, Exchange.hit),
    ({"crush"}, {"counter"}, Exchange.return_blow),
    (SKILL_BLOWS | STANCES, SKILL_BLOWS | STANCES, Exchange.draw_and_clear),
    (of_class("SW"), {"evade"}, Exchange.hit_evader),
    ({"scare", "shout"}, {"evade"}, Exchange.draw_and_clear),
    (BLOWS, {"evade"}, Exchange.evade_blow),
    (STANCES, {"evade"}, Exchange.evade_stance),
    ({"swing"}, {"guard"}, Exchange.nothing),
    (BLOWS, {"guard"}, Exchange.hit_guard),
    (BLOWS, STANCES, Exchange.return_blow),
    (SKILL_BLOWS, MANEUVERS, Exchange.draw_and_carry_own),
    (SKILL_BLOWS | {*MANEUVERS}, CLASSES, Exchange.hit),
    *((alike, alike, Exchange.draw_and_carry_higher) for alike in _ALIKE),
    (of_class("ST"), of_class("SL", "SW"), Exchange.hit),
    (of_class("SL"), of_class("SW"), Exchange.hit),
    (BLOWS, OPEN, Exchange.hit),
    (DEFENCES, DEFENCES, Exchange.clear_carry),
)
"""Either seat can play either column. Where no row fits, nothing happens."""
