"""Holding a duel's clock for its players' holidays. Each seat keeps its own copy, so a move reads no player."""

from collections.abc import Iterable

from engine.league.duels import clocks
from engine.league.duels.challenge_limits import block_keys
from engine.league.duels.hooks import DuelHooks, kind_of
from engine.league.duels.prompts import prompted
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel, Seat
from engine.text.messages import Line, Time, line
from engine.text.words import HOUR

SHORTEST_HOLIDAY = HOUR
"""Also the most that coming back can add to a player's own clock, so that going away again and again gains nothing."""


def held_until(duel: Duel, seats: Iterable[int]) -> int:
    return max((duel.seats[seat].held_until for seat in seats), default=0)


def note_holidays(league: LeagueContext, duel: Duel) -> None:
    """For a duel that is new, or that starts."""
    for seat in duel.seats:
        if seat.player:
            note_holiday(league, duel, seat)


def note_holiday(league: LeagueContext, duel: Duel, seat: Seat) -> bool:
    """Copy as much of its player's holiday into a seat as the duel allows. Returns whether that changed anything."""
    holiday, now = league.player(seat.player).holiday, league.now
    before = max(seat.held_until - now, 0)
    length, spent = 0, seat.held_for - before
    if holiday and (hooks := DuelHooks.of(league, duel)).allows_holidays and not has_own_wait(league, duel):
        length = max(holiday.until - now, 0)
        if (most := hooks.longest_holiday(duel)) is not None:
            length = min(length, max(most - spent, 0))
    if length != before:
        seat.held_until, seat.held_for = now + length if length else 0, spent + length
    return length != before


def apply(league: LeagueContext, duel: Duel, returning: str = "") -> bool:
    """Hold the clock for whoever is awaited. Returns whether that hurries another player, who keeps a whole clock."""
    seats, deadline = clocks.awaited(league, duel), duel.deadline
    is_alone = all(duel.seats[seat].player == returning for seat in seats)
    clocks.hold(league, duel, held_until(duel, seats), min(duel.clock, SHORTEST_HOLIDAY) if is_alone else duel.clock)
    return duel.deadline < deadline and not is_alone


def tell(league: LeagueContext, duel: Duel) -> None:
    """It is done on the duel's alarm, since a post for each of a player's duels would not fit one transaction."""
    told = {seat.player: _news(league, duel, seat) for seat in duel.seats if seat.holiday_news and not duel.ending}
    hurries = any(seat.holiday_news == "hurries" for seat in duel.seats)
    for seat in duel.seats:
        seat.holiday_news = ""
    if told:
        league.post(duel, prompted(league, duel, *told.values(), notify=hurries))


def has_own_wait(league: LeagueContext, duel: Duel) -> bool:
    """Until it starts, a duel that queues has its own rule for an absence."""
    return not duel.is_running and kind_of(league, duel).queues


def _news(league: LeagueContext, duel: Duel, seat: Seat) -> Line:
    """The others are notified once in a duel, unless they have blocked the player."""
    if not seat.held_until:
        return line("{name} is back, so their clock is no longer held.", name=seat.shown)
    told = line("{name} is on holiday, and their clock is held until {at}.", name=seat.shown, at=Time(seat.held_until))
    keys = block_keys(league.player(seat.player))
    others = [
        number
        for number, other in enumerate(duel.seats)
        if seat.holiday_news == "first" and other.player not in ("", seat.player) and not other.is_out
        if keys.isdisjoint(league.player(other.player).blocked)
    ]
    return line("{others}: {told}", others=duel.named(others, notify=True), told=told) if others else told
