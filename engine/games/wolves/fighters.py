"""Wolves, and the making of a new one."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta

from engine.games.wolves.ranks import CREATE_KEYS, STATS, Stature, read_stature
from engine.games.wolves.rules import WolvesRules
from engine.rules.game import TypedOptions
from engine.rules.opening import chosen
from engine.rules.parts import Sheet
from engine.text.convert import convert
from engine.text.refusals import Illegal
from engine.text.words import counted

Stat = Annotated[int, Meta(ge=0, le=1_000_000)]


class Wolf(Sheet, frozen=True, kw_only=True):
    hp: Annotated[int, Meta(ge=1, le=1_000_000)]
    strength: Stat
    agility: Stat
    defense: Stat


# Strength perk plus agility is 12 for each, so any two wound each other equally.
READY_MADE = (
    Wolf(name="Bracken", hp=35, strength=10, agility=10, defense=10),
    Wolf(name="Flint", hp=35, strength=20, agility=9, defense=1),
    Wolf(name="Wisp", hp=35, strength=9, agility=12, defense=9),
)


def new_wolf(name: str, typed: TypedOptions, rules: WolvesRules) -> Wolf:
    """A wolf within its rank's points. The stats that the player leaves out share what is left."""
    stature = read_stature(typed)
    given = {key: value for key, value in chosen(typed, CREATE_KEYS).items() if key in STATS}
    stats = convert(given, dict[str, Stat])
    _refuse_if_over_limits(stats, stature, rules)
    left = stature.points(rules) - sum(stats.values())
    # Agility takes its share first, so that what it may not hold goes to the others.
    unset = [stat for stat in ("agility", "defense", "strength") if stat not in stats]
    for position, stat in enumerate(unset):
        share = left // (len(unset) - position)
        stats[stat] = min(share, rules.most_agility) if stat == "agility" else share
        left -= stats[stat]
    return Wolf(name=name, hp=stature.hp(rules), **stats)


def _refuse_if_over_limits(stats: Mapping[str, int], stature: Stature, rules: WolvesRules) -> None:
    if sum(stats.values()) > stature.points(rules):
        raise Illegal(
            "The {rank} rank has {points} to share among strength, agility and defense, and you have used {used}. "
            "Lower one, or leave it out to give it what is left.",
            rank=stature.rank,
            points=counted(stature.points(rules), "point"),
            used=sum(stats.values()),
        )
    if stats.get("agility", 0) > rules.most_agility:
        template = "Agility can be at most {most}, not {agility}. Put the rest into strength or defense."
        raise Illegal(template, most=rules.most_agility, agility=stats["agility"])
