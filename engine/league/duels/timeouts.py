"""What happens when a duel's alarm rings. It is only a hint: the stored deadline decides, and fairness comes first."""

from typing import Literal

from engine.league.duels import attendance, challenges, clocks, endings, held_clocks, outages, play, removals
from engine.league.duels.prompts import prompted
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel, Seat
from engine.league.model.players import Player, player_key
from engine.ports.store import Key
from engine.storage.outbox_items import OutboxQueue, mute_queue, queue_key, queue_name
from engine.text.messages import Time, line
from engine.text.people import Destination
from engine.text.words import DAY, HOUR, MINUTE, duration_text

WORTH_TELLING = 10
"""Seconds. No more than this is added to a clock without a word."""
SECOND_CHANCES = 2

Arrival = int | Literal["pending", "failed"]


def wake_duel(league: LeagueContext, duel: Duel) -> None:
    removals.remove_banned(league, duel)
    held_clocks.tell(league, duel)
    if duel.ending or duel.paused_with is not None:
        duel.alarm = None
        return
    if duel.phase == "queued":
        challenges.advance(league, duel)
    elif duel.phase == "readying" and duel.fixture and league.now >= duel.deadline:
        _unready(league, duel)
    elif not duel.is_running and league.now >= duel.deadline:
        _unanswered(league, duel)
    elif duel.is_running and league.now >= duel.deadline:
        _overdue(league, duel)
    else:
        if duel.is_running and not duel.reminded and league.now >= clocks.reminder_time(league, duel):
            duel.reminded = True
            left = duration_text(duel.deadline - league.now)
            league.post(duel, prompted(league, duel, line("Reminder: {left} left on the clock.", left=left)))
        clocks.arm(league, duel)


def rewind(league: LeagueContext, duel: Duel) -> None:
    """Bring back a clock that was started at a time which has not come."""
    ahead = duel.clock_started_at - league.now
    duel.clock_started_at, duel.turn_opened_at = league.now, min(duel.turn_opened_at, league.now)
    if duel.is_running:
        _fresh_clock(league, duel, "My own clock was wrong, so this one starts again.")
    else:
        clocks.set_deadline(league, duel, duel.deadline - ahead)


def awaited_seats(league: LeagueContext, duel: Duel) -> list[Seat]:
    """Those who stand to lose when the deadline passes."""
    is_costly = duel.is_running or challenges.is_silence_costly(league, duel)
    return [duel.seats[seat] for seat in clocks.awaited(league, duel)] if is_costly else []


def time_owed(league: LeagueContext, duel: Duel) -> int:
    """The seconds that our own faults and mutes have cost those who are awaited so far."""
    seats = awaited_seats(league, duel)
    arrivals = (_notice_arrival(league, duel, seat) for seat in seats)
    told_at = max(at if isinstance(at, int) else league.now for at in arrivals)
    can_post_from = min(max(_can_post_from(league, seat) for seat in seats), league.now)
    return sum(_lost_time(league, duel, max(told_at, can_post_from)))


def _unanswered(league: LeagueContext, duel: Duel) -> None:
    seats = awaited_seats(league, duel)
    if seats and (time_owed(league, duel) > HOUR or outages.crashed_since(league, seats, duel.clock_started_at)):
        endings.void(league, duel, "Through no fault of theirs, its players did not have the whole time to answer.")
    else:
        endings.lapse(league, duel)


