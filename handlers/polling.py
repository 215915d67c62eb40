"""Polling a platform, and telling the referee whether that works, so that nobody loses on time while it does not."""

from functools import partial

from adapters.chat.installing import Poller
from engine.referee import Referee
from engine.text.words import MINUTE
from handlers import routes, telemetry
from handlers.wiring import Service

REST_AFTER_A_CRASH = 5
LONGEST_POLL = MINUTE


def poll(referee: Referee, poller: Poller) -> float:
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
