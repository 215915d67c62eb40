"""What happens when a duel's alarm rings. It is only a hint: the stored deadline decides, and fairness comes first."""

from typing import Literal

from engine.league.duels import attendance, challenges, clocks, endings, heartbeat, play
from engine.league.duels.prompts import prompted
from engine.league.model.context import Scene
from engine.league.model.duels import Duel, Seat
from engine.league.model.players import Player, player_key
from engine.ports.store import Key
from engine.storage.outbox_items import Lane, lane_key, lane_name, silence_lane
from engine.text.messages import Time, line
from engine.text.people import Destination
from engine.text.words import DAY, HOUR, MINUTE, duration_text

WORTH_TELLING = 10
"""Seconds. No more than this is added to a clock without a word."""
SECOND_CHANCES = 2

Arrival = int | Literal["pending", "failed"]


def wake_duel(scene: Scene, duel: Duel) -> None:
    if duel.ending or duel.paused_with is not None:
        return
    if duel.phase == "queued":
        challenges.advance(scene, duel)
    elif duel.phase == "readying" and duel.fixture and scene.now >= duel.deadline:
        _unready(scene, duel)
    elif duel.phase != "running" and scene.now >= duel.deadline:
        _unanswered(scene, duel)
    elif duel.phase == "running" and scene.now >= duel.deadline:
        _overdue(scene, duel)
    else:
        if duel.phase == "running" and not duel.reminded and scene.now >= clocks.reminder_time(duel):
            duel.reminded = True
            left = duration_text(duel.deadline - scene.now)
            scene.post(duel, prompted(duel, line("Reminder: {left} left on the clock.", left=left)))
        clocks.arm(duel, scene.now)


def awaited_seats(duel: Duel) -> list[Seat]:
    """Those who stand to lose when the deadline passes."""
    if duel.phase == "running":
        return [duel.seats[seat] for seat in duel.pairing().waiting(duel.position())]
    if not challenges.is_silence_costly(duel):
        return []
    return duel.seats if duel.phase == "readying" else [duel.seats[1]]


def time_owed(scene: Scene, duel: Duel) -> int:
    """The seconds that our own faults and mutes have cost those who are awaited so far."""
    seats = awaited_seats(duel)
    arrivals = (_notice_arrival(scene, duel, seat) for seat in seats)
    told_at = max(at if isinstance(at, int) else scene.now for at in arrivals)
    can_post_from = min(max(_can_post_from(scene, seat) for seat in seats), scene.now)
    return sum(_lost_time(scene, duel, max(told_at, can_post_from)))


def _unanswered(scene: Scene, duel: Duel) -> None:
    if challenges.is_silence_costly(duel) and time_owed(scene, duel) > HOUR:
        endings.void(scene, duel, "Through no fault of theirs, its players did not have the whole time to answer.")
    else:
        endings.lapse(scene, duel)


