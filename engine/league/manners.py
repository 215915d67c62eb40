"""Whether a challenge is welcome."""

from engine.league.duels import Duel
from engine.league.scene import Scene
from engine.refusals import Illegal


def check_welcome(scene: Scene, duel: Duel) -> None:
    for player in map(scene.player, duel.players):
        if player.banned:
            raise Illegal("{player} is banned from duelling in this league.", player=player.shown)
