"""The `/duel` command as it is registered with Discord, and how a command is spelled with it."""

import re
from typing import Any

from msgspec import Struct

NAME = "duel"
CATCH_ALL = "do"

_SUBCOMMAND, _TEXT, _YES_OR_NO, _USER, _ATTACHMENT = 1, 3, 5, 6, 11
_SERVERS, _BOT_DMS = 0, 1


class Option(Struct, frozen=True):
    name: str
    description: str
    required: bool = False
    type: int = _TEXT
    autocomplete: bool = False

    @property
    def is_user(self) -> bool:
        return self.type == _USER


class Subcommand(Struct, frozen=True):
    """Its name and then its options, in this order, make the command that the engine reads."""

    description: str
    options: tuple[Option, ...]


ROLEPLAY = Option("roleplay", "What your fighter says or does")
FILE = Option("file", "A file for the command to read", type=_ATTACHMENT)
FORM = Option("form", "Open a form to paste a file's text into", type=_YES_OR_NO)
_DUEL = Option("duel", "The duel's id, if you have several")
_PLAYER = Option("player", "Whose, if not your own", type=_USER)
_MORE = Option("more", "The rest of the command")

SUBCOMMANDS = {
    "help": Subcommand("Learn how to play", (Option("topic", "A game or a command"),)),
    "rules": Subcommand("Read a game's rules", (Option("game", "A game, a topic, or both"),)),
    "standings": Subcommand("See who leads", (Option("more", "The game, a page number, or season=N"),)),
    "stats": Subcommand("See a player's record", (_PLAYER, _MORE)),
    "sheet": Subcommand("See a player's fighter", (_PLAYER, _MORE)),
    "duels": Subcommand("List the duels", (_MORE,)),
    "status": Subcommand("See how your duel stands", (_DUEL,)),
    "log": Subcommand("Read a duel, move by move", (Option("duel", "The duel's id, if not your latest"),)),
    "create": Subcommand("Make a fighter", (Option("fighter", "The game, a name, then any key=value", required=True),)),
    "fighters": Subcommand("List your fighters", (_MORE,)),
    "use": Subcommand("Choose who fights for you", (Option("fighter", "The fighter's name", required=True),)),
    "challenge": Subcommand(
        "Challenge a player to a duel",
        (
            Option("opponent", "Who you challenge", required=True, type=_USER),
            Option("more", "The game, the kind of duel, and options such as clock=12h"),
            ROLEPLAY,
        ),
    ),
    "accept": Subcommand("Accept a challenge", (_DUEL, Option("more", "as=<fighter>, to choose who fights"), ROLEPLAY)),
    "decline": Subcommand("Turn down a challenge", (_DUEL,)),
    "cancel": Subcommand("Take back your challenge", (_DUEL,)),
    "solo": Subcommand("Practise against the referee", (Option("more", "The game, as=<fighter>, vs=<fighter>"),)),
    "move": Subcommand("Make your move", (Option("move", "Your move", required=True, autocomplete=True), ROLEPLAY)),
    "say": Subcommand("Add to your duel's story", (Option("text", "What your fighter says or does", required=True),)),
    "yield": Subcommand("Give up your duel", (_DUEL, ROLEPLAY)),
    "odds": Subcommand("See what each move is likely to do", (_MORE,)),
    "block": Subcommand("Stop a player's challenges", (Option("player", "Who", required=True, type=_USER), _MORE)),
    "report": Subcommand("Tell the mods about a problem", (Option("what", "What happened", required=True),)),
    "tournament": Subcommand("Enter, follow or run a tournament", (Option("command", "What to do", required=True),)),
    "mod": Subcommand(
        "Run the league", (Option("command", "What to do, or help for a list", required=True), FILE, FORM)
    ),
    CATCH_ALL: Subcommand("Send any command or move", (Option("text", "The command", required=True), ROLEPLAY)),
}
"""Discord allows 25. One that a server registered earlier, such as `ready`, is still read by its name."""


def registration() -> list[dict[str, Any]]:
    """The body of `PUT /applications/{id}/commands`, which replaces every command of the application."""
    subcommands = [
        {
            "type": _SUBCOMMAND,
            "name": name,
            "description": subcommand.description,
            "options": [_registered(option) for option in subcommand.options],
        }
        for name, subcommand in SUBCOMMANDS.items()
    ]
    return [
        {
            "type": 1,
            "name": NAME,
            "description": "Fight a refereed duel",
            "contexts": [_SERVERS, _BOT_DMS],
            "integration_types": [0],
            "options": subcommands,
        }
    ]


def spelling(command: str) -> str:
    """What a player types. Discord opens a required option by itself, and an optional one must be named."""
    name, _, rest = (command or "help").partition(" ")
    if name not in SUBCOMMANDS:
        return f"/{NAME} {CATCH_ALL} {command}"
    words = [f"/{NAME}", name]
    for option in SUBCOMMANDS[name].options:
        if option is ROLEPLAY:
            continue
        if not (option.is_user or option is _DUEL):
            value, rest = rest, ""
        elif re.match(r"[\[<]?@" if option.is_user else r"[^\s=]+(?!\S)", rest):
            value, _, rest = rest.partition(" ")
        elif option.required and rest:
            return f"/{NAME} {CATCH_ALL} {command}"
        else:
            continue
        if value:
            words.append(value if option.required else f"{option.name}:{value}")
    return f"/{NAME} {CATCH_ALL} {command}" if rest else " ".join(words)


def _registered(option: Option) -> dict[str, Any]:
    return {
        "type": option.type,
        "name": option.name,
        "description": option.description,
        "required": option.required,
        **({"autocomplete": True} if option.autocomplete else {}),
    }
