"""How a game joins in with its league: what its fighters keep, what its duels put at stake, its commands and so on.

Each side of the league declares a subclass of `LeagueHooks`, in a `hooks` module of its own. A game subclasses those
that it needs, and lists them as `HOOKS` in its `league` package. Games from files share those of `engine.file_hooks`.
A hook reads and changes records inside the transaction that calls it, and the lines that it returns join that step's
message.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import Self

from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel


class LeagueHooks:
    def __init__(self, league: LeagueContext, subject: str | Duel = "") -> None:
        self.league = league
        self.subject = subject

    @classmethod
    def of(cls, league: LeagueContext, subject: str | Duel) -> Self:
        """The hooks of this sort, or else the defaults, for a game as it is today or as a duel has pinned it."""
        game = subject if isinstance(subject, str) else subject.game
        package = "engine.file_hooks" if game in league.settings.own_games else f"engine.games.{game}.league"
        listed = import_module(package).HOOKS if find_spec(package) else ()
        own: type[Self] = next((hooks for hooks in listed if issubclass(hooks, cls)), cls)
        return own(league, subject)
