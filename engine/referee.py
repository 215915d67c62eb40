"""The service, as every entry point sees it: take a request, deliver a queue, ring an alarm, sweep.

A webhook only takes requests, and is usually cold, so what only alarms and the courier need is imported on use.
"""

from collections.abc import Callable, Iterable, Iterator

from engine.commands.core.requests import Outcome, apologise, handle
from engine.league.duels import heartbeat, outages
from engine.league.model.leagues import migrate
from engine.outbox import stuck_queues
from engine.outbox.courier import Courier
from engine.ports.chat import Joined, Migration, Request
from engine.ports.store import Key
from engine.ports.world import Incident, World
from engine.storage.outbox_items import BACK_OFF, HEAD, OUTBOX, STUCK_AFTER
from engine.storage.records import UNREADABLE
from engine.storage.transaction import transact

SEND_TAKES = 5
"""Seconds. A lease that has not changed hands for this long after a start is taken to be a dead process's."""


class Referee:
    def __init__(self, world: World) -> None:
        self.world = world
        self._courier = Courier(world)

    def handle(self, request: Request) -> Outcome:
        return handle(self.world, request)

    def apologise(self, request: Request) -> Outcome:
        """Refuse a request that `handle` keeps crashing on."""
        return transact(self.world, lambda transaction: apologise(transaction, request))

    def migrate(self, news: Migration) -> None:
        migrate(self.world, news)

    def greet(self, news: Joined) -> None:
        from engine.commands.hello import greet

        transact(self.world, lambda transaction: greet(transaction, news))

    def deliver(self, queue: str) -> None:
        """Carry out what waits in one partition of the outbox."""
        self._courier.drain(queue)

    def ring(self, key: Key) -> None:
        """Look at an item, because an alarm or the sweep says that it may be due."""
        from engine.alarms import wake

        if key.partition.startswith(OUTBOX):
            self.deliver(key.partition)
        elif key.partition.startswith(BACK_OFF):
            self._courier.resume(key.partition.removeprefix(BACK_OFF))
        else:
            wake(self.world, key)

    def chat_or_league_of(self, key: Key) -> str:
        """What ringing for an item may have to wait for: its chat if it is a message, and otherwise its league."""
        chat = self._courier.chat_awaited(key.partition) if key.partition.startswith(OUTBOX) else None
        return chat or key.partition.partition("#")[2].partition("#")[0]

    def due(self) -> Iterator[Key]:
        """What the sweep should ring for, with each queue once."""
        seen = set()
        for _, due in self.world.store.due(self.world.clock()):
            key = Key(due.partition, HEAD) if due.partition.startswith(OUTBOX) else due
            if key not in seen:
                seen.add(key)
                yield key

    def sweep(self, keys: Iterable[Key] | None = None) -> None:
        """Ring for these, or else for everything that is due. One item's failure holds up no other."""
        for key in self.due() if keys is None else keys:
            subject = key.partition if key.partition.startswith(OUTBOX) else "/".join(key)
            try:
                self.ring(key)
            except UNREADABLE as fault:
                self.world.report(Incident.unreadable(fault, subject))
            except Exception as fault:
                self.world.report(Incident("wake failed", subject, type(fault).__name__))

    def beat(self, every: int, *, restarted: bool = False) -> None:
        """Note that the service is up, and will say so again in `every` seconds."""
        beaten = transact(self.world, lambda transaction: heartbeat.beat(transaction, every, restarted=restarted))
        if beaten.ahead_until:
            from engine import clock_jumps

            clock_jumps.mend(self.world, beaten.ahead_until)

    def note_hearing(self, source: str, can_hear: bool, *, since: int, next_look: int) -> None:
        """Whatever listens to a platform says after each try whether it works, and in how long it will say again."""
        if can_hear:
            transact(self.world, lambda transaction: outages.note_hearing(transaction, source))
            return
        self.world.report(Incident("cannot hear", source, "clocks wait"))
        until = self.world.clock() + next_look
        transact(self.world, lambda transaction: outages.note_deaf(transaction, source, since, until))

    def note_crash(self, sender: str, digest: str) -> bool:
        """Hold the clocks of an account, or of a whole platform. Returns whether that webhook has crashed before."""
        return transact(self.world, lambda transaction: outages.note_crash(transaction, sender, digest))

    def take_over(self, ring: Callable[[Key], None]) -> None:
        """After a start, pick up the outbox where the last process left it, without waiting for its leases to end."""
        queues = stuck_queues.queues_due(self.world, self.world.clock() + STUCK_AFTER)
        heads = self.world.store.get(queues)
        for key in queues:
            ring(key)
        if heads:
            self.world.pause(SEND_TAKES)
            stuck_queues.release(self.world, heads.values())
        for key in heads:
            ring(key)

    def stop(self) -> None:
        """Begin no more sends."""
        self._courier.is_stopping = True
