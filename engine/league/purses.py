"""A player's gold and items in one game."""

from typing import ClassVar

from engine.league.customs import customs_of
from engine.league.scene import Scene
from engine.records import Record


class Purse(Record):
    stored_as: ClassVar = "purse"
    address: ClassVar = ("player#{league}#{player}", "purse#{game}")

    league: str
    player: str
    game: str
    gold: int
    items: list[str] = []


def purse_of(scene: Scene, player: str, game: str) -> Purse:
    """It belongs to the player and is opened once, so a new fighter brings no new gold."""
    opening = customs_of(scene, game).opening_gold()
    return scene.books.get_or_add(Purse(league=scene.id, player=player, game=game, gold=opening or 0))
