"""The service, as both shells see it: take a request, deliver a queue, ring an alarm, sweep.

A webhook only takes requests, and is usually cold, so what only alarms and the courier need is imported on use.
"""

from collections.abc import Callable

from engine.commands.core.requests import Outcome, apologise, handle
from engine.league.duels import heartbeat
from engine.league.model.leagues import migrate
from engine.outbox.courier import Courier
from engine.ports.chat import Migration, Request
from engine.ports.store import Key
from engine.ports.world import Incident, World
from engine.storage.outbox_items import OUTBOX
from engine.storage.records import UNREADABLE
from engine.storage.transaction import transact


class Referee:
    def __init__(self, world: World) -> None:
        self.world = world
        self._courier = Courier(world)

    def handle(self, request: Request) -> Outcome:
        return handle(self.world, request)

    def apologise(self, request: Request, bug: Exception) -> Outcome:
        """Refuse a request that `handle` keeps crashing on."""
        self.world.report(Incident("given up", request.sender.platform, type(bug).__name__))
        return transact(self.world, lambda transaction: apologise(transaction, request))

    def migrate(self, news: Migration) -> None:
        migrate(self.world, news)

    def deliver(self, queue: str) -> None:
        """Carry out what waits in one partition of the outbox."""
        self._courier.drain(queue)

    def ring(self, key: Key) -> None:
        """Look at an item, because an alarm or the sweep says that it may be due."""
        from engine.alarms import wake

        if key.partition.startswith(OUTBOX):
            self.deliver(key.partition)
        else:
            wake(self.world, key)

    def beat(self, every: int, *, restarted: bool = False) -> None:
        """Note that the service is up, and will say so again in `every` seconds."""
        transact(self.world, lambda transaction: heartbeat.beat(transaction, every, restarted=restarted))

    def sweep(self, has_time: Callable[[], bool] = lambda: True) -> None:
        """Ring for everything that is due. One item's failure holds up no other."""
        seen = set()
        for _, key in self.world.store.due(self.world.clock()):
            subject = key.partition if key.partition.startswith(OUTBOX) else "/".join(key)
            if not has_time():
                return
            if subject not in seen:
                seen.add(subject)
                try:
                    self.ring(key)
                except UNREADABLE as fault:
                    self.world.report(Incident.unreadable(fault, subject))
                except Exception as fault:
                    self.world.report(Incident("wake failed", subject, type(fault).__name__))
