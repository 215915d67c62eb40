"""What beats what in a hand, and the bot's choice of picks. Both ask the real exchange."""

from collections.abc import Sequence
from functools import partial

from engine.games.warlords import events
from engine.games.warlords.cards import CARDS, EXCHANGES, MANEUVERS
from engine.games.warlords.exchange import Exchange
from engine.games.warlords.fighters import Officer
from engine.games.warlords.hands import Namer
from engine.games.warlords.rounds import act_of
from engine.games.warlords.rules import WarlordsRules
from engine.games.warlords.state import Side, WarlordsState
from engine.rules.dice import ScriptedDice
from engine.rules.parts import SEATS
from engine.text.messages import Line, Value, joined, line

EXPECTED = {"strike": 4, "stab": 4, "slash": 3, "slice": 2, "sweep": 2, "swing": 1, "guard": 1, "evade": 3}
"""How often the bot expects to meet each card. Players keep the better three of their hand."""
STUN_WORTH = 4
"""In BP, for each exchange."""

_UNHURT = 10**9
"""BP that no blow can exhaust, so that an exchange shows its whole effect."""


class Tactician:
    def __init__(self, officers: Sequence[Officer], rules: WarlordsRules) -> None:
        self._officers = officers
        self._rules = rules
        self._worths: dict[tuple[int, int, str, bool], float] = {}

    def best_picks(self, seen: WarlordsState, seat: int, legal: Sequence[tuple[str, ...]]) -> tuple[str, ...]:
        """Those that gain most BP and stuns on average. It flees only if its hand leaves it no choice."""
        own, other = seen.sides[seat], seen.sides[1 - seat]

        def worth(picks: tuple[str, ...]) -> float:
            side = Side(own.bp, picks=picks)
            return sum(
                self._worth(seat, number, act_of(side, number, pinned=False), number <= other.stun)
                for number in EXCHANGES[own.stun :]
            )

        return max(legal, key=worth)

    def matchups(self, seen: WarlordsState, seat: int, held: Sequence[str], named: Namer) -> list[Line]:
        """A line for each pick that is held, against all that the opponent could play."""
        possible = (*CARDS, *MANEUVERS, *self._officers[1 - seat].skills)
        theirs = [pick for pick in possible if pick not in ("flee", "recover")]
        told = [line("{pick}: {how}.", pick=named(pick), how=self._matchup(seat, pick, theirs, named)) for pick in held]
        carry = f" The next hit adds the carry of {seen.carry}." if seen.carry else ""
        return [*told, line("The numbers are the BP that the loser loses, if neither is stunned.{carry}", carry=carry)]

    def _matchup(self, seat: int, pick: str, theirs: Sequence[str], named: Namer) -> Line:
        if pick == "flee":
            plain, guarded = (self._escape(seat, against) for against in ("evade", "guard"))
            template = "escapes, and so concedes, {plain}% of the time, or {guarded}% against {guard}"
            return line(template, plain=plain, guarded=guarded, guard=named("guard"))
        if pick == "recover":
            return line("heals up to {bp} BP, and leaves you open until then", bp=self._rules.moves.recover.heals)
        groups: dict[str, list[Value]] = {"beats": [], "loses to": [], "draws with": []}
        for against in theirs:
            bp, stun = self._gains(seat, EXCHANGES[0], pick, against)
            note = f" {abs(bp)}" if bp else " (stun)" if stun else ""
            verdict = "draws with" if not note else "beats" if (bp or stun) > 0 else "loses to"
            groups[verdict].append(line("{pick}{note}", pick=named(against), note=note))
        return joined((joined([verdict, joined(picks)], " ") for verdict, picks in groups.items() if picks), "; ")

    def _worth(self, seat: int, number: int, act: str, is_open: bool) -> float:
        key = (seat, number, act, is_open)
        if key not in self._worths:
            expected = {"stunned": 1} if is_open else EXPECTED
            gains = map(partial(self._gains, seat, number, act), expected)
            total = sum(
                often * (bp + STUN_WORTH * stun) for often, (bp, stun) in zip(expected.values(), gains, strict=True)
            )
            self._worths[key] = -_UNHURT if act == "flee" else total / sum(expected.values())
        return self._worths[key]

    def _gains(self, seat: int, number: int, act: str, against: str) -> tuple[int, int]:
        """By how many BP, and exchanges of stun, the seat comes out ahead."""
        sides = self._meet(seat, number, act, against).state.sides
        own, other = sides[seat], sides[1 - seat]
        return own.bp - other.bp, other.stun - own.stun

    def _escape(self, seat: int, against: str) -> int:
        outcomes = self._meet(seat, EXCHANGES[0], "flee", against).outcomes
        return next(outcome.chance for outcome in outcomes if isinstance(outcome, events.TriedToFlee))

    def _meet(self, seat: int, number: int, act: str, against: str) -> Exchange:
        acts = [act if each == seat else against for each in SEATS]
        state, maximums = WarlordsState(sides=(Side(_UNHURT), Side(_UNHURT))), [_UNHURT, _UNHURT]
        exchange = Exchange(number, acts, state, self._officers, maximums, self._rules, ScriptedDice({"flee": [100]}))
        exchange.resolve()
        return exchange
