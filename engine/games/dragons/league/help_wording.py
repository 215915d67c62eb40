"""The page of help for each of the game's own commands."""

from engine.commands.core.help_pages import HelpPage

HELP_PAGES = {
    "dragons thrones": HelpPage(
        "",
        "It also shows waiting challenges and empty thrones. Challenge your tribe's leader with `challenge @player "
        "dragons throne`.",
    ),
    "dragons abdicate": HelpPage(
        "seawing", "The throne must have no open challenge. A leader does this before retiring."
    ),
    "mod crown": HelpPage("@player seawing", "It fills a throne or replaces its leader, except during a duel for it."),
    "mod dethrone": HelpPage("seawing", "It does not work during a duel for that throne."),
}