def _overdue(league: LeagueContext, duel: Duel) -> None:
    seats = awaited_seats(league, duel)
    arrivals = [_notice_arrival(league, duel, seat) for seat in seats]
    arrived_at = max((at for at in arrivals if isinstance(at, int)), default=0)
    can_post_from = max(_can_post_from(league, seat) for seat in seats)
    if can_post_from > max(duel.clock_started_at, league.now - duel.clock):
        _clock_after_mute(league, duel, can_post_from)
    elif (
        "pending" in arrivals
        or outages.cannot_hear(league, seats)
        or any(_is_mute_unsettled(league, seat) for seat in seats)
    ):
        duel.alarm = league.now + min(max(duel.clock // 2, MINUTE), HOUR)
    elif "failed" in arrivals and duel.unreached >= SECOND_CHANCES:
        endings.void(league, duel, "The referee could not reach the player whose move it was.")
    elif "failed" in arrivals:
        duel.unreached += 1
        _fresh_clock(league, duel, "My last notice did not get through, so the clock starts again.")
    elif outages.was_down_at(league, seats, duel.deadline, grace=min(duel.clock // 2, HOUR)):
        _fresh_clock(league, duel, "The referee was away when time ran out, so the clock starts again.")
    elif outages.crashed_since(league, seats, duel.clock_started_at):
        _fresh_clock(league, duel, "I failed on a command that may have been a move, so the clock starts again.")
    else:
        _add_lost_time_or_forfeit(league, duel, arrived_at)


def _add_lost_time_or_forfeit(league: LeagueContext, duel: Duel, arrived_at: int) -> None:
    delay, downtime = _lost_time(league, duel, arrived_at)
    deadline = duel.deadline + delay + downtime
    if league.now >= deadline:
        play.time_out(league, duel)
        return
    duel.clock_started_at, duel.deadline, duel.reminded = league.now, deadline, True
    clocks.arm(league, duel)
    if deadline - league.now > WORTH_TELLING:
        late = "This league was moved" if arrived_at == league.settings.imported_at else "My notice came late"
        why = "The referee was away for a while" if downtime > delay else late
        league.post(duel, prompted(league, duel, line("{why}, so that time is added to the clock.", why=why)))


def _lost_time(league: LeagueContext, duel: Duel, arrived_at: int) -> tuple[int, int]:
    """The seconds since the clock started that the notice spent undelivered, and those that we were down after it."""
    told_at = max(arrived_at, duel.clock_started_at)
    return told_at - duel.clock_started_at, outages.downtime_since(league, awaited_seats(league, duel), told_at)


def _unready(league: LeagueContext, duel: Duel) -> None:
    """A tournament duel cannot lapse, so its day for `ready` is kept as fairly as a move's clock."""
    if challenges.is_held_up(league, duel):
        return
    arrivals = [_notice_arrival(league, duel, seat) for seat in duel.seats]
    arrived_at = max((at for at in arrivals if isinstance(at, int)), default=0)
    if "pending" in arrivals or outages.cannot_hear(league, duel.seats):
        duel.alarm = league.now + HOUR
    elif "failed" in arrivals and duel.unreached >= SECOND_CHANCES:
        endings.void(league, duel, "The referee could not reach its players.")
    elif "failed" in arrivals or _went_unheard(league, duel, duel.seats):
        duel.unreached += "failed" in arrivals
        clocks.set_deadline(league, duel, league.now + DAY)
        why = line("I was out of reach for some of that time, so you have another day.")
        league.post(duel, prompted(league, duel, why), is_notice=True)
    elif (whole_day := arrived_at + DAY + outages.downtime_since(league, duel.seats, arrived_at)) > league.now:
        clocks.set_deadline(league, duel, whole_day)
    else:
        attendance.forfeit_unready(league, duel)


def _went_unheard(league: LeagueContext, duel: Duel, seats: list[Seat]) -> bool:
    """Whether an answer in the last day may have been lost to a fault of ours."""
    was_down = outages.was_down_at(league, seats, duel.deadline, grace=HOUR)
    return was_down or outages.crashed_since(league, seats, duel.deadline - DAY)


def _can_post_from(league: LeagueContext, seat: Seat) -> int:
    """When our own mute stops, or stopped, keeping a player from posting where they play this duel."""
    player = league.records.get(Player, player_key(league.id, seat.player))
    if player is None:
        return 0
    here, there = seat.place, player.silenced_in or seat.place
    has_new_id = here.platform == there.platform and not all(map(league.settings.includes, (here, there)))
    return player.silenced_until if here.shares_community(there) or has_new_id else 0


def _is_mute_unsettled(league: LeagueContext, seat: Seat) -> bool:
    """While a mute is in the outbox, the platform may have applied it without our having heard."""
    player = league.records.peek(Player, player_key(league.id, seat.player))
    return bool(player and player.muted_until) and _has_items(league, queue_key(league.id, mute_queue(seat.player)))


def _has_items(league: LeagueContext, head: Key) -> bool:
    return league.records.has_any(Key(head.partition, "item#"))


def _clock_after_mute(league: LeagueContext, duel: Duel, mute_ends: int) -> None:
    duel.clock_started_at, duel.deadline = mute_ends, mute_ends + duel.clock
    duel.reminded = clocks.reminder_time(league, duel) <= league.now
    clocks.arm(league, duel)
    why = line("Nobody loses on time because my mute stops them from posting.")
    league.post(duel, prompted(league, duel, why, line("The clock runs afresh from {at}.", at=Time(mute_ends))))


def _fresh_clock(league: LeagueContext, duel: Duel, why: str) -> None:
    clocks.start_clock(league, duel, held_clocks.held_until(duel, league.live(duel).awaited))
    league.post(duel, prompted(league, duel, line(why)), is_notice=True)


def _notice_arrival(league: LeagueContext, duel: Duel, seat: Seat) -> Arrival:
    """When the current turn's notice reached a player's place or, failing that, reached them privately.

    In a league that has been imported since, it counts as having arrived with the import.
    """
    in_public = _arrival(league, duel, seat.place)
    return _arrival(league, duel, seat.direct) if in_public == "failed" and seat.direct else in_public


def _arrival(league: LeagueContext, duel: Duel, to: Destination) -> Arrival:
    head = queue_key(league.id, queue_name(to, duel.id))
    # The outbox items are read before the head, which the courier writes before it deletes one.
    waiting = _has_items(league, head)
    queue = league.records.peek(OutboxQueue, head)
    if queue and queue.notice >= duel.notice:
        at = queue.notice_arrived_at
        is_by_a_wrong_clock = at is not None and at > league.now + HOUR
        return "failed" if at is None or is_by_a_wrong_clock else max(at, league.settings.imported_at)
    return "pending" if waiting else "failed"
