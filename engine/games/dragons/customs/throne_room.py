"""The thrones, as spectators see them."""

from engine.games.dragons.customs.commands import prospects
from engine.games.dragons.customs.thrones import Throne, leader_on, throne_of
from engine.games.dragons.fighters import TRIBES
from engine.games.dragons.wording import tribe_name
from engine.league.scene import Scene
from engine.messages import Line, line


def throne_room(scene: Scene) -> dict[str, list[Line]]:
    scene.books.load(Throne.key_of(league=scene.id, tribe=tribe) for tribe in TRIBES)
    return {tribe_name(tribe): _holder(scene, throne_of(scene, tribe)) for tribe in TRIBES}


def _holder(scene: Scene, throne: Throne) -> list[Line]:
    leader = leader_on(scene, throne)
    if leader is None:
        return []
    played_by = line("played by {player}", player=scene.player(leader.owner).shown)
    return [Line((leader.shown,)), played_by, prospects(scene, throne)]
