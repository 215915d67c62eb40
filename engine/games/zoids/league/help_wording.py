"""The page of help for each of the game's own commands."""

from engine.commands.core.help_pages import HelpPage

HELP_PAGES = {
    "zoids hangar": HelpPage("@player", "With no mention it shows your own."),
    "zoids shop": HelpPage("", "`zoids buy` fits a piece to your Zoid."),
    "zoids buy": HelpPage(
        "anti-air missiles",
        "Gear is fitted for good. If your purse holds an item of that name, it is used in place of gold.",
    ),
    "zoids register": HelpPage("", "A ready-made Zoid comes registered."),
    "zoids ranks": HelpPage("team", "Pilots are ranked by wins or by losses, and teams by wins."),
    "zoids team": HelpPage("Blitz Team", "It lists the pilots, the mechanics and the record."),
    "zoids found": HelpPage("Blitz Team", "A team has up to 10 pilots, whom you add with `zoids invite`."),
    "zoids invite": HelpPage("@player", "For the captain. The pilot answers with `zoids join`."),
    "zoids join": HelpPage("Blitz Team", "A pilot has one team, so leave any other first."),
    "zoids leave": HelpPage("", "When a captain leaves, the longest-serving pilot becomes captain."),
    "zoids drop": HelpPage("@player", "For the captain. It also takes back an invitation."),
    "zoids open": HelpPage(
        "d7k2 prize=5000",
        "It works before or after the challenge is accepted. A judge who is no mod cannot open their own battle.",
    ),
    "mod disband": HelpPage("Blitz Team", "To take out just one pilot, the captain sends `zoids drop`."),
}
