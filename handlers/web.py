"""The Flask apps: what `duelbot serve` serves, and the Lambda for the spectator pages."""

from functools import cache
from typing import Any

import flask
from apig_wsgi import make_lambda_handler

from adapters.chat.platform import Response
from engine.referee import Referee
from handlers import routes, wiring
from handlers.pages import add_pages


def create_app(service: wiring.Service) -> flask.Flask:
    app = _read_only_app(service.referee)
    app.config["MAX_CONTENT_LENGTH"] = routes.LARGEST_READ
    app.register_error_handler(413, lambda _: _for_flask(routes.TOO_LARGE))

    @app.post("/webhooks/<platform>")
    @app.route("/webhooks/<platform>/<path:below>", methods=["POST", "PUT"])
    def webhook(platform: str, below: str = "") -> flask.Response:
        return _for_flask(routes.webhook(service, platform, dict(flask.request.headers), flask.request.get_data()))

    return app


def handler(event: dict[str, Any], context: Any) -> dict[str, Any]:
    return dict(_lambda_handler(wiring.on_lambda(arms_alarms=False).referee)(event, context))


@cache
def _lambda_handler(referee: Referee) -> Any:
    return make_lambda_handler(_read_only_app(referee))


def _read_only_app(referee: Referee) -> flask.Flask:
    app = flask.Flask(__name__, static_folder=None)
    app.register_error_handler(404, lambda _: _for_flask(routes.NOT_FOUND))
    app.add_url_rule("/health", "health", lambda: _for_flask(routes.HEALTHY))
    add_pages(app, lambda: referee.world)
    return app


def _for_flask(response: Response) -> flask.Response:
    return flask.Response(response.body, response.status, content_type=response.content_type)


wiring.during_init(lambda: _lambda_handler(wiring.on_lambda(arms_alarms=False).referee))
