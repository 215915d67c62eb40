"""The numbers of Warlords."""

from typing import Annotated, cast

from msgspec import Meta, Struct

from engine.rules.parts import Clock, Rules
from engine.text.words import DAY, HOUR, MINUTE

Points = Annotated[int, Meta(ge=0, le=1000)]
Percent = Annotated[int, Meta(ge=0, le=100)]
Multiplier = Annotated[int, Meta(ge=0, le=1000)]
"""In percent."""
Exchanges = Annotated[int, Meta(ge=0, le=9)]
Hours = Annotated[int, Meta(ge=1, le=720)]
Days = Annotated[int, Meta(ge=0, le=365)]
Amount = Annotated[int, Meta(ge=0, le=1_000_000)]


class Blow(Struct, frozen=True):
    base: Points = 0
    war_percent: Percent = 0
    """The share of the officer's WAR that is added to `base`."""
    stun: Exchanges = 0

    def base_for(self, war: int) -> int:
        return self.base + war * self.war_percent // 100


class Stance(Struct, frozen=True):
    return_percent: Multiplier


class Recover(Struct, frozen=True):
    heals: Points = 10


class Guard(Struct, frozen=True):
    damage_percent: Percent = 50


class Evade(Struct, frozen=True):
    swept_percent: Multiplier = 200
    """The base of a Sweep or Swing that meets it."""
    stun: Exchanges = 1
    maul_stun: Exchanges = 2
    stance_stun: Exchanges = 2


class Flee(Struct, frozen=True):
    chance: Percent = 10
    horse_or_guard: Percent = 50
    horse_and_guard: Percent = 75


class Moves(Struct, frozen=True):
    strike: Blow = Blow(base=5)
    stab: Blow = Blow(base=3)
    slash: Blow = Blow(base=4)
    slice: Blow = Blow(base=2)
    sweep: Blow = Blow(base=3)
    swing: Blow = Blow(base=1)
    guard: Guard = Guard()
    evade: Evade = Evade()
    flee: Flee = Flee()
    pound: Blow = Blow(war_percent=5)
    rush: Blow = Blow(war_percent=10)
    maul: Blow = Blow(base=10, stun=2)
    crush: Blow = Blow(base=6, stun=1)
    scare: Blow = Blow(base=8)
    shout: Blow = Blow(base=4)
    counter: Stance = Stance(return_percent=150)
    parry: Stance = Stance(return_percent=100)
    recover: Recover = Recover()

    def blow(self, name: str) -> Blow:
        return cast("Blow", getattr(self, name))

    def stance(self, name: str) -> Stance:
        return cast("Stance", getattr(self, name))


class Drunk(Struct, frozen=True):
    bp_percent: Annotated[int, Meta(ge=1, le=100)] = 75
    bonus: Points = 1


class WarLead(Struct, frozen=True):
    """+1 to the bonus for each full `step` of WAR above the opponent, up to `most`."""

    step: Annotated[int, Meta(ge=1, le=1000)] = 10
    most: Points = 3


class Budget(Struct, frozen=True):
    """The most that a new officer can have without a mod's approval."""

    war: Amount = 100
    weapon: Amount = 10
    skills: Annotated[int, Meta(ge=0, le=7)] = 7


class LockOutDays(Struct, frozen=True):
    sparring: Days = 2
    quest: Days = 2
    feud: Days = 5
    battle: Days = 5


class Tally(Struct, frozen=True):
    net_losses: Annotated[int, Meta(ge=1, le=1000)] = 5
    war_cost: Points = 1


class Battles(Struct, frozen=True):
    costly_declines: Annotated[int, Meta(ge=0, le=100)] = 4
    decline_percent: Percent = 5
    loss_percent: Percent = 10
    encounter_chance: Percent = 10
    encounter_rounds: Annotated[int, Meta(ge=1, le=100)] = 5


class WarlordsRules(Rules, frozen=True, kw_only=True):
    clock: Clock = 3 * MINUTE
    reminder: Clock = MINUTE
    hand_size: Annotated[int, Meta(ge=3, le=12)] = 9
    cards_to_unlock: Annotated[int, Meta(ge=1, le=12)] = 3
    misses_to_lose: Annotated[int, Meta(ge=1, le=10)] = 3
    drunk: Drunk = Drunk()
    war_lead: WarLead = WarLead()
    moves: Moves = Moves()
    budget: Budget = Budget()
    opening_gold: Amount = 100
    choice_hours: Hours = 24
    carried_bp_hours: Hours = 24
    lock_out_days: LockOutDays = LockOutDays()
    tally: Tally = Tally()
    battle: Battles = Battles()

    @property
    def time_to_choose(self) -> int:
        return self.choice_hours * HOUR

    def lock_out(self, kind: str) -> int:
        """In seconds, after a duel of this kind."""
        return cast("int", getattr(self.lock_out_days, kind)) * DAY
