"""The league's front page, its results, and the pages that games supply."""

import flask

from engine.league.model.duels import Duel, ended_duels, open_duels
from engine.league.results.hooks import PageHooks
from handlers.pages.duels import DuelSummary, summaries
from handlers.pages.site import Site

OPEN_SOUGHT = 300
"""How many open duels one page looks through for those that are running."""
RUNNING_A_PAGE = 24
LATEST_RESULTS = 6
RESULTS_A_PAGE = 24


def home(site: Site) -> str:
    running, more_open = _running(site, _before())
    latest, older = _results(site, LATEST_RESULTS)
    return site.render("home.html", running=running, more_open=more_open, results=latest, has_more=bool(older))


def results(site: Site) -> str:
    shown, older = _results(site, RESULTS_A_PAGE, _before())
    return site.render("results.html", results=shown, older=older)


def showcase(site: Site, game: str) -> str:
    title = site.showcases().get(game) or flask.abort(404, "That game has no page of its own in this league.")
    return site.render("showcase.html", game=game, title=title, cards=PageHooks.of(site.league, game).showcase())


def _before() -> str:
    return flask.request.args.get("before", "")[:40]


def _running(site: Site, before: str) -> tuple[list[DuelSummary], str]:
    """Newest first, and where the next page starts, if there may be one. They share their list with challenges."""
    listed = site.records.listed(open_duels(site.league.id), after=before, limit=OPEN_SOUGHT + 1, backwards=True)
    orders = {key: order for order, key in listed[:OPEN_SOUGHT]}
    running = [duel for duel in site.records.peek_all(Duel, orders) if duel.is_running]
    if len(running) > RUNNING_A_PAGE:
        return summaries(site, running[:RUNNING_A_PAGE]), orders[running[RUNNING_A_PAGE - 1].key]
    return summaries(site, running), listed[OPEN_SOUGHT - 1][0] if len(listed) > OPEN_SOUGHT else ""


def _results(site: Site, count: int, before: str = "") -> tuple[list[DuelSummary], str]:
    """Finished duels, newest first, and where the next page starts, if there is one."""
    listed = site.records.listed(ended_duels(site.league.id), after=before, limit=count + 1, backwards=True)
    duels = site.records.peek_all(Duel, (key for _, key in listed[:count]))
    return summaries(site, duels), listed[count - 1][0] if len(listed) > count else ""
