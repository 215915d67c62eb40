"""Backing out of a battle duel, and the troops that it costs."""

from engine.games.warlords.league.battles import is_encounter, unit_in
from engine.games.warlords.league.careers import name_in, rules_for
from engine.league.duels import challenges, outages
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel, Ending
from engine.rules.parts import SEATS
from engine.text.messages import Line, line
from engine.text.refusals import Forbidden, Refusal
from engine.text.words import HOUR


def call_off(league: LeagueContext, duel: Duel, ending: Ending) -> list[Line]:
    """A battle duel has ended before it started."""
    if ending.reason == "lapsed":
        decliners = _ignoring(league, duel)
    elif ending.ruling or ending.reason not in ("declined", "cancelled"):
        decliners = []
    elif is_encounter(duel):
        raise Forbidden("A chance encounter cannot be declined or cancelled. Send `ready {id}`.", id=duel.id)
    else:
        decliners = [1] if ending.reason == "declined" else []
    return [_pay(league, duel, seat) for seat in decliners if _could_start(league, duel, seat)]


def _ignoring(league: LeagueContext, duel: Duel) -> list[int]:
    """Those who never answered, and were not away from the start. Nobody is blamed if we were down at the end."""
    if outages.was_down_at(league, duel.seats, duel.deadline, grace=HOUR):
        return []
    silent = {seat: league.player(duel.seats[seat].player) for seat in SEATS if not duel.seats[seat].acted_at}
    return [seat for seat, one in silent.items() if one.away_since is None or one.away_since > duel.created_at]


def _could_start(league: LeagueContext, duel: Duel, decliner: int) -> bool:
    try:
        challenges.check_fit(league, duel, 1 - decliner)
        if not _has_chosen_another_duel(league, duel, decliner):
            challenges.check_fit(league, duel, decliner)
    except Refusal:
        return False
    return True


def _has_chosen_another_duel(league: LeagueContext, duel: Duel, seat: int) -> bool:
    """Whether the officer is in another duel, which their player has chosen since this one was asked for."""
    officer = league.fighter_in(duel, seat)
    return any(
        side.fighter == officer.id and side.acted_at >= duel.created_at and not other.fixture
        for other in league.duels([officer.duel] if officer.duel else [])
        for side in other.seats
    )


def _pay(league: LeagueContext, duel: Duel, seat: int) -> Line:
    unit, rules, name = unit_in(league, duel, seat), rules_for(league).battle, name_in(league, duel, seat)
    unit.declines += 1
    if unit.declines > rules.costly_declines:
        return line("{name} has declined so often that it costs no more troops.", name=name)
    return line("Declining costs {name} {loss}", name=name, loss=unit.lose(rules.decline_percent))
