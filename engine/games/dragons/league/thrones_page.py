"""The thrones, as spectators see them."""

from engine.games.dragons.league.commands import prospects
from engine.games.dragons.league.thrones import Throne, all_thrones, leader_on
from engine.games.dragons.wording import tribe_name
from engine.league.model.context import LeagueContext
from engine.league.results.hooks import PageHooks
from engine.text.messages import Line, line


class DragonsPage(PageHooks):
    showcase_title = "Thrones"
    demo_opening = (
        ("alice", "create dragons Sirocco tribe=sandwing"),
        ("bob", "create dragons Hailstone tribe=icewing"),
        ("carol", "create dragons Riptide tribe=seawing"),
        ("dave", "create dragons Cinder tribe=skywing"),
        ("maude", "mod crown @carol"),
        ("maude", "mod crown @dave"),
    )

    def showcase(self) -> dict[str, list[Line]]:
        return {tribe_name(throne.tribe): _holder(self.league, throne) for throne in all_thrones(self.league)}


def _holder(league: LeagueContext, throne: Throne) -> list[Line]:
    leader = leader_on(league, throne)
    if leader is None:
        return []
    played_by = line("played by {player}", player=league.player(leader.owner).shown)
    return [Line((leader.shown,)), played_by, prospects(league, throne)]
