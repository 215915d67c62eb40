"""The HTTP routes, the same under Lambda and under Flask."""

from collections.abc import Callable, Mapping
from hashlib import sha256
from http import HTTPStatus
from typing import Any

from adapters.chat.http import one_deadline
from adapters.chat.payloads import Malformed
from adapters.chat.platform import MEGABYTE, Platform, Response, Webhook, json_response
from engine.commands.core.requests import Outcome
from engine.ports.chat import Joined, Migration, Request, TryLater
from engine.ports.store import Unavailable
from engine.ports.world import Incident
from engine.storage.records import UNREADABLE
from handlers import telemetry
from handlers.wiring import Service

LARGEST_READ = 16 * MEGABYTE
"""A smaller body is read to its end, since hanging up on a client can keep it from seeing the refusal."""


def _too_large(largest: int) -> Response:
    return json_response({"error": f"A request body can be at most {largest // MEGABYTE} MB."}, 413)


HEALTHY = json_response({"status": "ok"})
NOT_FOUND = json_response({"error": "There is no such route, or that platform is not configured."}, 404)
TOO_LARGE = _too_large(Platform.largest_body)
UNAUTHENTIC = json_response({"error": "The signature is missing, wrong or too old."}, 401)
TRY_AGAIN = json_response({"error": "A passing fault. Send it again."}, 503)
CRASHED = json_response({"error": "A fault of ours. It is safe to send again."}, 500)


def webhook(service: Service, name: str, headers: Mapping[str, str], body: bytes) -> Response:
    try:
        platform = service.platforms.get(name)
    except TryLater:
        return TRY_AGAIN
    if platform is None:
        return NOT_FOUND
    if len(body) > platform.largest_body:
        return _too_large(platform.largest_body)
    received = Webhook({key.lower(): value for key, value in headers.items()}, body, service.referee.world.clock())
    if not platform.verify(received):
        return UNAUTHENTIC
    return _guarded(_carry_out_all, service, platform, received)


def _guarded(
    work: Callable[[Service, Platform[Any], Webhook], Response],
    service: Service,
    platform: Platform[Any],
    received: Webhook,
) -> Response:
    name = platform.name
    try:
        with one_deadline():
            return work(service, platform, received)
    except Malformed as fault:  # anything but a 200 would have the platform send it again and again
        return json_response({"ignored": str(fault)})
    except UNREADABLE as fault:
        service.referee.world.report(Incident.unreadable(fault, name))
        return json_response({"ignored": "a stored item cannot be read"})
    except (Unavailable, TryLater) as fault:
        telemetry.logger().warning("passing fault", subject=name, code=type(fault).__name__)
        return TRY_AGAIN
    except Exception as bug:
        return _after_crash(service, platform, received, bug)


def _carry_out_all(service: Service, platform: Platform[Any], received: Webhook) -> Response:
    """A batch stops at an event that must come again. When it does, receipts keep the earlier ones from repeating."""
    batch = platform.unpack(received)
    if batch is None:
        return _carry_out(service, platform, received)
    for each in batch.webhooks:
        response = _guarded(_carry_out, service, platform, each)
        if response.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            return response
    return batch.response


def _carry_out(service: Service, platform: Platform[Any], received: Webhook) -> Response:
    parsed = platform.parse(received)
    if isinstance(parsed, Response):
        return parsed
    if isinstance(parsed, Migration):
        service.referee.migrate(parsed)
        return Response()
    if isinstance(parsed, Joined):
        service.referee.greet(parsed)
        return Response()
    try:
        return _response(platform, parsed, service.referee.handle(parsed))
    except (Unavailable, TryLater, *UNREADABLE):
        raise
    except Exception as bug:
        return _after_crash(service, platform, received, bug, parsed)


def _response(platform: Platform[Any], request: Request, outcome: Outcome) -> Response:
    return platform.respond(request, outcome.answer, more_follows=outcome.more_follows)


def _after_crash(
    service: Service, platform: Platform[Any], received: Webhook, bug: Exception, request: Request | None = None
) -> Response:
    """A webhook that crashes again gets a 200, since Telegram holds a whole chat behind one that gets a 5xx."""
    referee, sender = service.referee, request.sender.account if request else platform.name
    same_each_time = request.delivery.encode(errors="replace") if request else received.body
    telemetry.report_crash(platform.name, bug)
    try:
        if not referee.note_crash(sender, sha256(same_each_time).hexdigest()[:16]):
            return CRASHED
    except Exception as fault:
        telemetry.report_crash("noting a crash", fault)
        return CRASHED
    referee.world.report(Incident("given up", platform.name, type(bug).__name__))
    if request:
        try:
            return _response(platform, request, referee.apologise(request))
        except Exception as fault:
            telemetry.report_crash("apologising", fault)
    return json_response({"ignored": "it keeps crashing"})
