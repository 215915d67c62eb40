"""Where a league's spectator pages are. The token in the address is all that guards them."""

import hmac

from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel
from engine.league.model.leagues import League
from engine.text.messages import Line, Link

PAGES = "/pages"
TOKEN_BYTES = 16


def page_path(league: League, *page: str) -> str:
    return "/".join((PAGES, league.league, league.pages_token, *page))


def is_shown(league: League) -> bool:
    """A league that its community has left has no mods who could turn its pages off, so they close with it."""
    return bool(league.pages_token) and not league.joined


def opens(league: League, token: str) -> bool:
    return is_shown(league) and hmac.compare_digest(league.pages_token.encode(), token.encode(errors="replace"))


def page_link(league: LeagueContext, text: str, *page: str) -> list[Line]:
    """A line that links to a page, or none while the pages are off. It reads nothing from the store."""
    public_url = league.transaction.world.public_url
    if not (public_url and is_shown(league.settings)):
        return []
    return [Line((Link(text, public_url + page_path(league.settings, *page)),))]


def duel_link(league: LeagueContext, duel: Duel) -> list[Line]:
    text = "Watch the replay" if duel.ending else "Watch this duel"
    return page_link(league, text, "duels", duel.id) if duel.has_started and not duel.in_private else []
