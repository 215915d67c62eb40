"""Playing for Dragons' stakes by chat."""

from tests.support.club import Club
from tests.support.duels import live

DRAGONS = {"alice": "Ember", "bob": "Tide", "carol": "Reef", "dave": "Kelp"}


def seawings(leader=None, **how):
    """A club in which each of four players has made a SeaWing."""
    club = Club(**how)
    for player, dragon in DRAGONS.items():
        club.say(player, f"create dragons {dragon} tribe=seawing")
    if leader:
        club.say("maude", f"mod crown @{leader}")
    return club


def force(club, challenger, target, kind):
    return club.say(challenger, f"challenge @{target} dragons {kind}").duel


def lose(club, loser, duel):
    return club.say(loser, f"yield {duel}")


def rest(club, duel, moves=25):
    """Nobody is hurt, so the next checkpoint finds a draw."""
    return [club.say(club.awaited(duel)[0], f"rest {duel}") for _ in range(moves)][-1]


def opening_health(club, duel):
    return [dragon.health for dragon in live(club.duel(duel)).state.dragons]


def thrones(club):
    return club.say("maude", "dragons thrones")
