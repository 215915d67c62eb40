"""What can happen in a duel of dragons. `seat` is the dragon who acts, or to whom it happens."""

from msgspec import Struct

from engine.games.dragons.rules import Attack, Effect
from engine.games.dragons.state import DragonsState


class CoinTossed(Struct, frozen=True):
    coin: int
    seat: int


class Attacked(Struct, frozen=True):
    seat: int
    verb: str
    attack: Attack
    die: int
    hit: bool


class BlockTried(Struct, frozen=True):
    seat: int
    attack: Attack
    die: int
    blocked: bool


class Wounded(Struct, frozen=True):
    """Where a blow's damage went. The four parts add up to `damage`."""

    attack: Attack
    modifiers: Effect
    damage: int
    penetration: int
    to_shield: int
    pierced: int
    to_armor: int
    past_armor: int


class Affected(Struct, frozen=True):
    seat: int
    effect: Effect


class Poisoned(Struct, frozen=True):
    seat: int


class Rested(Struct, frozen=True):
    seat: int
    stamina: int
    health: int


class RepairTried(Struct, frozen=True):
    seat: int
    die: int
    worked: bool
    shield: int = 0
    armor: int = 0


class PoisonActed(Struct, frozen=True):
    seat: int
    health: int
    stamina: int
    turns_left: int


class TurnLost(Struct, frozen=True):
    seat: int


class CheckpointReached(Struct, frozen=True):
    moves_made: int
    fight_goes_on: bool


class ArmageddonBegan(Struct, frozen=True):
    pass


class ArmageddonJudged(Struct, frozen=True):
    seat: int
    health: int
    other_health: int


Blow = Attacked | BlockTried | Wounded | Affected | Poisoned
Interlude = CoinTossed | PoisonActed | TurnLost | CheckpointReached | ArmageddonBegan | ArmageddonJudged
Event = Blow | Rested | RepairTried | Interlude

Played = tuple[DragonsState, list[Event]]
