"""Telling how a duel came out: at its end, and to those who ask afterwards."""

from engine.bouts.bout import AGREED, AGREED_DRAW
from engine.league.duels.boards import whose
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel
from engine.rules.parts import CHALLENGER, Result
from engine.text.messages import Code, Line, UserText, joined, line
from engine.text.words import ordinal


def headline(duel: Duel) -> list[Line]:
    """Who won. It notifies each player who had an opponent and fought to the end, since only one made the last move."""
    if not duel.has_result:
        return []
    lead = f"{duel.id} is over"
    if duel.is_solo:
        lead = "You won" if CHALLENGER in duel.winners else "You lost" if CHALLENGER in duel.losers else "You drew"
    notify = not (duel.is_solo or duel.is_against_self)
    if duel.is_group:
        rest = _by_place(duel, notify=notify)
        verb = "draw" if not duel.winners else "win" if len(duel.winners) > 1 else "wins"
        told = line("*{lead}:* {first} {verb}.", lead=lead, first=rest.pop(min(rest)), verb=verb)
        return [told, _listed(rest)] if rest else [told]
    seats = sorted(duel.seat_numbers, key=lambda seat: seat not in duel.winners)
    first, second = (whose(duel, seat, notify=notify) for seat in seats)
    verb = "beats" if duel.winners else "draws with"
    return [line("*{lead}:* {first} {verb} {second}.", lead=lead, first=first, verb=verb, second=second)]


def outcome(league: LeagueContext, duel: Duel) -> Line:
    """How a duel ended, for those who ask afterwards."""
    ending = duel.require_ending()
    if not duel.has_result:
        told = line("No result: {reason}.", reason=ending.reason)
    elif duel.is_group and ending.places and (duel.losers or not ending.ruling):
        told = joined([_listed(_by_place(duel, notify=False)), "." if ending.ruling else ""], "")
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


def _by_place(duel: Duel, *, notify: bool) -> dict[int, Line]:
    names: dict[int, list[Line]] = {place: [] for place in sorted(duel.places)}
    for seat, place in enumerate(duel.places):
        names[place].append(whose(duel, seat, notify=notify and not duel.seats[seat].is_out))
    return {place: joined(shared, last=" and ") for place, shared in names.items()}


def _listed(places: dict[int, Line]) -> Line:
    return joined((line("{place}: {who}", place=ordinal(place), who=who) for place, who in places.items()), " · ")
