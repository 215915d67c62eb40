"""Which module holds each command. A module is imported only when one of its commands is used."""

from importlib import import_module

from engine.commands.core.context import Command

TOPICS: dict[str, dict[str, tuple[str, ...]]] = {
    "challenges": {
        "challenge": ("challenge", "rematch"),
        "challenge_answers": ("accept", "decline", "cancel", "ready"),
        "away": ("away", "back"),
        "solo": ("solo",),
    },
    "moves": {
        "move": ("move", "yield"),
        "draft": ("hand", "draft"),
        "auto": ("auto",),
        "odds": ("odds",),
    },
    "fighters": {
        "fighters": ("create", "fighters", "use", "sheet", "retire"),
        "claim": ("claim",),
    },
    "tournaments": {
        "tournament": ("tournament",),
    },
    "safety": {
        "safety": ("block", "unblock", "report"),
    },
    "league": {
        "status": ("status", "duels"),
        "log": ("log",),
        "standings": ("standings",),
        "stats": ("stats",),
        "players": ("players",),
        "link": ("link",),
        "help": ("help", "rules"),
        "mod": ("mod",),
    },
}
"""By the topic of `help` under which they are listed."""

_MODULES = {name: module for modules in TOPICS.values() for module, names in modules.items() for name in names}
NAMES = tuple(_MODULES)

_OTHER_WORDS = {
    "accept": ("yes", "ok", "agree"),
    "decline": ("no", "reject", "deny"),
    "yield": ("forfeit", "resign", "surrender", "concede", "quit", "give"),
    "status": ("moves", "turn"),
    "standings": ("leaderboard", "rankings", "ladder", "top"),
    "solo": ("practice", "practise", "train"),
    "help": ("commands",),
}
SYNONYMS = {word: name for name, words in _OTHER_WORDS.items() for word in words}
"""What people try first. Each earns a suggestion, like a slip, and is never acted on."""


def command(name: str) -> Command:
    found: Command = import_module(f"engine.commands.{_MODULES[name]}").COMMANDS[name]
    return found


def topic(name: str) -> dict[str, Command]:
    return {listed: command(listed) for names in TOPICS[name].values() for listed in names}
