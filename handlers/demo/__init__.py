"""`duelbot demo`: a chat room in the browser. These routes let anyone be anyone, so no other app has them."""

import re
import threading
from collections.abc import Sequence

import flask
from werkzeug.wrappers import Response

from adapters.chat.attachments import inline
from handlers.demo import workshop
from handlers.demo.room import PEOPLE, DemoRoom, Privacy
from handlers.demo.turns import next_to_act
from handlers.demo.view import Viewer, room_page
from handlers.pages import add_pages, markup

LARGEST_FORM = 2**20

_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:[0-9]+)?", re.IGNORECASE)


def create_demo(room: DemoRoom) -> flask.Flask:
    app = flask.Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_FORM
    lock = threading.Lock()
    add_pages(app, lambda: room.sandbox.world)
    app.register_blueprint(workshop.routes)
    app.before_request(_refuse_other_sites)
    app.after_request(_guarded)

    @app.get("/")
    def page() -> str:
        with lock:
            return room_page(room, _viewer())

    @app.get("/version")
    def version() -> str:
        return str(room.version)

    @app.post("/<any(say, press, start, play, wait, restart):action>")
    def act(action: str) -> Response:
        viewer = _viewer()
        with lock:
            awaited = _carry_out(room, viewer.name, action)
        return flask.redirect((viewer._replace(name=awaited) if viewer.follows else viewer).url(), 303)

    @app.get("/files/<int:number>")
    def attachment(number: int) -> Response:
        with lock:
            files = {entry.number: entry.message.file for entry in room.seen_by(_viewer().name)}
        return markup.download(files.get(number) or flask.abort(404))

    return app


def _carry_out(room: DemoRoom, viewer: str, action: str) -> str:
    """Returns whom the viewer should be next, to play both sides."""
    form, before = flask.request.form, room.open_duels()
    match action:
        case "say":
            files = [inline(file.filename, file.read()) for file in flask.request.files.values() if file.filename]
            room.say(viewer, form["text"], _privacy(), files)
        case "press":
            room.press(viewer, form["command"])
        case "start":
            game = _one_of(room.sandbox.league().settings.games, form["game"])
            viewer = room.start(viewer, game, against=form["against"])
        case "play":
            room.try_out(viewer, workshop.sent_file(), against=form["against"])
        case "wait":
            room.wait(viewer, form["for"])
            return viewer
        case _:
            room.restart()
            return PEOPLE[0]
    return next_to_act(room, viewer, before)


def _privacy() -> Privacy:
    ticked = flask.request.form.get("private")
    return "public" if ticked is None else "unseen" if ticked == "unseen" else "direct"


def _viewer() -> Viewer:
    asked = flask.request.args
    name = _one_of(PEOPLE, asked.get("as", PEOPLE[0]))
    return Viewer(name, follows=asked.get("follow") != "no", in_workshop=asked.get("workshop") == "open")


def _one_of(choices: Sequence[str], chosen: str) -> str:
    return chosen if chosen in choices else flask.abort(400, f"Choose from: {', '.join(choices)}.")


def _refuse_other_sites() -> None:
    """Any site can make a browser send to loopback, by a form or by pointing a name of its own there."""
    host, origin = (flask.request.headers.get(name) for name in ("Host", "Origin"))
    if not _LOOPBACK.fullmatch(host or ""):
        flask.abort(403, "The demo answers only to 127.0.0.1 and localhost.")
    if origin not in (None, f"http://{host}"):
        flask.abort(403, "The demo takes requests only from its own page.")


def _guarded(response: flask.Response) -> flask.Response:
    response.headers.setdefault("Referrer-Policy", "same-origin")  # under no-referrer, a form's Origin is "null"
    return markup.guarded(response)
