"""What can happen in a fight of wolves."""

from msgspec import Struct

from engine.games.wolves.state import WolvesState


class FightBegan(Struct, frozen=True):
    pass


class Attacked(Struct, frozen=True):
    seat: int
    die: int
    strength_perk: int
    agility: int
    defense_perk: int
    hit: bool
    damage: int


class Spared(Struct, frozen=True):
    """A blow would have killed a wolf whose player had not agreed to it."""

    seat: int


class DeathAllowed(Struct, frozen=True):
    seat: int
    again: bool


Event = FightBegan | Attacked | Spared | DeathAllowed
Played = tuple[WolvesState, list[Event]]
