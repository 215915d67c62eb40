"""Setting a duel's deadline, and the one alarm that watches it."""

from collections.abc import Sequence

from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel
from engine.text.words import MINUTE


def awaited(league: LeagueContext, duel: Duel) -> Sequence[int]:
    """The seats whose move or answer the deadline is for."""
    if duel.is_running:
        return league.live(duel).awaited
    return duel.unanswered if duel.phase == "challenged" else duel.seat_numbers if duel.phase == "readying" else ()


def start_clock(league: LeagueContext, duel: Duel, held_until: int) -> None:
    duel.clock_started_at, duel.reminded = league.now, False
    duel.held_until = held_until if held_until > league.now else 0
    if duel.paused_with is not None:
        duel.paused_with = duel.clock
    set_deadline(league, duel, runs_from(league, duel) + duel.clock)


def runs_from(league: LeagueContext, duel: Duel) -> int:
    return max(league.now, duel.held_until)


def hold(league: LeagueContext, duel: Duel, until: int, least: int) -> None:
    """Stop the clock until then, with the time that it has left. A nearer deadline still leaves `least` seconds."""
    was = runs_from(league, duel)
    duel.held_until = until if until > league.now else 0
    if (shift := runs_from(league, duel) - was) and duel.paused_with is None:
        _move_deadline(league, duel, max(duel.deadline + shift, min(duel.deadline, league.now + least)))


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
    duel.paused_with = max(duel.deadline + owed - runs_from(league, duel), min(duel.clock, MINUTE))
    arm(league, duel)


def resume(league: LeagueContext, duel: Duel) -> None:
    assert duel.paused_with is not None
    left, duel.paused_with = duel.paused_with, None
    duel.clock_started_at = league.now
    _move_deadline(league, duel, runs_from(league, duel) + left)


def _move_deadline(league: LeagueContext, duel: Duel, deadline: int) -> None:
    duel.deadline = deadline
    duel.reminded = reminder_time(league, duel) <= league.now
    arm(league, duel)


def arm(league: LeagueContext, duel: Duel) -> None:
    """An alarm that is still to come, and early enough, is kept: it will arm the next when it rings."""
    wanted = reminder_time(league, duel) if duel.is_running and not duel.reminded else duel.deadline
    if any(seat.holiday_news for seat in duel.seats):
        duel.alarm = league.now
    elif duel.paused_with is not None:
        duel.alarm = None
    elif duel.alarm is None or duel.alarm <= league.now or wanted < duel.alarm:
        duel.alarm = wanted


def reminder_time(league: LeagueContext, duel: Duel) -> int:
    rules = league.rules_of(duel)
    left = max(rules.clock - rules.reminder, 0) * duel.clock // rules.clock
    return duel.deadline - left
