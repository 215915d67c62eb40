"""Telling the referee whether webhooks can reach us, so that nobody loses on time while they cannot."""

from http import HTTPStatus

from adapters.chat import http
from engine.league.duels.outages import WEBHOOKS
from engine.ports.chat import TryLater
from handlers.wiring import Service

TRIES = 2


def check_webhooks(service: Service, every: int) -> None:
    """Call ourselves as a platform would. A failure may date from just after the last call."""
    if service.health_url:
        since = service.referee.world.clock() - every
        can_hear = any(_answers(service.health_url) for _ in range(TRIES))
        service.referee.note_hearing(WEBHOOKS, can_hear, since=since, next_look=2 * every)


def _answers(url: str) -> bool:
    try:
        return http.call("GET", url).status == HTTPStatus.OK
    except TryLater:
        return False
