"""What keeps a fighter out of duels, such as a lock-out or a repair. A condition ends by its time passing."""

from engine.league.model.players import Fighter
from engine.text.messages import Line, Time, line

UNTIL_LIFTED = 0


def impose(fighter: Fighter, condition: str, until: int) -> None:
    """`condition` completes “Ash is ...”."""
    fighter.conditions[condition] = until


def holding(fighter: Fighter, now: int) -> list[Line]:
    """A sentence for each condition that still holds."""
    told = []
    for condition, until in in_force(fighter, now).items():
        ends = "" if until == UNTIL_LIFTED else line(" until {at}", at=Time(until))
        told.append(line("{fighter} is {condition}{ends}.", fighter=fighter.shown, condition=condition, ends=ends))
    return told


def lift_all(fighter: Fighter, now: int) -> list[str]:
    """Returns those that still held."""
    lifted, fighter.conditions = list(in_force(fighter, now)), {}
    return lifted


def in_force(fighter: Fighter, now: int) -> dict[str, int]:
    return {condition: until for condition, until in fighter.conditions.items() if until == UNTIL_LIFTED or until > now}
