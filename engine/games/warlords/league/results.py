"""All that follows from the result of a duel with stakes."""

from engine.games.warlords.fighters import full_bp
from engine.games.warlords.league import battles, careers, claims, fates, spoils, wagers
from engine.games.warlords.stakes import BATTLE, leaves_a_choice
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel, Ending
from engine.rules.parts import SEATS
from engine.text.messages import Line, line


def after_draw(league: LeagueContext, duel: Duel, ending: Ending) -> list[Line]:
    told = wagers.refund(league, duel)
    if battles.is_encounter(duel):
        told += battles.keep_wounds(league, duel)
    if ending.reason == "fled":
        told += [carried for seat in SEATS for carried in _carry(league, duel, ending, seat)]
    return told


def after_win(league: LeagueContext, duel: Duel, ending: Ending, winner: int) -> list[Line]:
    loser = league.fighter_in(duel, 1 - winner)
    careers.count_win(league.fighter_in(duel, winner))
    told = [battles.rout(league, duel, 1 - winner)] if duel.kind == BATTLE else []
    if ending.reason == "fled":
        template = "{name} got away: there are no spoils, fate or lock-out."
        told.append(line(template, name=careers.name_in(league, duel, 1 - winner)))
        told += [*wagers.refund(league, duel), *_carry(league, duel, ending, 1 - winner)]
    else:
        careers.clear_carried_bp(loser)
        careers.note_debt(loser, duel)
        if leaves_a_choice(duel.kind):
            fates.await_fate(league, duel)
        else:
            told.append(fates.set_free(league, duel, ending.at))
        told.append(claims.defer(league, duel) if duel.kind == BATTLE else spoils.plunder(league, duel))
    return [*told, *_carry(league, duel, ending, winner), *careers.count_loss(loser, careers.rules_for(league, duel))]


def _carry(league: LeagueContext, duel: Duel, ending: Ending, seat: int) -> list[Line]:
    bp, rules = careers.bp_left(league, duel, seat), careers.rules_for(league, duel)
    full = full_bp(careers.officer_in(league, duel, seat), rules)
    return careers.carry_bp(league.fighter_in(duel, seat), bp, full, ending.at, rules)
