"""Who sits in a challenge before it starts: their sides, their fighters' names, and giving a seat up."""

from collections.abc import Sequence

from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel, Seat
from engine.rules.game import AnyGame
from engine.text.messages import Line, line, message
from engine.text.refusals import Illegal
from engine.text.words import is_among, shortened

_NUMERALS = ("II", "III", "IV", "V", "VI", "VII", "VIII")
_LONGEST_NAME = 40


def check_seats(league: LeagueContext, game: str, fighters: int) -> None:
    if fighters > (most := league.game(game).max_fighters):
        template = "{game} takes at most {most} fighters, and that makes {count}."
        raise Illegal(template, game=league.title(game), most=most, count=fighters)


def sides_for(foes: int, allies: int, *, in_teams: bool) -> list[int]:
    """Those of the challenger, then the foes, then the allies."""
    return [0, *[1] * foes, *[0] * allies] if in_teams else list(range(foes + 1))


def set_sides(seats: Sequence[Seat], sides: Sequence[int]) -> None:
    """Seats with the same number fight together. A side takes the number of its first seat."""
    for seat, side in zip(seats, sides, strict=True):
        seat.team = sides.index(side) if sides.count(side) > 1 else None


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


def prepare(league: LeagueContext, duel: Duel) -> AnyGame:
    """The game as seats that hold their sheets would play it, under today's house rules. It can refuse them."""
    _number_namesakes(duel)
    if duel.has_teams:
        duel.options["teams"] = duel.teams
    duel.house_rules = dict(league.settings.house_rules.get(duel.game, {}))
    game = league.pairing(duel)
    game.check_pairing()
    return game


def _number_namesakes(duel: Duel) -> None:
    """A name that is taken gains a numeral. In a group it names a target, so it must differ when it is typed."""
    taken: list[str] = []
    for seat in duel.seats:
        own = seat.sheet["name"]
        numbered = (f"{shortened(own, _LONGEST_NAME - len(numeral) - 1)} {numeral}" for numeral in _NUMERALS)
        free = (name for name in (own, *numbered) if not (is_among(name, taken) if duel.is_group else name in taken))
        seat.sheet["name"] = next(free)
        taken.append(seat.sheet["name"])
