"""The two things that a wolf's player can do: attack, and agree to its death."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.games.wolves.events import Attacked, DeathAllowed, Event, Played, Spared
from engine.games.wolves.fighters import Wolf
from engine.games.wolves.rules import WolvesRules
from engine.games.wolves.state import HitTest, WolvesState
from engine.rules.dice import Dice
from engine.rules.parts import Result, with_seat


def attack(state: WolvesState, wolves: Sequence[Wolf], hit_test: HitTest, rules: WolvesRules, dice: Dice) -> Played:
    seat, target = state.to_move, 1 - state.to_move
    blow = _blow(seat, wolves, dice.roll("attack", rules.die), hit_test, rules)
    events: list[Event] = [blow]
    hp = state.hp[target] - blow.damage
    if hp <= rules.dies_at and target not in state.mortal:
        hp = rules.spared_at
        events.append(Spared(target))
    result = Result(seat, "died" if hp <= rules.dies_at else "fainted") if hp <= rules.faints_at else None
    return replace(state, turn=state.turn + 1, hp=with_seat(state.hp, target, hp), result=result), events


def allow_death(state: WolvesState, seat: int) -> Played:
    return replace(state, mortal=tuple(sorted({*state.mortal, seat}))), [DeathAllowed(seat, seat in state.mortal)]


def _blow(seat: int, wolves: Sequence[Wolf], die: int, hit_test: HitTest, rules: WolvesRules) -> Attacked:
    target = wolves[1 - seat]
    strength_perk = rules.strength_perks.worth_at(wolves[seat].strength)
    defense_perk = rules.defense_perks.worth_at(target.defense)
    total = die + strength_perk
    hit = (die if hit_test == "raw_roll" else total) > target.agility
    damage = max(total - target.agility - defense_perk, 0) if hit else 0
    return Attacked(seat, die, strength_perk, target.agility, defense_perk, hit, damage)
