"""A ban or a mute that outlives an erasure, and comes back with the account."""

from typing import ClassVar

from engine.league.model.context import Scene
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


def hold_over(scene: Scene, player: Player) -> None:
    if player.banned or max(player.muted_until, player.silenced_until) > scene.now:
        for person in player.people:
            _copy(player, scene.books.get_or_add(_blank(scene, person.account)))


def bring_back(scene: Scene, player: Player, account: str) -> None:
    if penalty := scene.books.peek(Penalty, _blank(scene, account).key):
        _copy(penalty, player)
        scene.books.remove(penalty.key)


def _blank(scene: Scene, account: str) -> Penalty:
    return Penalty(league=scene.id, digest=short_hash("penalty", scene.id, account, length=26))


def _copy(source: Player | Penalty, target: Player | Penalty) -> None:
    for field in _CARRIED:
        setattr(target, field, getattr(source, field))
