"""A ban or a mute that outlives an erasure, and comes back with the account."""

from typing import ClassVar

from engine.league.model.context import LeagueContext
from engine.league.model.players import Player
from engine.storage.records import Record, short_hash
from engine.text.people import Place


class Penalty(Record):
    stored_as: ClassVar = "penalty"
    address: ClassVar = ("penalty#{league}#{digest}", "penalty")

    league: str
    digest: str
    """Of the account, which is not kept."""
    banned: bool = False
    muted_until: int = 0
    silenced_until: int = 0
    silenced_in: Place | None = None

    def expires(self) -> int | None:
        return None if self.banned else max(self.muted_until, self.silenced_until)


_CARRIED = ("banned", "muted_until", "silenced_until", "silenced_in")


def hold_over(league: LeagueContext, player: Player) -> None:
    if player.banned or max(player.muted_until, player.silenced_until) > league.now:
        for person in player.people:
            _copy(player, league.records.get_or_add(_blank(league, person.account)))


def bring_back(league: LeagueContext, player: Player, account: str) -> None:
    if penalty := league.records.peek(Penalty, _blank(league, account).key):
        _copy(penalty, player)
        league.records.remove(penalty.key)


def _blank(league: LeagueContext, account: str) -> Penalty:
    return Penalty(league=league.id, digest=short_hash("penalty", league.id, account, length=26))


def _copy(source: Player | Penalty, target: Player | Penalty) -> None:
    for field in _CARRIED:
        setattr(target, field, getattr(source, field))
