"""Who may do what, and how a turn passes."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.games.angels.attacks import Played, resolve
from engine.games.angels.events import Declared, Released, WentFirst
from engine.games.angels.fighters import Angel
from engine.games.angels.rolls import Roller
from engine.games.angels.state import ANSWERS, ATTACKS, AngelsMove, Attack, Layer
from engine.rules.dice import Dice
from engine.rules.parts import Result


def settle_order(angels: Sequence[Angel], dice: Dice) -> WentFirst:
    if angels[0].speed != angels[1].speed:
        return WentFirst(int(angels[1].speed > angels[0].speed), coin=None)
    coin = dice.roll("first", 2)
    return WentFirst(coin - 1, coin)


def open_verbs(layer: Layer) -> tuple[str, ...]:
    """What the awaited player may do."""
    if layer.declared is not None:
        return ANSWERS
    if layer.holder is None:
        return ATTACKS
    return ("attack", "release") if layer.holder == layer.attacker else ("attack", "break")


def take_move(layer: Layer, move: AngelsMove, roller: Roller, rounds: int) -> Played:
    """Plays one of the `open_verbs`."""
    seat = layer.attacker
    if move.move == "release":
        return replace(layer, holder=None), [Released(seat)]
    layer = replace(layer, turn=layer.turn + 1)
    if move.move == "break":
        struggle = roller.struggle(seat)
        return _end_turn(replace(layer, holder=None) if struggle.freed else layer, rounds), [struggle]
    if layer.declared is not None:
        layer, events = resolve(replace(layer, declared=None), layer.declared, move.move, roller)
        return _end_turn(layer, rounds), events

    angel = roller.angels[seat]
    index = None if move.special is None else angel.special_index(move.special)
    attack = Attack(grab=move.move == "grab", special=index, style=move.style or 0)
    declared = Declared(seat, attack.grab, None if index is None else angel.specials[index])
    if layer.holder is None:
        return replace(layer, declared=attack), [declared]
    layer, events = resolve(layer, attack, None if layer.holder == seat else "dodge", roller)
    return _end_turn(layer, rounds), [declared, *events]


def _end_turn(layer: Layer, rounds: int) -> Layer:
    if layer.result:
        return layer
    if layer.attacker == layer.first:
        return replace(layer, attacker=1 - layer.first)
    if layer.round < rounds:
        return replace(layer, attacker=layer.first, round=layer.round + 1)
    one, other = layer.life
    return replace(layer, result=Result(None if one == other else int(other > one), "rounds"))
