"""The page of help for each of the game's own commands."""

from engine.commands.core.help_pages import HelpPage

HELP_PAGES = {
    "angels cry": HelpPage('"Outshine them!"', "Your Angel enters each duel with it. It has up to 120 characters."),
    "angels private": HelpPage("Stella", "Opponents then get no odds against that Angel. `angels public` undoes it."),
    "angels public": HelpPage("Stella", "It undoes `angels private`."),
    "angels style": HelpPage(
        "@player 5", "The points go to the attack that waits for its answer, or else to that player's next one."
    ),
    "angels overrule": HelpPage(
        'd7k2 @player "Nova left the Layer."', "The ruling is announced, and there is no appeal."
    ),
}
