"""Who sits in a challenge before it starts: their sides, their fighters' names, and giving a seat up."""

from collections.abc import Sequence

from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel, Seat
from engine.text.messages import Line, line, message
from engine.text.words import is_among, shortened

_NUMERALS = ("II", "III", "IV", "V", "VI", "VII", "VIII")
_LONGEST_NAME = 40


def set_sides(seats: Sequence[Seat], sides: Sequence[int]) -> None:
    """Seats with the same number fight together. A side takes the number of its first seat."""
    for seat, side in zip(seats, sides, strict=True):
        seat.team = sides.index(side) if sides.count(side) > 1 else None


def tell_game_of_sides(duel: Duel) -> None:
    if any(seat.team is not None for seat in duel.seats):
        duel.options["teams"] = duel.teams


def tell_fighters_apart(duel: Duel) -> None:
    """A name that is taken gains a numeral. In a group it names a target, so it must differ when it is typed."""
    taken: list[str] = []
    for seat in duel.seats:
        own = seat.sheet["name"]
        numbered = (f"{shortened(own, _LONGEST_NAME - len(numeral) - 1)} {numeral}" for numeral in _NUMERALS)
        free = (name for name in (own, *numbered) if not (is_among(name, taken) if duel.is_group else name in taken))
        seat.sheet["name"] = next(free)
        taken.append(seat.sheet["name"])


def unseat(league: LeagueContext, duel: Duel, player: str) -> Line:
    """An open challenge goes on without someone who had joined it. If no post will reach their place, it is told."""
    (number,) = duel.seats_of(player)
    sides, seat = duel.teams, duel.seats.pop(number)
    del sides[number]
    set_sides(duel.seats, sides)
    league.player(player).duels.remove(duel.id)
    told = line("{player} is no longer in {id}.", player=seat.shown, id=duel.id)
    if all(other.place != seat.place for other in duel.seats):
        league.send(seat.place, message(told))
    return told
