"""Setting a duel's deadline, and the one alarm that watches it."""

from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel
from engine.text.words import MINUTE


def start_clock(league: LeagueContext, duel: Duel) -> None:
    duel.clock_started_at, duel.reminded = league.now, False
    if duel.paused_with is not None:
        duel.paused_with = duel.clock
    set_deadline(league, duel, league.now + duel.clock)


def set_deadline(league: LeagueContext, duel: Duel, deadline: int) -> None:
    duel.deadline = deadline
    arm(league, duel)


def extend(league: LeagueContext, duel: Duel, seconds: int) -> None:
    """Time that is added to an overdue clock runs from now."""
    if duel.paused_with is not None:
        duel.paused_with += seconds
    else:
        _move_deadline(league, duel, max(duel.deadline, league.now) + seconds)


def pause(league: LeagueContext, duel: Duel, owed: int) -> None:
    """It keeps at least a minute, so that resuming forfeits nobody on the spot."""
    duel.paused_with = max(duel.deadline + owed - league.now, min(duel.clock, MINUTE))
    arm(league, duel)


def resume(league: LeagueContext, duel: Duel) -> None:
    assert duel.paused_with is not None
    left, duel.paused_with = duel.paused_with, None
    duel.clock_started_at = league.now
    _move_deadline(league, duel, league.now + left)


def _move_deadline(league: LeagueContext, duel: Duel, deadline: int) -> None:
    duel.deadline = deadline
    duel.reminded = reminder_time(league, duel) <= league.now
    arm(league, duel)


def arm(league: LeagueContext, duel: Duel) -> None:
    """An alarm that is still to come, and early enough, is kept: it will arm the next when it rings."""
    wanted = reminder_time(league, duel) if duel.is_running and not duel.reminded else duel.deadline
    if duel.paused_with is not None:
        duel.alarm = None
    elif duel.alarm is None or duel.alarm <= league.now or wanted < duel.alarm:
        duel.alarm = wanted


def reminder_time(league: LeagueContext, duel: Duel) -> int:
    rules = league.rules_of(duel)
    left = max(rules.clock - rules.reminder, 0) * duel.clock // rules.clock
    return duel.deadline - left
