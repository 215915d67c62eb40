"""The page of help for each of the game's own commands."""

from engine.commands.core.help_pages import HelpPage

HELP_PAGES = {
    "wolves heal": HelpPage(
        "@player hp=5", "With no hp=, it restores all of it. A mod can stand in for a medicine wolf."
    ),
    "wolves trade": HelpPage("strength 2", "Points come from winning fights and from ceremonies."),
    "wolves tracker": HelpPage(
        "", "Points count whether or not they are spent. Dead and retired wolves keep their rows."
    ),
    "mod ceremony": HelpPage(
        "@player size=large", "The wolf gains the new rank's extra HP, and its extra points to trade."
    ),
    "mod injure": HelpPage(
        "@player scrape", "It costs HP until the wolf is healed. A major injury costs more than a scrape."
    ),
}
