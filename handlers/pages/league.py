"""The league's front page, its results, and the pages that games supply."""

import flask

from engine.league.model.duels import Duel, ended_duels, open_duels
from engine.league.results.hooks import PageHooks
from handlers.pages.duels import DuelSummary, summaries
from handlers.pages.site import Site

MOST_OPEN = 60
LATEST_RESULTS = 6
RESULTS_A_PAGE = 24


def home(site: Site) -> str:
    listed = site.records.listed(open_duels(site.league.id), limit=MOST_OPEN, backwards=True)
    running = [duel for duel in site.records.peek_all(Duel, (key for _, key in listed)) if duel.is_running]
    latest, older = _results(site, LATEST_RESULTS)
    return site.render("home.html", running=summaries(site, running), results=latest, has_more=bool(older))


def results(site: Site) -> str:
    shown, older = _results(site, RESULTS_A_PAGE, flask.request.args.get("before", "")[:40])
    return site.render("results.html", results=shown, older=older)


def showcase(site: Site, game: str) -> str:
    title = site.showcases().get(game) or flask.abort(404, "That game has no page of its own in this league.")
    return site.render("showcase.html", game=game, title=title, cards=PageHooks.of(site.league, game).showcase())


def _results(site: Site, count: int, before: str = "") -> tuple[list[DuelSummary], str]:
    """Finished duels, newest first, and where the next page starts, if there is one."""
    listed = site.records.listed(ended_duels(site.league.id), after=before, limit=count + 1, backwards=True)
    duels = site.records.peek_all(Duel, (key for _, key in listed[:count]))
    return summaries(site, duels), listed[count - 1][0] if len(listed) > count else ""
