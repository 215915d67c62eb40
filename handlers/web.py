"""The Flask app: what `duelbot serve` serves, and the Lambda for web pages."""

from functools import cache
from typing import Any

import flask
from apig_wsgi import make_lambda_handler

from adapters.chat.platform import Response
from handlers import routes, wiring


def create_app(service: wiring.Service) -> flask.Flask:
    app = flask.Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = routes.LARGEST_BODY
    app.register_error_handler(404, lambda _: _for_flask(routes.NOT_FOUND))
    app.register_error_handler(413, lambda _: _for_flask(routes.TOO_LARGE))

    @app.get("/health")
    def health() -> flask.Response:
        return _for_flask(routes.HEALTHY)

    @app.post("/webhooks/<platform>")
    def webhook(platform: str) -> flask.Response:
        return _for_flask(routes.webhook(service, platform, dict(flask.request.headers), flask.request.get_data()))

    return app


def handler(event: dict[str, Any], context: Any) -> dict[str, Any]:
    return dict(_lambda_handler()(event, context))


@cache
def _lambda_handler() -> Any:
    return make_lambda_handler(create_app(wiring.on_lambda(arms_alarms=False)))


def _for_flask(response: Response) -> flask.Response:
    return flask.Response(response.body, response.status, content_type=response.content_type)
