"""Telling how a group fight came out."""

from engine.league.duels.boards import whose
from engine.league.model.duels import Duel
from engine.rules.parts import CHALLENGER
from engine.text.messages import Line, joined, line

_ORDINALS = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th")


def headline(duel: Duel) -> list[Line]:
    """It notifies those who fought to the end."""
    first, *rest = _by_place(duel, notify=not duel.is_solo).items()
    lead = f"{duel.id} is over"
    if duel.is_solo:
        lead = "You won" if CHALLENGER in duel.winners else "You lost" if CHALLENGER in duel.losers else "You drew"
    verb = "draw" if not duel.winners else "win" if len(duel.winners) > 1 else "wins"
    told = line("*{lead}:* {first} {verb}.", lead=lead, first=first[1], verb=verb)
    return [told, _listed(dict(rest))] if rest else [told]


def in_order(duel: Duel) -> Line:
    return _listed(_by_place(duel, notify=False))


def ordinal(place: int) -> str:
    return _ORDINALS[place - 1]


def _by_place(duel: Duel, *, notify: bool) -> dict[int, Line]:
    names: dict[int, list[Line]] = {place: [] for place in sorted(duel.places)}
    for seat, place in enumerate(duel.places):
        names[place].append(whose(duel, seat, notify=notify and not duel.seats[seat].is_out))
    return {place: joined(shared, last=" and ") for place, shared in names.items()}


def _listed(places: dict[int, Line]) -> Line:
    return joined((line("{place}: {who}", place=ordinal(place), who=who) for place, who in places.items()), " · ")
