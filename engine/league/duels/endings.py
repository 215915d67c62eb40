"""Every way in which a duel ends goes through here, so that its result is applied once, with its message."""

from collections.abc import Sequence

from engine.league.duels import challenge_limits, match_results, outcomes
from engine.league.duels.hooks import DuelHooks, kind_of
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel, Ending
from engine.league.model.page_links import duel_link
from engine.league.results import counting
from engine.league.results.settlements import recording
from engine.ports.store import MOST_WRITES
from engine.text.messages import Block, Line, UserText, line, message

_WRITES_TO_COME = 22
"""Room for the rest of an ending's commit: a mute and a post for each seat, its settlement and its receipt."""


def end(league: LeagueContext, duel: Duel, ending: Ending, *news: Block, last_move: Sequence[Block] = ()) -> None:
    duel.phase, duel.ending, duel.alarm = "over", ending, None
    _release(league, duel)
    ruling = [Line((UserText(ending.ruling),))] if ending.ruling else []
    told = [*outcomes.headline(duel), *news, *ruling, *_consequences(league, duel)]
    if last_move:
        told += [line("*How it ended*"), *last_move]
    told += [*outcomes.proof(duel), *duel_link(league, duel)]
    buttons = []
    if duel.has_started and not duel.fixture:
        told.append(Line(line("`rematch {id}` asks for another.", id=duel.id).spans, repeats_buttons=True))
        buttons.append(duel.button("Rematch", "rematch"))
    league.post(duel, message(*told, buttons=buttons))
    for player in duel.players:
        wake_queued(league, player)


def lapse(league: LeagueContext, duel: Duel) -> None:
    cost = ", at no cost to anyone" if kind_of(league, duel).lapses_free else ""
    told = line("Duel {id} has lapsed without starting{cost}.", id=duel.id, cost=cost)
    end(league, duel, Ending("lapsed", league.now), told)


def void(league: LeagueContext, duel: Duel, why: str) -> None:
    told = line("Duel {id} is void: it has no result, and counts for nothing.", id=duel.id)
    end(league, duel, Ending("void", league.now, ruling=why), told)


def settle(league: LeagueContext, duel: Duel) -> list[Line]:
    """Apply the stakes of its result, or else hand back what it held."""
    hooks = DuelHooks.of(league, duel)
    if duel.is_by_hand:
        return []
    if not duel.has_result:
        return hooks.call_off(duel)
    with recording(league, duel):
        return hooks.settle(duel)


def wake_queued(league: LeagueContext, player: str) -> None:
    """Something has changed for a player, so each duel that is queued for them tries to start.

    One for which the commit has no room left looks again by itself within a day.
    """
    for duel in league.duels(league.player(player).duels):
        if not duel.is_running and kind_of(league, duel).queues:
            if league.records.size() > MOST_WRITES - _WRITES_TO_COME:
                return
            league.duel(duel.id)  # checked at the commit, or it could enter the queue before this is through
        if duel.phase == "queued":
            duel.alarm = league.now


def _consequences(league: LeagueContext, duel: Duel) -> list[Line]:
    if duel.is_solo:
        return [line("That was practice, so nothing lasts from it.")]
    counted = counting.count(league, duel) if duel.has_result else []  # first, so that the stakes see the room left
    return [
        *settle(league, duel),
        *counted,
        *challenge_limits.note_ending(league, duel),
        *match_results.enter(league, duel),
    ]


def _release(league: LeagueContext, duel: Duel) -> None:
    for player in map(league.player, duel.players):
        player.duels = [other for other in player.duels if other != duel.id]
        player.last_duel = duel.id if duel.has_started else player.last_duel
    for seat in duel.seat_numbers:
        duel.seats[seat].clear_draft()
        if duel.has_started and not duel.is_solo and (fighter := league.fighter_in(duel, seat)).duel == duel.id:
            fighter.duel = ""
