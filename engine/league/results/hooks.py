"""A game's own spectator page."""

from collections.abc import Mapping
from typing import ClassVar

from engine.league.model.hooks import LeagueHooks
from engine.text.messages import Line


class PageHooks(LeagueHooks):
    showcase_title: ClassVar[str] = ""
    """The title of the game's own spectator page, if it has one."""
    demo_opening: ClassVar[tuple[tuple[str, str], ...]] = ()
    """Who sends which command before the demo's sample duels, so that the game's own page has something to show."""

    def showcase(self) -> Mapping[str, list[Line]]:
        """The cards of the game's own spectator page, by heading. Anyone may read them, and one can be empty."""
        return {}
