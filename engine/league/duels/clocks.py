"""Setting a duel's deadline, and the one alarm that watches it."""

from engine.league.model.duels import Duel
from engine.text.words import MINUTE


def start_clock(duel: Duel, now: int) -> None:
    duel.clock_started_at, duel.reminded = now, False
    if duel.paused_with is not None:
        duel.paused_with = duel.clock
    set_deadline(duel, now + duel.clock, now)


def set_deadline(duel: Duel, deadline: int, now: int) -> None:
    duel.deadline = deadline
    arm(duel, now)


def extend(duel: Duel, seconds: int, now: int) -> None:
    """Time that is added to an overdue clock runs from now."""
    if duel.paused_with is not None:
        duel.paused_with += seconds
    else:
        _move_deadline(duel, max(duel.deadline, now) + seconds, now)


def pause(duel: Duel, now: int, owed: int) -> None:
    """It keeps at least a minute, so that resuming forfeits nobody on the spot."""
    duel.paused_with = max(duel.deadline + owed - now, min(duel.clock, MINUTE))
    arm(duel, now)


def resume(duel: Duel, now: int) -> None:
    assert duel.paused_with is not None
    left, duel.paused_with = duel.paused_with, None
    duel.clock_started_at = now
    _move_deadline(duel, now + left, now)


def _move_deadline(duel: Duel, deadline: int, now: int) -> None:
    duel.deadline = deadline
    duel.reminded = reminder_time(duel) <= now
    arm(duel, now)


def arm(duel: Duel, now: int) -> None:
    """An alarm that is still to come, and early enough, is kept: it will arm the next when it rings."""
    wanted = reminder_time(duel) if duel.phase == "running" and not duel.reminded else duel.deadline
    if duel.paused_with is not None:
        duel.alarm = None
    elif duel.alarm is None or duel.alarm <= now or wanted < duel.alarm:
        duel.alarm = wanted


def reminder_time(duel: Duel) -> int:
    rules = duel.rules
    left = max(rules.clock - rules.reminder, 0) * duel.clock // rules.clock
    return duel.deadline - left
