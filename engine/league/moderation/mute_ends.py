"""Ending a mute on a platform that never would."""

from typing import ClassVar

from engine.league.model.context import LeagueContext
from engine.ports.world import World
from engine.storage.outbox_items import PlatformMuteEnd, mute_queue
from engine.storage.records import Record, short_hash
from engine.storage.transaction import transact


class MuteEnd(Record):
    """It is stored before the platform is asked to mute, so that no crash can leave a mute without an end."""

    stored_as: ClassVar = "mute-end"
    address: ClassVar = ("mute-end#{league}", "{id}")

    league: str
    id: str
    call: PlatformMuteEnd

    def due(self) -> int:
        return self.call.until


def plan_end(world: World, league: str, call: PlatformMuteEnd) -> None:
    its_id = short_hash(call.person.account, call.place.community, str(call.until), length=16)
    transact(world, lambda transaction: transaction.records.get_or_add(MuteEnd(league=league, id=its_id, call=call)))


def wake_mute_end(league: LeagueContext, end: MuteEnd) -> None:
    league.transaction.enqueue(league.id, mute_queue(end.call.player), end.call)
    league.records.remove(end.key)
