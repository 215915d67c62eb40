"""A round: the reveal, three exchanges, and the next deal."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.games.warlords.cards import EVADE_BREAKERS, EXCHANGES, WHOLE_ROUND
from engine.games.warlords.events import Dealt, Event, Exchanged, Revealed
from engine.games.warlords.exchange import Exchange
from engine.games.warlords.fighters import Officer, WarlordsOptions, full_bp
from engine.games.warlords.hands import deal
from engine.games.warlords.rules import WarlordsRules
from engine.games.warlords.state import Side, WarlordsState
from engine.rules.dice import Dice
from engine.rules.parts import SEATS, Result


def begin_round(state: WarlordsState, dice: Dice, rules: WarlordsRules) -> tuple[WarlordsState, list[Event]]:
    for seat in SEATS:
        state = state.with_side(seat, hand=deal(seat, dice, rules), picks=(), offers_surrender=False)
    return state, [Dealt(state.turn)]


def resolve_round(
    state: WarlordsState, officers: Sequence[Officer], options: WarlordsOptions, rules: WarlordsRules, dice: Dice
) -> tuple[WarlordsState, list[Event]]:
    """An officer without picks has missed the deadline."""
    events: list[Event] = [Revealed(seat, side.hand, side.picks) for seat, side in enumerate(state.sides)]
    maximums = [full_bp(officer, rules, halved=options.half_bp) for officer in officers]
    pinned: set[int] = set()
    for number in EXCHANGES:
        acts = tuple(act_of(side, number, pinned=seat in pinned) for seat, side in enumerate(state.sides))
        pinned.update(1 - seat for seat in SEATS if acts[seat] in EVADE_BREAKERS)
        exchange = Exchange(number, acts, _stuns_worn_down(state), officers, maximums, rules, dice)
        exchange.resolve()
        state = exchange.state
        events.append(Exchanged(number, acts, tuple(exchange.outcomes)))
        if state.result:
            return state, events
    if state.turn == options.max_rounds:
        return replace(state, result=Result(None, "rounds")), events
    state, dealt = begin_round(replace(state, turn=state.turn + 1), dice, rules)
    return state, events + dealt


def act_of(side: Side, exchange: int, *, pinned: bool) -> str:
    """The officer's pick for an exchange, or the way in which they are open instead."""
    if side.stun:
        return "stunned"
    if not side.picks:
        return "absent"
    pick = side.picks[0 if side.picks[0] in WHOLE_ROUND else exchange - 1]
    if pick == "recover" and exchange != EXCHANGES[-1]:
        return "resting"
    return "pinned" if pick == "evade" and pinned else pick


def _stuns_worn_down(state: WarlordsState) -> WarlordsState:
    return replace(state, sides=tuple(replace(side, stun=max(side.stun - 1, 0)) for side in state.sides))
