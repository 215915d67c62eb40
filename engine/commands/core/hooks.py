"""A game's own chat commands, and the roles that they serve."""

from collections.abc import Mapping
from typing import ClassVar

from engine.commands.core.context import Command
from engine.commands.core.help_pages import HelpPage
from engine.league.model.hooks import LeagueHooks


class CommandHooks(LeagueHooks):
    roles: ClassVar[tuple[str, ...]] = ()
    """What mods can appoint players to."""
    commands: ClassVar[Mapping[str, Command]] = {}
    """The verbs of `<game> <verb>`."""
    mod_commands: ClassVar[Mapping[str, Command]] = {}
    """The game's verbs of `mod <verb>`. They must differ from every other game's."""
    help_pages: ClassVar[Mapping[str, HelpPage]] = {}
    """By each of those commands' full name. Without one, `help` gives its usage and summary."""
