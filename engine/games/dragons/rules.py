"""Every number in Dragons."""

from typing import Annotated, cast

from msgspec import Meta, Struct

from engine.games.dragons.fighters import TRIBES, Tribe
from engine.rules.parts import SECONDS, Clock, Rules
from engine.text.words import DAY, MINUTE

DIE = 6
NEVER = 0
MOST = 1000

Amount = Annotated[int, Meta(ge=0, le=MOST)]
Positive = Annotated[int, Meta(ge=1, le=MOST)]
Modifier = Annotated[int, Meta(ge=-MOST, le=MOST)]
Face = Annotated[int, Meta(ge=1, le=DIE)]
Period = Annotated[int, Meta(ge=MINUTE, le=365 * DAY), SECONDS]
PeriodOrNone = Annotated[int, Meta(ge=0, le=365 * DAY), SECONDS]


class Effect(Struct, frozen=True):
    """What holds for a dragon's next turn."""

    damage: Modifier = 0
    penetration: Modifier = 0
    no_firebreath: bool = False
    loses_turn: bool = False

    def __add__(self, other: "Effect") -> "Effect":
        return Effect(
            _bounded(self.damage + other.damage),
            _bounded(self.penetration + other.penetration),
            self.no_firebreath or other.no_firebreath,
            self.loses_turn or other.loses_turn,
        )


NO_EFFECT = Effect()


def _bounded(modifier: int) -> int:
    """A sum of effects is stored with the duel, and must read back as an `Effect`."""
    return max(-MOST, min(modifier, MOST))


class Attack(Struct, frozen=True, kw_only=True):
    damage: Amount
    hits_from: Face
    blocked_up_to: Annotated[int, Meta(ge=NEVER, le=DIE)]
    penetration: Annotated[int, Meta(ge=0, le=100)]
    stamina: Amount
    tribes: tuple[Tribe, ...] = TRIBES
    once: bool = False
    needs_armor_gone: bool = False
    poisons: bool = False
    on_opponent: Effect = NO_EFFECT
    on_self: Effect = NO_EFFECT


class Rest(Struct, frozen=True):
    stamina: Amount = 40
    health: Amount = 10


class Repair(Struct, frozen=True):
    works_from: Face = 2
    shield: Amount = 20
    armor: Amount = 20


class Moves(Struct, frozen=True):
    # fmt: off
    punch: Attack = Attack(damage=20, hits_from=2, blocked_up_to=2, penetration=40, stamina=10)
    tail_club: Attack = Attack(damage=50, hits_from=3, blocked_up_to=3, penetration=20, stamina=20)
    tackle: Attack = Attack(damage=60, hits_from=2, blocked_up_to=NEVER, penetration=60, stamina=50)
    bite: Attack = Attack(damage=80, hits_from=5, blocked_up_to=1, penetration=50, stamina=60)

    wing_buffet: Attack = Attack(
        damage=30, hits_from=2, blocked_up_to=1, penetration=0, stamina=10,
        once=True, tribes=("skywing",), on_opponent=Effect(damage=-20),
    )
    mud_sling: Attack = Attack(
        damage=30, hits_from=2, blocked_up_to=1, penetration=0, stamina=10,
        once=True, tribes=("mudwing",), on_opponent=Effect(penetration=-20),
    )
    tail_barb: Attack = Attack(
        damage=30, hits_from=2, blocked_up_to=1, penetration=100, stamina=20,
        once=True, tribes=("sandwing",),
    )
    tail_smash: Attack = Attack(
        damage=80, hits_from=3, blocked_up_to=2, penetration=0, stamina=20,
        once=True, tribes=("seawing",), on_opponent=Effect(damage=-20, no_firebreath=True), on_self=Effect(damage=10),
    )
    ambush: Attack = Attack(
        damage=60, hits_from=4, blocked_up_to=1, penetration=50, stamina=20,
        once=True, tribes=("icewing", "rainwing"),
    )
    neurotoxic_venom: Attack = Attack(
        damage=70, hits_from=1, blocked_up_to=NEVER, penetration=0, stamina=10,
        once=True, tribes=("hivewing",), on_opponent=Effect(loses_turn=True), needs_armor_gone=True,
    )
    carrion_bite: Attack = Attack(
        damage=90, hits_from=3, blocked_up_to=2, penetration=80, stamina=30,
        once=True, tribes=("nightwing",), poisons=True,
    )
    leafspeak: Attack = Attack(
        damage=40, hits_from=1, blocked_up_to=1, penetration=50, stamina=30,
        once=True, tribes=("leafwing",), on_opponent=Effect(damage=-10),
    )
    silk_wrap: Attack = Attack(
        damage=20, hits_from=2, blocked_up_to=1, penetration=100, stamina=10,
        once=True, tribes=("silkwing",), on_self=Effect(damage=10),
    )

    firebreath: Attack = Attack(
        damage=60, hits_from=3, blocked_up_to=NEVER, penetration=0, stamina=0,
        once=True, tribes=("skywing", "mudwing", "sandwing", "nightwing"),
    )
    frostbreath: Attack = Attack(
        damage=50, hits_from=2, blocked_up_to=NEVER, penetration=0, stamina=0,
        once=True, tribes=("icewing",), on_opponent=Effect(damage=-10),
    )
    venom_spit: Attack = Attack(
        damage=100, hits_from=6, blocked_up_to=NEVER, penetration=0, stamina=0,
        once=True, tribes=("rainwing",),
    )
    # fmt: on

    rest: Rest = Rest()
    repair: Repair = Repair()

    def named(self, verb: str) -> Attack | Rest | Repair:
        return cast("Attack | Rest | Repair", getattr(self, verb))

    def known_to(self, tribe: Tribe) -> list[str]:
        return [verb for verb in VERBS if not isinstance(row := self.named(verb), Attack) or tribe in row.tribes]

    def attacks(self) -> dict[str, Attack]:
        return {verb: row for verb in VERBS if isinstance(row := self.named(verb), Attack)}


VERBS: tuple[str, ...] = Moves.__struct_fields__


class Poison(Struct, frozen=True):
    turns: Positive = 5
    health: Amount = 5
    stamina: Amount = 8


class Checkpoint(Struct, frozen=True):
    """The 25-move rule."""

    every: Positive = 25
    low_health: Amount = 15


class Stakes(Struct, frozen=True):
    """All in seconds."""

    mute: Period = 7 * DAY
    respite: PeriodOrNone = 7 * DAY
    """After a mute, no duel can be forced on its player for this long."""
    protection: PeriodOrNone = 21 * DAY
    """A freshly won throne cannot be challenged for this long."""
    absence: Period = 14 * DAY
    """A leader who is away for this long, with a challenge waiting, forfeits the throne."""
    longest_wait: Period = 60 * DAY
    """A challenge for a throne is dropped if it has not started by then."""


class DragonsRules(Rules, frozen=True, kw_only=True):
    clock: Clock = 3 * DAY
    reminder: Clock = 2 * DAY
    start: Positive = 100
    leader_start: Positive = 110
    moves: Moves = Moves()
    poison: Poison = Poison()
    checkpoint: Checkpoint = Checkpoint()
    stakes: Stakes = Stakes()
