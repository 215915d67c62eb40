"""A wolf between fights: its rank, its wounds and its points."""

from typing import cast

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine.games.wolves.fighters import Wolf
from engine.games.wolves.ranks import RANKS, Size, Stature
from engine.games.wolves.rules import WolvesRules
from engine.league.model.context import LeagueContext
from engine.league.model.players import Fighter
from engine.text.convert import convert
from engine.text.messages import Line, line
from engine.text.refusals import Illegal
from engine.text.words import counted

WOLVES = "wolves"
MEDICINE_WOLF = "medicine wolf"


class Life(Struct, frozen=True, omit_defaults=True):
    stature: Stature = Stature()
    wounds: int = 0
    """The HP that it lacks."""
    fainted: bool = False
    """Whether it has fainted, and not recovered since."""
    points: int = 0
    """What wins and ceremonies have given it, and it has not traded yet."""


class PackWolf:
    """A fighter, read and changed as a wolf under its league's rules."""

    def __init__(self, league: LeagueContext, fighter: Fighter) -> None:
        self.fighter = fighter
        self.rules = cast("WolvesRules", league.rules(WOLVES))

    @property
    def life(self) -> Life:
        return msgspec.convert(self.fighter.life, Life)

    @life.setter
    def life(self, life: Life) -> None:
        self.fighter.life = msgspec.to_builtins(life)

    @property
    def most_hp(self) -> int:
        return msgspec.convert(self.fighter.sheet, Wolf).hp

    @property
    def hp(self) -> int:
        return max(self.most_hp - self.life.wounds, self.rules.spared_at)

    @property
    def is_down(self) -> bool:
        return self.hp <= (self._recovers_above if self.life.fainted else self.rules.faints_at)

    @property
    def _recovers_above(self) -> int:
        return max(self.rules.recovers_above, self.rules.faints_at)

    def set_hp(self, hp: int) -> None:
        """Never above its maximum, and never low enough to die of."""
        wounds = self.most_hp - min(max(hp, self.rules.spared_at), self.most_hp)
        self.life = replace(self.life, wounds=wounds, fainted=self.is_down)
        self.life = replace(self.life, fainted=self.is_down)

    def gain(self, points: int) -> None:
        self.life = replace(self.life, points=self.life.points + points)

    def trade(self, stats: dict[str, int]) -> None:
        cost = sum(stats.values())
        if cost > self.life.points:
            template = "{wolf} has {points} to trade, and that takes {cost}. Points come from winning fights."
            raise Illegal(template, wolf=self.fighter.shown, points=counted(self.life.points, "point"), cost=cost)
        self.check_agility(self.fighter.sheet["agility"] + stats.get("agility", 0))
        self._grow(stats)
        self.gain(-cost)

    def check_agility(self, wanted: int) -> None:
        """A wolf keeps what it has if a house rule lowers the limit."""
        most, agility = self.rules.most_agility, self.fighter.sheet["agility"]
        if wanted > max(most, agility):
            template = "Agility never passes {most}, and {wolf} has {agility}. Raise strength or defense instead."
            raise Illegal(template, most=most, wolf=self.fighter.shown, agility=agility)

    def move_up(self, size: Size | None) -> tuple[int, int]:
        """Take the next rank. Returns the HP and the points that it brings."""
        old = self.life.stature
        if old.rank == RANKS[-1]:
            raise Illegal("{wolf} is an adult already, and there is no higher rank.", wolf=self.fighter.shown)
        new = Stature(RANKS[RANKS.index(old.rank) + 1], size or old.size)
        hp = max(new.hp(self.rules) - old.hp(self.rules), 0)
        points = max(new.points(self.rules) - old.points(self.rules), 0)
        self.life = replace(self.life, stature=new)
        self._grow({"hp": hp})
        self.gain(points)
        self.set_hp(self.hp)
        return hp, points

    def health(self) -> Line:
        told = "{wolf} is at {hp} of {most} HP"
        if self.is_down:
            told += ", and cannot fight until a medicine wolf heals them above {above}"
        return line(told + ".", wolf=self.fighter.shown, hp=self.hp, most=self.most_hp, above=self._recovers_above)

    def _grow(self, stats: dict[str, int]) -> None:
        sheet = self.fighter.sheet
        grown = sheet | {stat: sheet[stat] + gain for stat, gain in stats.items()}
        self.fighter.sheet = msgspec.to_builtins(convert(grown, Wolf))
