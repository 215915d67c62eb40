"""What a dragon can do with its turn: attack, rest or repair."""

from msgspec.structs import replace

from engine.games.dragons.events import (
    Affected,
    Attacked,
    BlockTried,
    Event,
    Played,
    Poisoned,
    RepairTried,
    Rested,
    Wounded,
)
from engine.games.dragons.rules import DIE, NEVER, NO_EFFECT, Attack, DragonsRules, Effect, Poison, Repair, Rest
from engine.games.dragons.state import Condition, DragonsState
from engine.rules.dice import Dice


def act(state: DragonsState, verb: str, maximum: int, rules: DragonsRules, dice: Dice) -> Played:
    """The awaited dragon makes a legal move, which uses up its pending effects whatever the move is."""
    seat = state.to_move
    dragon = state.dragons[seat]
    state = state.with_dragon(seat, replace(dragon, pending=NO_EFFECT))
    match rules.moves.named(verb):
        case Rest() as rest:
            return _rest(state, rest, maximum)
        case Repair() as repair:
            return _repair(state, repair, maximum, dice)
        case attack:
            return _attack(state, verb, attack, dragon.pending, rules.poison, dice)


def _rest(state: DragonsState, rest: Rest, maximum: int) -> Played:
    seat = state.to_move
    dragon = state.dragons[seat]
    stamina = min(rest.stamina, maximum - dragon.stamina)
    health = 0 if state.in_armageddon else min(rest.health, maximum - dragon.health)
    rested = replace(dragon, stamina=dragon.stamina + stamina, health=dragon.health + health)
    return state.with_dragon(seat, rested), [Rested(seat, stamina, health)]


def _repair(state: DragonsState, repair: Repair, maximum: int, dice: Dice) -> Played:
    seat = state.to_move
    dragon = state.dragons[seat]
    die = dice.roll("repair", DIE)
    if die < repair.works_from:
        return state, [RepairTried(seat, die, worked=False)]
    shield = min(repair.shield, maximum - dragon.shield)
    armor = min(repair.armor, maximum - dragon.armor)
    repaired = replace(dragon, shield=dragon.shield + shield, armor=dragon.armor + armor)
    return state.with_dragon(seat, repaired), [RepairTried(seat, die, worked=True, shield=shield, armor=armor)]


def _attack(state: DragonsState, verb: str, attack: Attack, modifiers: Effect, poison: Poison, dice: Dice) -> Played:
    seat, target = state.to_move, 1 - state.to_move
    state = state.with_dragon(seat, _paid(state.dragons[seat], verb, attack))
    die = dice.roll("hit", DIE)
    hit = die >= attack.hits_from
    events: list[Event] = [Attacked(seat, verb, attack, die, hit)]
    if not hit:
        return state, events

    blocked = False
    if attack.blocked_up_to != NEVER:
        die = dice.roll("block", DIE)
        blocked = die <= attack.blocked_up_to
        events.append(BlockTried(target, attack, die, blocked))

    wound = _wound(state.dragons[target], attack, modifiers, blocked)
    state = state.with_dragon(target, _suffered(state.dragons[target], wound))
    events.append(wound)
    if not state.dragons[target].health:
        return state, events

    for affected, effect in ((target, attack.on_opponent), (seat, attack.on_self)):
        if effect != NO_EFFECT:
            dragon = state.dragons[affected]
            state = state.with_dragon(affected, replace(dragon, pending=dragon.pending + effect))
            events.append(Affected(affected, effect))
    if attack.poisons and not blocked:
        state = state.with_dragon(target, replace(state.dragons[target], poisoned_turns=poison.turns))
        events.append(Poisoned(target))
    return state, events


def _paid(dragon: Condition, verb: str, attack: Attack) -> Condition:
    spent = (*dragon.spent, verb) if attack.once else dragon.spent
    return replace(dragon, stamina=dragon.stamina - attack.stamina, spent=spent)


def _wound(target: Condition, attack: Attack, modifiers: Effect, blocked: bool) -> Wounded:
    damage = max(attack.damage + modifiers.damage, 0)
    penetration = min(max(attack.penetration + modifiers.penetration, 0), 100)
    to_shield = min(damage, target.shield) if blocked else 0
    goes_on = damage - to_shield
    pierced = goes_on * penetration // 100
    to_armor = min(goes_on - pierced, target.armor)
    return Wounded(attack, modifiers, damage, penetration, to_shield, pierced, to_armor, goes_on - pierced - to_armor)


def _suffered(target: Condition, wound: Wounded) -> Condition:
    return replace(
        target,
        shield=target.shield - wound.to_shield,
        armor=target.armor - wound.to_armor,
        health=max(target.health - wound.pierced - wound.past_armor, 0),
    )
