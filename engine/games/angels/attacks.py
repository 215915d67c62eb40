"""An attack, from its first die to its consequences."""

from msgspec.structs import replace

from engine.games.angels.events import Caught, Damaged, DodgeRolled, Event, KnockedLoose, Launched
from engine.games.angels.rolls import Roller
from engine.games.angels.state import Attack, Layer
from engine.rules.parts import Result, with_seat

Played = tuple[Layer, list[Event]]


def resolve(layer: Layer, attack: Attack, answer: str | None, roller: Roller) -> Played:
    """`answer` is `dodge`, `defend`, or None for a held Angel, which can do neither."""
    target = 1 - layer.attacker
    layer, events, bonus = _use_special(layer, attack.special, roller)
    halved = attack.grab or layer.holder is not None
    rolled = roller.attack(layer.attacker, bonus=bonus, style=attack.style, halved=halved)
    events.append(rolled)

    guard = None
    if answer is not None:
        guard = roller.dodge(target) if answer == "dodge" else roller.defense(target, rolled.power)
        events.append(guard)
    if not (guard and guard.avoided):
        layer, harm = _land(layer, rolled.power, roller)
        events += harm

    dodged = isinstance(guard, DodgeRolled) and guard.avoided
    if attack.grab and not dodged and not layer.result:
        return replace(layer, holder=layer.attacker), [*events, Caught(target)]
    return layer, events


def _use_special(layer: Layer, index: int | None, roller: Roller) -> tuple[Layer, list[Event], int]:
    if index is None:
        return layer, [], 0
    seat = layer.attacker
    special = roller.angels[seat].specials[index]
    if (seat, index) not in layer.used:
        return replace(layer, used=(*layer.used, (seat, index))), [], special.bonus
    repeat = roller.repeat(seat, special)
    return layer, [repeat], special.bonus if repeat.worked else 0


def _land(layer: Layer, power: int, roller: Roller) -> Played:
    target, ring_out = 1 - layer.attacker, roller.rules.ring_out
    net = max(0, power - roller.angels[target].defense)
    left = max(0, layer.life[target] - net)
    layer = replace(layer, life=with_seat(layer.life, target, left))
    events: list[Event] = [Damaged(target, power, net)]

    if not left:
        return _won(layer, "knockout"), events
    if net >= ring_out.net_damage:
        return _won(layer, "ring_out"), [*events, Launched(target)]
    if layer.round >= ring_out.from_round and power >= ring_out.attack:
        stagger = roller.ring_out(target)
        events.append(stagger)
        if stagger.fell:
            return _won(layer, "ring_out"), events
    if layer.holder == target and net >= roller.rules.hold.broken_by:
        return replace(layer, holder=None), [*events, KnockedLoose(target)]
    return layer, events


def _won(layer: Layer, reason: str) -> Layer:
    return replace(layer, result=Result(layer.attacker, reason))
