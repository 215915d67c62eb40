"""The phrases that narration, refusals and lessons share."""

from collections.abc import Iterable

from engine.games.dragons.fighters import TRIBES, Tribe
from engine.games.dragons.rules import DIE, NEVER, Attack, DragonsRules, Effect
from engine.text.words import counted


def move_name(verb: str, rules: DragonsRules) -> str:
    """It is user text, since a league can rename a move."""
    return rules.called(verb).replace("_", " ")


def tribe_name(tribe: Tribe) -> str:
    return tribe.removesuffix("wing").capitalize() + "Wing"


def tribe_names(tribes: Iterable[Tribe]) -> str:
    listed = dict.fromkeys(tribes)
    return "every tribe" if len(listed) == len(TRIBES) else ", ".join(map(tribe_name, listed)) or "no tribe"


def faces_from(lowest: int) -> str:
    return _faces(lowest, DIE)


def faces_up_to(highest: int) -> str:
    return "never" if highest == NEVER else _faces(1, highest)


def effect_text(effect: Effect, rules: DragonsRules) -> str:
    parts = {
        f"damage {effect.damage:+}": effect.damage,
        f"penetration {effect.penetration:+}": effect.penetration,
        f"no {move_name('firebreath', rules)}": effect.no_firebreath,
        "lost": effect.loses_turn,
    }
    return ", ".join(text for text, applies in parts.items() if applies)


def poison_text(rules: DragonsRules) -> str:
    poison = rules.poison
    return f"health -{poison.health} and stamina -{poison.stamina} a turn, for {counted(poison.turns, 'turn')}"


def extras_text(attack: Attack, rules: DragonsRules) -> str:
    """All that an attack does or needs beyond its figures."""
    on_opponent, on_self = effect_text(attack.on_opponent, rules), effect_text(attack.on_self, rules)
    parts = {
        f"opponent's next turn: {on_opponent}": on_opponent,
        f"own next turn: {on_self}": on_self,
        "poisons unless blocked": attack.poisons,
        "only while the opponent's armor is 0": attack.needs_armor_gone,
    }
    return "; ".join(text for text, applies in parts.items() if applies)


def _faces(lowest: int, highest: int) -> str:
    return str(lowest) if lowest == highest else f"{lowest}-{highest}"
