"""The thrones, as spectators see them."""

from engine.games.dragons.league.commands import prospects
from engine.games.dragons.league.thrones import Throne, all_thrones, leader_on
from engine.games.dragons.wording import tribe_name
from engine.league.model.context import Scene
from engine.text.messages import Line, line


def throne_room(scene: Scene) -> dict[str, list[Line]]:
    return {tribe_name(throne.tribe): _holder(scene, throne) for throne in all_thrones(scene)}


def _holder(scene: Scene, throne: Throne) -> list[Line]:
    leader = leader_on(scene, throne)
    if leader is None:
        return []
    played_by = line("played by {player}", player=scene.player(leader.owner).shown)
    return [Line((leader.shown,)), played_by, prospects(scene, throne)]
