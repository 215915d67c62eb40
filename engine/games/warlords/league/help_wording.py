"""The page of help for each of the game's own commands."""

from engine.commands.core.help_pages import HelpPage

HELP_PAGES = {
    "warlords fate": HelpPage(
        "capture", "After a feud or a battle duel, the winner has a limited time to choose. An execution is for good."
    ),
    "warlords take": HelpPage("all", "Name the items that you want, or write all or nothing."),
    "warlords join": HelpPage("", "To stay with your own side, send `warlords refuse`."),
    "warlords refuse": HelpPage("", "The winner then releases or captures your officer."),
    "warlords free": HelpPage("@player", "Until then, none of that player's officers can duel."),
    "warlords wield": HelpPage(
        "Crescent Halberd",
        "A weapon has its bonus in its name, as in Crescent Halberd +8, and a horse's name ends in “horse”. An officer "
        "uses one of each, for as long as it is in your purse.",
    ),
    "warlords battles": HelpPage("Red Cliffs", "With no name, it shows them all."),
    "mod battle open": HelpPage(
        "Red Cliffs side=Wei side=Wu", "A battle has 2 to 8 sides. `mod battle enlist` puts units on them."
    ),
    "mod battle enlist": HelpPage(
        "@player Wei troops=5000", "The unit goes to the player's officer in use, unless as= names another."
    ),
    "mod battle withdraw": HelpPage("@player", "`mod battle enlist` brings it back."),
    "mod battle close": HelpPage("Red Cliffs winner=Wei", "With winner=none, no side wins."),
    "mod battle engage": HelpPage(
        "@player @another", "On a low roll, the two leaders meet in a short duel that cannot be declined."
    ),
    "mod forgive": HelpPage("@player", "`sheet` shows an officer's tally."),
}
