"""Which module holds each command. A module is imported only when one of its commands is used."""

from collections.abc import Iterable
from difflib import SequenceMatcher
from importlib import import_module

from engine.commands.core.context import Command
from engine.text.words import nearest, squash

TOPICS: dict[str, dict[str, tuple[str, ...]]] = {
    "challenges": {
        "challenge": ("challenge", "rematch"),
        "challenge_answers": ("accept", "decline", "cancel", "ready"),
        "open_challenges": ("join", "leave", "start"),
        "away": ("away", "back"),
        "solo": ("solo",),
    },
    "moves": {
        "move": ("move", "yield"),
        "draft": ("hand", "draft"),
        "auto": ("auto",),
        "odds": ("odds",),
        "say": ("say",),
        "offer": ("offer",),
    },
    "fighters": {
        "fighters": ("create", "fighters", "use", "sheet", "retire"),
        "fighter_edits": ("rename", "describe"),
        "claim": ("claim",),
        "gifts": ("give",),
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
UNRESERVED = ("give", "offer")
"""Leagues could name a game or a move so before these were commands. They still can, and theirs comes first."""
RESERVED = tuple(name for name in NAMES if name not in UNRESERVED)

_OTHER_WORDS = {
    "accept": ("yes", "ok", "agree"),
    "decline": ("no", "reject", "deny"),
    "status": ("moves", "turn"),
    "standings": ("leaderboard", "rankings", "ladder", "top", "ratings", "seasons"),
    "say": ("roleplay",),
    "solo": ("practice", "practise", "train"),
    "help": ("commands",),
    "give": ("gift", "pay", "donate"),
    "offer": ("draw", "truce", "extend"),
    "away": ("holiday", "vacation"),
}
SYNONYMS = {word: name for name, words in _OTHER_WORDS.items() for word in words}
"""What people try first. Each earns a suggestion, like a slip, and is never acted on."""

BUTTON_LABELS = {"roll it out": "auto", "show my hand": "hand"}
"""Whatever a button says can be typed too."""
_FINAL = ("yield", "retire", "abdicate", "leave", "disqualify", "end", "void", "erase", "redact")


def suggestion(word: str, names: Iterable[str], final: Iterable[str] = ()) -> str | None:
    """The name that a word may be meant for. What cannot be undone is suggested only for a slip of a letter or so."""
    guess = nearest(word, names)
    is_far = guess in (*_FINAL, *final) and SequenceMatcher(None, squash(word), squash(str(guess))).ratio() < 0.75
    return None if is_far else guess


def command(name: str) -> Command:
    found: Command = import_module(f"engine.commands.{_MODULES[name]}").COMMANDS[name]
    return found


def topic(name: str) -> dict[str, Command]:
    return {listed: command(listed) for names in TOPICS[name].values() for listed in names}
