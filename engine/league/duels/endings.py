"""Every way in which a duel ends goes through here, so that its result is applied once, with its message."""

from collections.abc import Sequence

from engine.bouts.bout import AGREED, AGREED_DRAW
from engine.league.duels import challenge_limits, match_results, placings
from engine.league.duels.boards import whose
from engine.league.duels.hooks import DuelHooks, kind_of
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel, Ending
from engine.league.model.page_links import duel_link
from engine.league.results import counting
from engine.league.results.settlements import recording
from engine.ports.store import MOST_WRITES
from engine.rules.parts import CHALLENGER, Result
from engine.text.messages import Block, Code, Line, UserText, joined, line, message

_WRITES_TO_COME = 22
"""Room for the rest of an ending's commit: a mute and a post for each seat, its settlement and its receipt."""


def end(league: LeagueContext, duel: Duel, ending: Ending, *news: Block, last_move: Sequence[Block] = ()) -> None:
    duel.phase, duel.ending, duel.alarm = "over", ending, None
    _release(league, duel)
    ruling = [Line((UserText(ending.ruling),))] if ending.ruling else []
    told = [*_headline(duel), *news, *ruling, *_consequences(league, duel)]
    if last_move:
        told += [line("*How it ended*"), *last_move]
    told += [*proof(duel), *duel_link(league, duel)]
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


def outcome(league: LeagueContext, duel: Duel) -> Line:
    """How a duel ended, for those who ask afterwards."""
    ending = duel.require_ending()
    if not duel.has_result:
        told = line("No result: {reason}.", reason=ending.reason)
    elif duel.is_group and ending.places and (duel.losers or not ending.ruling):
        told = line("{placings}{stop}", placings=placings.in_order(duel), stop="." if ending.ruling else "")
    elif duel.is_by_hand:
        result = line("{winner} won", winner=duel.named(duel.winners)) if duel.winners else "a draw"
        told = line("Refereed by hand: {result}.", result=result)
    elif not ending.ruling:
        told = league.pairing(duel).verdict(Result(ending.winner, ending.reason))
    elif ending.reason == AGREED:
        return line(AGREED_DRAW)
    elif ending.winner is None:
        told = line("Ruled a draw.")
    else:
        told = line("Awarded to {winner}.", winner=duel.named(duel.winners))
    return joined([told, UserText(ending.ruling)], " ") if ending.ruling else told


def proof(duel: Duel) -> list[Line]:
    if not duel.has_started:
        return []
    template = "Dice seed: {seed} · Record mark: {mark} · `log {id}`"
    return [line(template, seed=Code(duel.seed), mark=Code(duel.mark), id=duel.id)]


def wake_queued(league: LeagueContext, player: str) -> None:
    """Something has changed for a player, so each duel that is queued for them tries to start.

    One for which the commit has no room left looks again by itself within a day.
    """
    for duel in league.duels(league.player(player).duels):
        if not duel.is_running and kind_of(league, duel).queues:
            if league.records.size() > MOST_WRITES - _WRITES_TO_COME:
                return
            league.records.need(Duel, duel.key)  # or it could settle into the queue before this change is through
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


def _headline(duel: Duel) -> list[Line]:
    """Who won. It notifies every player who has an opponent, since only one made the last move."""
    if not duel.has_result:
        return []
    if duel.is_group:
        return placings.headline(duel)
    notify = not (duel.is_solo or duel.is_against_self)
    sides = (duel.winners, duel.losers) if duel.winners else ([CHALLENGER], duel.opponents(CHALLENGER))
    first, rest = (joined((whose(duel, seat, notify=notify) for seat in side), last=" and ") for side in sides)
    lead = f"{duel.id} is over"
    if duel.is_solo:
        lead = "You won" if CHALLENGER in duel.winners else "You lost" if duel.winners else "You drew"
    verb = "beats" if duel.winners else "draws with"
    return [line("*{lead}:* {first} {verb} {rest}.", lead=lead, first=first, verb=verb, rest=rest)]


def _release(league: LeagueContext, duel: Duel) -> None:
    for player in map(league.player, duel.players):
        player.duels = [other for other in player.duels if other != duel.id]
        player.last_duel = duel.id if duel.has_started else player.last_duel
    for seat in duel.seat_numbers:
        duel.seats[seat].clear_draft()
        if duel.has_started and not duel.is_solo and (fighter := league.fighter_in(duel, seat)).duel == duel.id:
            fighter.duel = ""
