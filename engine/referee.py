"""The service, as both shells see it: take a request, deliver a queue, ring an alarm, sweep.

A webhook only takes requests, and is usually cold, so what only alarms and the courier need is imported on use.
"""

from collections.abc import Callable
from contextlib import suppress

from engine.commands.core.requests import Outcome, apologise, handle
from engine.league.duels import heartbeat
from engine.league.model.duels import Duel
from engine.league.model.leagues import migrate
from engine.outbox.courier import Courier
from engine.outbox.posts import post
from engine.ports.chat import Migration, Request, Undeliverable
from engine.ports.store import Key
from engine.ports.world import Incident, World
from engine.storage.outbox_items import OUTBOX, OutboxQueue, PlatformCall, Send
from engine.storage.records import UNREADABLE
from engine.storage.transaction import transact

ALARM_TAKES = 30
"""Seconds. A deadline this near can pass between a first look at a duel and the decision on it."""


class Referee:
    def __init__(self, world: World) -> None:
        self.world = world
        self._courier = Courier(world, self.ring, self._carry_out)

    def handle(self, request: Request) -> Outcome:
        return handle(self.world, request)

    def apologise(self, request: Request, bug: Exception) -> Outcome:
        """Refuse a request that `handle` keeps crashing on."""
        self.world.report(Incident("given up", request.sender.platform, type(bug).__name__))
        return transact(self.world, lambda transaction: apologise(transaction, request))

    def migrate(self, news: Migration) -> None:
        old, new = (f"{news.platform}:{community}" for community in (news.old, news.new))
        transact(self.world, lambda transaction: migrate(transaction, old, new))

    def deliver(self, queue: str) -> None:
        """Carry out what waits in one partition of the outbox."""
        self._courier.drain(queue)

    def ring(self, key: Key) -> None:
        """Look at an item, because an alarm or the sweep says that it may be due."""
        from engine.alarms import wake

        if key.partition.startswith(OUTBOX):
            self.deliver(key.partition)
        else:
            self._fetch_missed_moves(key)
            transact(self.world, lambda transaction: wake(transaction, key))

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

    def _carry_out(self, platform_call: PlatformCall, queue: OutboxQueue) -> None:
        from engine.league.moderation import platform_mutes

        if isinstance(platform_call, Send):
            post(self.world.chats, platform_call, queue, self.migrate)
        else:
            platform_mutes.carry_out(self.world, queue.league, platform_call, is_retry=queue.is_retrying)

    def _fetch_missed_moves(self, key: Key) -> None:
        """Before a forfeit, ask each platform that can lose webhooks for what it never sent."""
        from engine.league.duels.timeouts import awaited_seats

        item = self.world.store.get([key]).get(key)
        if item is None or item.kind != Duel.stored_as:
            return
        duel = Duel.from_item(item)
        if duel.deadline > self.world.clock() + ALARM_TAKES:
            return
        platforms = {person.platform for seat in awaited_seats(duel) for person in seat.people}
        for platform in sorted(platforms & self.world.chats.keys()):
            with suppress(Undeliverable):
                for request in self.world.chats[platform].missed(duel.turn_opened_at or duel.created_at):
                    self.handle(request)
