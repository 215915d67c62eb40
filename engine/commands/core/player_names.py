"""Naming a player who cannot be mentioned: `telegram:bobby`, `slack:U024BE7LH` or `player:k3v7q2m4xa`.

A spelling is matched against the league's own records, and never looked up on a platform.
"""

import re
from itertools import zip_longest

from engine.commands.core.command_line import Arguments
from engine.league.members.membership import find_player, player_today
from engine.league.model.context import LeagueContext
from engine.league.model.players import Handle, Player, handle_key, player_key
from engine.text.people import Person

BY_ID = "player"
MOST_SPELLINGS = 5
"""In one command, since each costs reads."""

_SPELLING = re.compile(r"@?(?P<prefix>[A-Za-z]+):@?(?P<name>[^\s]{0,200}?)[,;!?)]*")
_TYPABLE = re.compile(r"\w+(?:[.-]\w+)*")


def read_spellings(league: LeagueContext, args: Arguments) -> None:
    """Turn each spelling of a player into a mention, so that it works wherever one does.

    `telegram: bobby` is two tokens, and so is `telegram:@bobby` where a platform sees a mention of its own bobby.
    """
    people = dict(zip((token for token in args.tokens if token.kind == "mention"), args.people, strict=True))
    pairs = zip_longest(args.tokens, args.tokens[1:])
    spelt = [
        (token, following) for token, following in pairs if token.kind == "word" and is_spelling(league, token.text)
    ]
    for token, following in spelt[:MOST_SPELLINGS]:
        tokens, spelling = [token], token.text
        if following and spelling.endswith(":"):
            person = people.get(following)
            tokens.append(following)
            spelling += (person.handle or person.name) if person else following.text
        args.merge(tokens, (is_spelling(league, spelling) and _spelled(league, spelling)) or spelling)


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
