"""Any command's page of help, in a league's own terms."""

from engine.commands.core.context import Command
from engine.commands.core.help_pages import full_page
from engine.commands.core.hooks import CommandHooks
from engine.commands.help_wording import HELP_PAGES
from engine.league.model.context import LeagueContext
from engine.text.messages import Line


def page_of_help(league: LeagueContext, name: str, command: Command) -> list[Line]:
    """`name` is in full, such as `mod mute`."""
    games = (CommandHooks.of(league, game).help_pages for game in league.settings.known_games)
    page = HELP_PAGES.get(name) or next((pages[name] for pages in games if name in pages), None)
    game = league.game(league.settings.default_game)
    return full_page(name, command, page, game=game.name, fighter=game.example, move=game.verbs[0])
