"""Reaching a league's mods."""

from engine.league.model.context import LeagueContext
from engine.league.model.players import direct_to
from engine.text.messages import Message
from engine.text.people import Place


def tell_mods(league: LeagueContext, told: Message, home: Place | None) -> int:
    """Send it privately to each who can be reached. Returns how many can."""
    mods = league.players(league.settings.mods)
    directs = [direct for mod in mods if (direct := mod.direct or (home and direct_to(mod.people, home)))]
    for direct in directs:
        league.send(direct, told)
    return len(directs)
