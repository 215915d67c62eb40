"""A wolf from a spreadsheet: stats that wins have raised, its wounds and its points."""

import msgspec
from msgspec.structs import replace

from engine.games.wolves.fighters import Stat, Wolf, new_wolf
from engine.games.wolves.league import tracker
from engine.games.wolves.league.lives import PackWolf
from engine.games.wolves.ranks import STATS
from engine.league.model.players import Fighter
from engine.rules.game import TypedOptions
from engine.spreadsheets.columns import Column, read_number
from engine.spreadsheets.hooks import SpreadsheetHooks
from engine.text.convert import convert
from engine.text.messages import Line, line
from engine.text.refusals import Illegal
from engine.text.words import counted


class WolvesSpreadsheet(SpreadsheetHooks):
    columns = {
        "name": Column("text", ("wolf", "wolf name")),
        "rank": Column("choice"),
        "size": Column("choice"),
        "strength": Column("number", ("str",), is_past=True),
        "agility": Column("number", ("agi",), is_past=True),
        "defense": Column("number", ("defence", "def"), is_past=True),
        "hp": Column("text", ("current hp", "hp left", "health", "current health"), is_past=True),
        "max hp": Column("number", ("maximum hp", "full hp", "max health"), is_past=True),
        "wounds": Column("number", ("wound", "damage", "hp lost"), is_past=True),
        "skill points": Column("number", ("skill points earned", "sp"), is_past=True),
        "points to trade": Column("number", ("unspent", "unspent points"), is_past=True),
    }

    def take_over(self, fighter: Fighter, past: TypedOptions) -> list[Line]:
        """`hp` is what the wolf has now: `20`, or with its maximum, `20/35`."""
        wolf, given = PackWolf(self.league, fighter), {key: values[0] for key, values in past.items()}
        hp, _, most = given.pop("hp", "").partition("/")
        numbers = convert({**({"max hp": read_number(most.strip())} if most else {}), **given}, dict[str, Stat])
        told = _set_stats(wolf, {stat: numbers[stat] for stat in STATS if stat in numbers})
        fighter.sheet = msgspec.to_builtins(convert(fighter.sheet | {"hp": numbers.get("max hp", wolf.most_hp)}, Wolf))
        told += _wound(wolf, read_number(hp.strip()) if hp else None, numbers.get("wounds"))
        earned, unspent = numbers.get("skill points", 0), numbers.get("points to trade", 0)
        wolf.gain(unspent)
        if earned:
            tracker.credit(self.league, fighter, earned)
        points = line("It has earned {earned}, and has {left} to trade.", earned=counted(earned, "point"), left=unspent)
        return [*told, *([points] if earned or unspent else [])]


def _set_stats(wolf: PackWolf, stats: dict[str, int]) -> list[Line]:
    """A veteran can have more than its rank's points, which leaves none for a stat that is not given."""
    stature, rules = wolf.life.stature, wolf.rules
    beyond = max(sum(stats.values()) - stature.points(rules), 0)
    allowance = replace(rules.points, **{stature.rank: stature.points(rules) + beyond})
    typed = {key: [str(value)] for key, value in {**msgspec.structs.asdict(stature), **stats}.items()}
    wolf.fighter.sheet = msgspec.to_builtins(new_wolf(wolf.fighter.name, typed, replace(rules, points=allowance)))
    return [line("Its stats are {points} beyond a new wolf's.", points=counted(beyond, "point"))] if beyond else []


def _wound(wolf: PackWolf, hp: int | None, wounds: int | None) -> list[Line]:
    most = wolf.most_hp
    if hp is not None and wounds is not None and hp != most - wounds:
        raise Illegal("{hp} HP and wounds of {wounds} do not make {most}.", hp=hp, wounds=wounds, most=most)
    left = most - (wounds or 0) if hp is None else hp
    if not min(wolf.rules.spared_at, most) <= left <= most:
        raise Illegal(
            "{wolf} cannot be at {hp} HP: it must be from {least} to {most}. A column Max HP sets another maximum.",
            wolf=wolf.fighter.shown,
            hp=left,
            least=wolf.rules.spared_at,
            most=most,
        )
    wolf.set_hp(left)
    return [wolf.health()] * (left != wolf.life.stature.hp(wolf.rules) or left < most)
