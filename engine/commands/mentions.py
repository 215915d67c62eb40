"""Whom a mention means, where acting on the wrong person would do harm."""

from engine.commands.call import Call
from engine.league.members.membership import find_player
from engine.league.members.players import Player
from engine.people import Person


def who_is(call: Call, mentioned: Person) -> Player | Person | None:
    """A player, or an account that is new to the league, or None. Handles change hands, so the platform is asked."""
    known = find_player(call.scene, mentioned)
    if known and mentioned.id:
        return known
    person = call.look_up(mentioned)
    if person and person.id:
        return find_player(call.scene, person) or person
    return None if known and _has_given_up(call, known, mentioned) else known


def _has_given_up(call: Call, player: Player, mentioned: Person) -> bool:
    """A platform that cannot say who has a handle may still say which handle an account has."""
    handle = mentioned.handle.lower()
    accounts = (one for one in player.people if (one.platform, one.handle.lower()) == (mentioned.platform, handle))
    today = (call.look_up(Person(account.platform, account.id)) for account in accounts)
    return any(person and person.name and person.handle.lower() != handle for person in today)
