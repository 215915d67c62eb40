"""The spectator pages: read-only, rendered on the server, and opened by the token in their address."""

from collections.abc import Callable
from functools import partial
from urllib.parse import urlsplit

import flask
from werkzeug.exceptions import HTTPException, NotFound

from engine.league.model.page_links import PAGES
from engine.ports.store import Unavailable
from engine.ports.world import World
from engine.storage.records import NewerFormat
from handlers import telemetry
from handlers.pages import duels, league, markup, standings, tournaments
from handlers.pages.site import Site

View = Callable[..., str | flask.Response]

VIEWS: dict[str, View] = {
    "": league.home,
    "/results": league.results,
    "/standings/<game>": standings.standings,
    "/players": standings.players,
    "/player": standings.player_page,
    "/tournaments": tournaments.tournament_list,
    "/tournaments/<tournament_id>": tournaments.tournament_page,
    "/games/<game>": league.showcase,
    "/duels/<duel_id>": duels.duel_page,
    "/duels/<duel_id>/record": duels.record,
}
STATIC_KEPT = 300

_NOT_FOUND = "This link is mistyped, or a mod has replaced it or turned the pages off. Ask for the link in your chat."


def add_pages(app: flask.Flask, world: Callable[[], World]) -> None:
    pages = flask.Blueprint("pages", __name__, "static", template_folder="templates", url_prefix=PAGES)
    app.config["SEND_FILE_MAX_AGE_DEFAULT"] = STATIC_KEPT
    markup.install(app, assets=f"{urlsplit(world().public_url).path}{PAGES}/static")

    def show(view: View, league_id: str, token: str, **names: str) -> str | flask.Response:
        flask.g.site = Site.opened_by(world(), league_id, token)
        return view(flask.g.site, **names)

    for path, view in VIEWS.items():
        pages.add_url_rule(f"/<league_id>/<token>{path}", view.__name__, partial(show, view), strict_slashes=False)
    pages.add_url_rule("/<path:_>", "elsewhere", lambda _: flask.abort(404))
    pages.register_error_handler(404, _failed)
    pages.register_error_handler(Exception, _failed)
    pages.after_request(markup.guarded)
    app.register_blueprint(pages)


def _failed(fault: Exception) -> HTTPException | tuple[str, int]:
    """Flask's own report of a crash would log the address, and with it the token."""
    match fault:
        case NotFound():
            why = fault.description if fault.description != NotFound.description else _NOT_FOUND
            title, status = "There is no such page", 404
        case HTTPException():
            return fault
        case Unavailable():
            title, why, status = "A passing fault", "The league's records did not answer. Try again in a moment.", 503
        case NewerFormat():
            title, why, status = "From a newer release", f"{fault} Ask whoever runs the bot to upgrade it.", 500
        case _:
            telemetry.report_crash("pages", fault)
            title, why, status = "A fault of ours", "This page could not be shown. Nothing was changed.", 500
    return flask.render_template("failure.html", title=title, why=why, site=flask.g.get("site")), status
