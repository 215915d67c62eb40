"""How a game joins in with its league: what its fighters keep, what its duels put at stake, its commands and so on.

Each side of the league declares a subclass of `LeagueHooks`, in a `hooks` module of its own. A game subclasses those
that it needs, and lists them as `HOOKS` in its `league` package. A hook reads and changes records inside the
transaction that calls it, and the lines that it returns join that step's message.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import Self

from engine.league.model.context import LeagueContext


class LeagueHooks:
    def __init__(self, league: LeagueContext) -> None:
        self.league = league

    @classmethod
    def of(cls, league: LeagueContext, game: str) -> Self:
        """The game's own hooks of this sort, or else the defaults."""
        package = f"engine.games.{game}.league"
        listed = import_module(package).HOOKS if find_spec(package) else ()
        own: type[Self] = next((hooks for hooks in listed if issubclass(hooks, cls)), cls)
        return own(league)
