"""Naming a player who cannot be mentioned: `telegram:bobby`, `slack:U024BE7LH` or `player:k3v7q2m4xa`.

A spelling is matched against the league's own records, and never looked up on a platform.
"""

import re

from engine.commands.core.grammar import Arguments
from engine.league.members.membership import find_player, player_today
from engine.league.model.context import LeagueContext
from engine.league.model.players import Handle, Player, handle_key, player_key
from engine.text.people import Person

BY_ID = "player"

_SPELLING = re.compile(r"@?(?P<prefix>[A-Za-z]+):@?(?P<name>[^\s]{0,200}?)[,;!?)]*")
_TYPABLE = re.compile(r"\w+(?:[.-]\w+)*")


def read_spellings(league: LeagueContext, args: Arguments) -> None:
    """Turn each spelling of a player into a mention, so that it works wherever one does."""
    _close_gaps(league, args)
    for word in [word for word in args.words if is_spelling(league, word)][:5]:
        if person := _spelled(league, word):
            args.words.remove(word)
            args.people.append(person)


def is_spelling(league: LeagueContext, word: str) -> bool:
    spelling = _SPELLING.fullmatch(word)
    return bool(spelling and spelling["prefix"].lower() in (BY_ID, *league.transaction.world.chats))


def spelling_of(league: LeagueContext, player: Player) -> str:
    """By a handle that is still theirs and can be typed, or else by their id."""
    for person in player.people:
        handle = (
            league.records.peek(Handle, handle_key(league.id, person)) if _TYPABLE.fullmatch(person.handle) else None
        )
        if handle and handle.player == player.id:
            return f"{person.platform}:{handle.handle}"
    return f"{BY_ID}:{player.id}"


def _close_gaps(league: LeagueContext, args: Arguments) -> None:
    """`telegram: bobby` is two words, and in `telegram:@bobby` a platform can see a mention of its own bobby."""
    for index, word in enumerate(args.words):
        if word.endswith(":") and is_spelling(league, word):
            if args.people:
                person = args.people.pop()
                args.words[index] += person.handle or person.name
            else:
                args.words[index : index + 2] = ["".join(args.words[index : index + 2])]


def _spelled(league: LeagueContext, word: str) -> Person | None:
    spelling = _SPELLING.fullmatch(word)
    assert spelling
    prefix, name = spelling["prefix"].lower(), spelling["name"]
    if prefix == BY_ID:
        player = league.records.peek(Player, player_key(league.id, name.rstrip(".").lower()))
        player = player and player_today(league, player.id)
        return player.people[0] if player and player.people else None
    for typed in filter(None, dict.fromkeys([name, name.rstrip(".")])):
        for person in (Person(prefix, typed), Person(prefix, handle=typed)):  # a handle must not pass for an id
            if player := find_player(league, person):
                return next((own for own in player.people if own.platform == prefix), None)
    return None
