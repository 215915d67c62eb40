"""Telling the referee whether each way in still works, so that nobody loses on time while one does not."""

from functools import partial
from http import HTTPStatus
from typing import TYPE_CHECKING

from adapters.chat import http
from engine.league.duels.outages import WEBHOOKS
from engine.ports.chat import TryLater
from engine.referee import Referee
from engine.text.words import MINUTE
from handlers import routes, telemetry
from handlers.wiring import Service

if TYPE_CHECKING:
    from adapters.chat.installing import Poller

REST_AFTER_A_CRASH = 5
LONGEST_POLL = MINUTE
TRIES = 2


def poll(referee: Referee, poller: "Poller") -> float:
    """Poll once. Returns the seconds to rest."""
    name, began = poller.platform.name, referee.world.clock()
    try:
        rest = poller.poll(partial(routes.webhook, Service(referee, {name: poller.platform}), name))
        can_hear = poller.can_hear
    except Exception as fault:
        telemetry.report_crash(f"polling {name}", fault)
        rest, can_hear = REST_AFTER_A_CRASH, False
    next_look = int(rest) + LONGEST_POLL
    telemetry.survives(name, lambda: referee.note_hearing(name, can_hear, since=began, next_look=next_look))
    return rest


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
