"""Switching a game's kinds of duel off and on, for `mod set`."""

from engine.league.duels.hooks import DuelHooks
from engine.league.model.context import LeagueContext
from engine.league.model.duels import FRIENDLY
from engine.text.messages import Line, line
from engine.text.refusals import Illegal
from engine.text.words import choose, squash

KINDS_OFF = "kinds_off"


def switch_kinds(league: LeagueContext, game: str, typed: str) -> list[Line]:
    """`typed` lists all that are to be off."""
    settings, kinds = league.settings, DuelHooks.of(league, game).kinds
    words = [] if squash(typed) == "none" else typed.replace(",", " ").split()
    named = {choose(word, kinds, f"kind of {game} duel") for word in words}
    if FRIENDLY in named:
        raise Illegal("A friendly cannot be switched off. To stop the whole game, leave it out of `mod set games=`.")
    old, new = settings.kinds_off.pop(game, []), [kind for kind in kinds if kind in named]
    if new:
        settings.kinds_off[game] = new
    template = "{game} {key} from {old} to {new}"
    return [line(template, game=game, key=KINDS_OFF, old=_listed(old), new=_listed(new))] if new != old else []


def kinds_off_rows(league: LeagueContext) -> list[tuple[str, str]]:
    rows = [(f"{game} {KINDS_OFF}", _listed(kinds)) for game, kinds in league.settings.kinds_off.items()]
    return rows or [(KINDS_OFF, _listed([]))]


def _listed(kinds: list[str]) -> str:
    return ",".join(kinds) or "none"
