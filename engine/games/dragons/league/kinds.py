"""The kinds of duel between dragons."""

from typing import cast

from engine.games.dragons.game import Dragons
from engine.games.dragons.rules import DragonsRules
from engine.league.duels.hooks import Kind
from engine.league.model.context import LeagueContext
from engine.league.model.duels import FRIENDLY, Duel

THRONE, REWARD, MUTE, DEATH = "throne", "reward", "mute", "death"

KINDS = {
    FRIENDLY: Kind("Nothing is at stake."),
    REWARD: Kind('For what you both agree on, given as terms="...".'),
    MUTE: Kind("The loser is muted. It cannot be declined.", forced=True),
    DEATH: Kind("The loser is muted, and their dragon dies.", is_deadly=True),
    THRONE: Kind("For your tribe's throne, and the loser is muted. It cannot be declined.", forced=True, queues=True),
}


def rules_for(league: LeagueContext, duel: Duel | None = None) -> DragonsRules:
    return cast("DragonsRules", league.rules_of(duel) if duel and duel.has_started else league.rules(Dragons.name))
