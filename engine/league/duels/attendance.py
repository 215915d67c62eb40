"""Waiting for the entrants of a tournament duel, and forfeiting those who do not come.

Every moment in the queue is counted against at least one of them, so no two can hold it up for ever by turns.
"""

from collections.abc import Mapping, Sequence

from engine.league.duels import clocks, endings, outages
from engine.league.duels.prompts import prompted
from engine.league.members.roster import fighter_for_duel
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel, Ending
from engine.league.model.fixtures import LONGEST_ABSENCE
from engine.text.messages import Block, Line, line
from engine.text.words import DAY, HOUR, duration_text


def replace_lost_fighters(league: LeagueContext, duel: Duel) -> None:
    """An entrant whose fighter has died or retired goes on with the one in use, or else with a ready-made one."""
    for index, seat in enumerate(duel.seats):
        player = league.player(seat.player)
        if seat.fighter not in player.fighters and not player.is_erased:
            (opponent,) = duel.opponents(index)
            seat.fighter = fighter_for_duel(league, player, duel.game, league.fighter_in(duel, opponent).name).id


def take(league: LeagueContext, duel: Duel, obstacles: Mapping[int, Line], news: Sequence[Block]) -> None:
    """Note who is unavailable now, and why. If anyone is, the duel waits in the queue or is forfeited."""
    fixture = duel.fixture
    assert fixture
    if duel.phase == "readying" and not obstacles:
        return
    for seat in fixture.unavailable or obstacles:
        fixture.waited_for[seat] += league.now - max(fixture.looked_at, min(league.settings.imported_at, league.now))
    is_news = bool(obstacles.keys() - set(fixture.unavailable))
    fixture.looked_at, fixture.unavailable = league.now, sorted(obstacles)
    if not obstacles:
        return
    overdue = [seat for seat in fixture.unavailable if fixture.forfeit_time(seat) <= league.now]
    if overdue and not outages.was_down_at(league, duel.seats, league.now, grace=HOUR):
        _forfeit(league, duel, overdue, f"stayed unavailable for {duration_text(LONGEST_ABSENCE)}")
        return
    duel.phase = "queued"
    for side in duel.seats:
        side.acted_at = 0
    clocks.set_deadline(league, duel, league.now + HOUR if overdue else _next_look(league, duel))
    if is_news:
        league.post(duel, prompted(league, duel, *news, *dict.fromkeys(obstacles.values())))


def forfeit_unready(league: LeagueContext, duel: Duel) -> None:
    silent = [seat for seat in duel.seat_numbers if not duel.seats[seat].acted_at]
    _forfeit(
        league,
        duel,
        silent or duel.seat_numbers,
        "failed to say ready in time" if silent else "said ready, but never together",
    )


def _forfeit(league: LeagueContext, duel: Duel, seats: Sequence[int], how: str) -> None:
    """`how` completes “The loser ...”. It is kept with the duel's ending, so it names nobody."""
    assert duel.fixture
    if len(seats) == 1:
        (winner,), why = duel.opponents(seats[0]), f"The loser {how}."
    else:
        winner, why = duel.fixture.higher_seat, f"Both {how}, so the higher seed wins."
    endings.end(league, duel, Ending("timeout", league.now, winner, why), line("Duel {id} is forfeited.", id=duel.id))


def _next_look(league: LeagueContext, duel: Duel) -> int:
    """A mute or a condition ends without waking anything, so the duel looks again at that moment."""
    assert duel.fixture
    moments = [league.now + DAY]
    for seat in duel.fixture.unavailable:
        moments += [duel.fixture.forfeit_time(seat), league.player(duel.seats[seat].player).muted_until]
        moments += league.fighter_in(duel, seat).conditions.values()
    return min(moment for moment in moments if moment > league.now)
