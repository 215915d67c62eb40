"""The order of play: the coin, and after each move the knockout, the checkpoint and the start of the next turn."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.games.dragons.events import (
    ArmageddonBegan,
    ArmageddonJudged,
    CheckpointReached,
    CoinTossed,
    Played,
    PoisonActed,
    TurnLost,
)
from engine.games.dragons.rules import NO_EFFECT, DragonsRules, Poison
from engine.games.dragons.state import Condition, DragonsState
from engine.rules.dice import Dice
from engine.rules.parts import Result


def begin(dragons: Sequence[Condition], dice: Dice) -> Played:
    coin = dice.roll("first", 2)
    opener = coin - 1
    return DragonsState(dragons=(dragons[0], dragons[1]), to_move=opener), [CoinTossed(coin, opener)]


def after_move(state: DragonsState, rules: DragonsRules) -> Played:
    mover = state.to_move
    state = replace(state, turn=state.turn + 1, moves_made=state.moves_made + 1)
    if not state.dragons[1 - mover].health:
        return replace(state, result=Result(mover, "knockout")), []
    if state.moves_made % rules.checkpoint.every:
        return _next_turn(state, rules.poison)
    goes_on = any(dragon.health <= rules.checkpoint.low_health for dragon in state.dragons)
    reached = CheckpointReached(state.moves_made, goes_on)
    state, events = _next_turn(state, rules.poison) if goes_on else _stopped(state)
    return state, [reached, *events]


def armageddon(drawn: DragonsState, fresh: Sequence[Condition], dice: Dice) -> Played:
    state, events = begin(fresh, dice)
    return replace(state, turn=drawn.turn, armageddon_opener=state.to_move), [ArmageddonBegan(), *events]


def _stopped(state: DragonsState) -> Played:
    if state.armageddon_opener is None:
        return replace(state, result=Result(None, "checkpoint")), []
    health = [dragon.health for dragon in state.dragons]
    opener = state.armageddon_opener
    winner = opener if health[opener] > health[1 - opener] else 1 - opener
    judged = ArmageddonJudged(winner, health[winner], health[1 - winner])
    return replace(state, result=Result(winner, "checkpoint")), [judged]


def _next_turn(state: DragonsState, poison: Poison) -> Played:
    seat = 1 - state.to_move
    state, events = _poison_acts(replace(state, to_move=seat), poison)
    dragon = state.dragons[seat]
    if not dragon.health:
        return replace(state, result=Result(1 - seat, "knockout")), events
    if not dragon.pending.loses_turn:
        return state, events
    state, later = _next_turn(state.with_dragon(seat, replace(dragon, pending=NO_EFFECT)), poison)
    return state, [*events, TurnLost(seat), *later]


def _poison_acts(state: DragonsState, poison: Poison) -> Played:
    seat = state.to_move
    dragon = state.dragons[seat]
    if not dragon.poisoned_turns:
        return state, []
    health, stamina = min(poison.health, dragon.health), min(poison.stamina, dragon.stamina)
    turns_left = dragon.poisoned_turns - 1
    sick = replace(dragon, health=dragon.health - health, stamina=dragon.stamina - stamina, poisoned_turns=turns_left)
    return state.with_dragon(seat, sick), [PoisonActed(seat, health, stamina, turns_left)]