def _overdue(scene: Scene, duel: Duel) -> None:
    arrivals = [_notice_arrival(scene, duel, seat) for seat in awaited_seats(duel)]
    arrived_at = max((at for at in arrivals if isinstance(at, int)), default=0)
    can_post_from = max(_can_post_from(scene, seat) for seat in awaited_seats(duel))
    if can_post_from > max(duel.clock_started_at, scene.now - duel.clock):
        _clock_after_mute(scene, duel, can_post_from)
    elif "pending" in arrivals or any(_is_mute_unsettled(scene, seat) for seat in awaited_seats(duel)):
        duel.alarm = scene.now + min(max(duel.clock // 2, MINUTE), HOUR)
    elif "failed" in arrivals and duel.unreached >= SECOND_CHANCES:
        endings.void(scene, duel, "The referee could not reach the player whose move it was.")
    elif "failed" in arrivals:
        duel.unreached += 1
        _fresh_clock(scene, duel, "My last notice did not get through, so the clock starts again.")
    elif heartbeat.was_down_at(scene.transaction, duel.deadline, grace=min(duel.clock // 2, HOUR)):
        _fresh_clock(scene, duel, "The referee was away when time ran out, so the clock starts again.")
    else:
        _add_lost_time_or_forfeit(scene, duel, arrived_at)


def _add_lost_time_or_forfeit(scene: Scene, duel: Duel, arrived_at: int) -> None:
    delay, downtime = _lost_time(scene, duel, arrived_at)
    deadline = duel.deadline + delay + downtime
    if scene.now >= deadline:
        play.time_out(scene, duel)
        return
    duel.clock_started_at, duel.deadline, duel.reminded = scene.now, deadline, True
    clocks.arm(duel, scene.now)
    if deadline - scene.now > WORTH_TELLING:
        late = "This league was moved" if arrived_at == scene.league.imported_at else "My notice came late"
        why = "The referee was away for a while" if downtime > delay else late
        scene.post(duel, prompted(duel, line("{why}, so that time is added to the clock.", why=why)))


def _lost_time(scene: Scene, duel: Duel, arrived_at: int) -> tuple[int, int]:
    """The seconds since the clock started that the notice spent undelivered, and those that we were down after it."""
    told_at = max(arrived_at, duel.clock_started_at)
    return told_at - duel.clock_started_at, heartbeat.downtime_since(scene.transaction, told_at)


def _unready(scene: Scene, duel: Duel) -> None:
    """A tournament duel cannot lapse, so its day for `ready` is kept as fairly as a move's clock."""
    if challenges.is_held_up(scene, duel):
        return
    arrivals = [_notice_arrival(scene, duel, seat) for seat in duel.seats]
    arrived_at = max((at for at in arrivals if isinstance(at, int)), default=0)
    if "pending" in arrivals:
        duel.alarm = scene.now + HOUR
    elif "failed" in arrivals and duel.unreached >= SECOND_CHANCES:
        endings.void(scene, duel, "The referee could not reach its players.")
    elif "failed" in arrivals or heartbeat.was_down_at(scene.transaction, duel.deadline, grace=HOUR):
        duel.unreached += "failed" in arrivals
        clocks.set_deadline(duel, scene.now + DAY, scene.now)
        why = line("I was out of reach for some of that time, so you have another day.")
        scene.post(duel, prompted(duel, why), is_notice=True)
    elif (whole_day := arrived_at + DAY + heartbeat.downtime_since(scene.transaction, arrived_at)) > scene.now:
        clocks.set_deadline(duel, whole_day, scene.now)
    else:
        attendance.forfeit_unready(scene, duel)


def _can_post_from(scene: Scene, seat: Seat) -> int:
    """When our own mute stops, or stopped, keeping a player from posting where they play this duel."""
    player = scene.books.get(Player, player_key(scene.id, seat.player))
    if player is None:
        return 0
    here, there = seat.place, player.silenced_in or seat.place
    has_new_id = here.platform == there.platform and not all(map(scene.league.includes, (here, there)))
    return player.silenced_until if here.shares_community(there) or has_new_id else 0


def _is_mute_unsettled(scene: Scene, seat: Seat) -> bool:
    """While a mute is in the outbox, the platform may have applied it without our having heard."""
    player = scene.books.peek(Player, player_key(scene.id, seat.player))
    return bool(player and player.muted_until) and _has_letters(scene, lane_key(scene.id, silence_lane(seat.player)))


def _has_letters(scene: Scene, head: Key) -> bool:
    return scene.books.has_any(Key(head.partition, "item#"))


def _clock_after_mute(scene: Scene, duel: Duel, mute_ends: int) -> None:
    duel.clock_started_at, duel.deadline = mute_ends, mute_ends + duel.clock
    duel.reminded = clocks.reminder_time(duel) <= scene.now
    clocks.arm(duel, scene.now)
    why = line("Nobody loses on time because my mute stops them from posting.")
    scene.post(duel, prompted(duel, why, line("The clock runs afresh from {at}.", at=Time(mute_ends))))


def _fresh_clock(scene: Scene, duel: Duel, why: str) -> None:
    clocks.start_clock(duel, scene.now)
    scene.post(duel, prompted(duel, line(why)), is_notice=True)


def _notice_arrival(scene: Scene, duel: Duel, seat: Seat) -> Arrival:
    """When the current turn's notice reached a player's place or, failing that, reached them privately.

    In a league that has been imported since, it counts as having arrived with the import.
    """
    in_public = _arrival(scene, duel, seat.place)
    return _arrival(scene, duel, seat.direct) if in_public == "failed" and seat.direct else in_public


def _arrival(scene: Scene, duel: Duel, to: Destination) -> Arrival:
    head = lane_key(scene.id, lane_name(to, duel.id))
    # The letters are read before the head, which the courier writes before it deletes one.
    waiting = _has_letters(scene, head)
    lane = scene.books.peek(Lane, head)
    if lane and lane.notice >= duel.notice:
        return "failed" if lane.notice_arrived_at is None else max(lane.notice_arrived_at, scene.league.imported_at)
    return "pending" if waiting else "failed"
