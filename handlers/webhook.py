"""The Lambda behind the HTTP API. It imports no Flask, since most of its calls are cold."""

import base64
import re
from typing import Any

from adapters.chat.platform import Response
from handlers import routes, wiring

_WEBHOOK = re.compile(".*/webhooks/(?P<platform>[^/]+)(?P<below>/.+)?")


def handler(event: dict[str, Any], context: object) -> dict[str, Any]:
    response = _route(event, wiring.on_lambda(arms_alarms=False))
    return {
        "statusCode": response.status,
        "headers": {"content-type": response.content_type},
        "body": response.body.decode(),
    }


def _route(event: dict[str, Any], service: wiring.Service) -> Response:
    method, path = event["requestContext"]["http"]["method"], event["rawPath"].rstrip("/")
    if method == "GET" and path.endswith("/health"):
        return routes.HEALTHY
    if (route := _WEBHOOK.fullmatch(path)) and (method == "POST" or (method == "PUT" and route["below"])):
        return routes.webhook(service, route["platform"], event.get("headers") or {}, _raw_body(event))
    return routes.NOT_FOUND


def _raw_body(event: dict[str, Any]) -> bytes:
    body: str = event.get("body") or ""
    try:
        return base64.b64decode(body) if event.get("isBase64Encoded") else body.encode(errors="replace")
    except ValueError:
        return b""


wiring.during_init(lambda: wiring.on_lambda(arms_alarms=False))
