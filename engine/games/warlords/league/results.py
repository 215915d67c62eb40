"""All that follows from the result of a duel with stakes."""

from engine.games.warlords.league import battles, careers, claims, fates, spoils, wagers
from engine.games.warlords.stakes import BATTLE, leaves_a_choice
from engine.league.model.context import Scene
from engine.league.model.duels import Duel, Ending
from engine.rules.parts import SEATS
from engine.text.messages import Line, line


def after_draw(scene: Scene, duel: Duel, ending: Ending) -> list[Line]:
    told = wagers.refund(scene, duel)
    if battles.is_encounter(duel):
        told += battles.keep_wounds(scene, duel)
    if ending.reason == "fled":
        told += [carried for seat in SEATS for carried in _carry(scene, duel, ending, seat)]
    return told


def after_win(scene: Scene, duel: Duel, ending: Ending, winner: int) -> list[Line]:
    loser = scene.fighter_in(duel, 1 - winner)
    careers.count_win(scene.fighter_in(duel, winner))
    told = [battles.rout(scene, duel, 1 - winner)] if duel.kind == BATTLE else []
    if ending.reason == "fled":
        told.append(
            line(
                "{name} got away: there are no spoils, fate or lock-out.", name=careers.name_in(scene, duel, 1 - winner)
            )
        )
        told += [*wagers.refund(scene, duel), *_carry(scene, duel, ending, 1 - winner)]
    else:
        careers.shed_bp(loser)
        if leaves_a_choice(duel.kind):
            fates.await_fate(scene, duel)
        else:
            told.append(fates.set_free(scene, duel, ending.at))
        told.append(claims.defer(scene, duel) if duel.kind == BATTLE else spoils.plunder(scene, duel))
    return [*told, *_carry(scene, duel, ending, winner), *careers.count_loss(loser, careers.rules_for(scene, duel))]


def _carry(scene: Scene, duel: Duel, ending: Ending, seat: int) -> list[Line]:
    bp, rules = careers.bp_left(duel, seat), careers.rules_for(scene, duel)
    return careers.carry_bp(scene.fighter_in(duel, seat), bp, ending.at, rules)
