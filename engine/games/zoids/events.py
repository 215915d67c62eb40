"""What can happen in a battle."""

from typing import Literal

from msgspec import Struct

from engine.games.zoids.fighters import Weapon

Pair = tuple[int, int]


class BattleOpened(Struct, frozen=True):
    pass


class OrderSettled(Struct, frozen=True):
    round: int
    first: int
    by: Literal["speed", "hp", "initiative"]
    compared: tuple[Pair, ...]
    """The two values by seat. Initiative has a pair for each throw, ties included."""


class Hit(Struct, frozen=True):
    attacker: int
    weapon: Weapon
    rolls: tuple[Pair, ...]
    damage: int


class Missed(Struct, frozen=True):
    attacker: int
    weapon: Weapon
    rolls: tuple[Pair, ...]


class Evaded(Struct, frozen=True):
    """The target was too fast for a weapon without rolls."""

    attacker: int
    weapon: Weapon


Event = BattleOpened | OrderSettled | Hit | Missed | Evaded
