"""The thrones, as spectators see them."""

from engine.games.dragons.league.commands import prospects
from engine.games.dragons.league.thrones import Throne, all_thrones, leader_on
from engine.games.dragons.wording import tribe_name
from engine.league.model.context import LeagueContext
from engine.text.messages import Line, line


def throne_room(league: LeagueContext) -> dict[str, list[Line]]:
    return {tribe_name(throne.tribe): _holder(league, throne) for throne in all_thrones(league)}


def _holder(league: LeagueContext, throne: Throne) -> list[Line]:
    leader = leader_on(league, throne)
    if leader is None:
        return []
    played_by = line("played by {player}", player=league.player(leader.owner).shown)
    return [Line((leader.shown,)), played_by, prospects(league, throne)]
