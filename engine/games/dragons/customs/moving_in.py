"""A dragon from a spreadsheet: its tribe, and whether it leads."""

from engine.games.dragons.customs.thrones import hand_over, leader_on, throne_of, tribe_of
from engine.games.game import Typed
from engine.league.members.players import Fighter
from engine.league.scene import Scene
from engine.messages import Line, line
from engine.moving_in.columns import Column, Columns
from engine.refusals import Illegal

COLUMNS: Columns = {
    "name": Column("text", ("dragon", "dragon name")),
    "tribe": Column("choice", ("clan", "kingdom")),
    "leader": Column("flag", ("is leader", "tribe leader", "queen", "king", "ruler", "throne"), is_past=True),
}


def take_over(scene: Scene, dragon: Fighter, past: Typed) -> list[Line]:
    if "yes" not in past.get("leader", ()):
        return []
    throne = throne_of(scene, tribe_of(dragon))
    if leader := leader_on(scene, throne):
        raise Illegal(
            "{dragon} is marked as a leader, and {leader} has {throne}. "
            "Unmark one in the sheet, or empty the throne with `mod dethrone {tribe}`.",
            dragon=dragon.shown,
            leader=leader.shown,
            throne=throne.title,
            tribe=throne.tribe,
        )
    hand_over(scene, throne, dragon)
    return [line("{dragon} holds {throne}.", dragon=dragon.shown, throne=throne.title)]
