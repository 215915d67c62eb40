"""A few steps that the mod commands' tests share."""

from msgspec.structs import replace

from adapters.chat.room import ROOM, Shown
from engine.text.people import Person, Place
from tests.support.club import Heard


def won(club, winner, loser, challenge=""):
    """A duel that the loser yields. Returns its id."""
    duel = club.start(winner, loser, challenge)
    club.say(loser, f"yield {duel}")
    return duel


def mute_duel(club, winner, loser):
    """A mute duel between two dragons of their players' own making, which the loser yields."""
    for name in (winner, loser):
        club.say(name, f"create dragons {name.title()}wing tribe=seawing")
    duel = club.say(winner, f"challenge @{loser} dragons mute").duel
    club.say(loser, f"yield {duel}")
    return duel


def reverse(club, duel, verdict, mod="maude"):
    preview = club.say(mod, f'mod reverse {duel} {verdict} "a mistake"')
    heard = club.press(mod, preview, "Yes, reverse it")
    assert not heard.refused, heard
    return heard


def tallies(club, game="dragons"):
    """Each player's wins, losses and draws, as `standings` shows them."""
    rows = (row.split() for row in club.say("maude", f"standings {game}").text.splitlines())
    return {row[1]: tuple(map(int, row[3].split("-")[:3])) for row in rows if row[0].isdecimal()}


def altered(club, name, text, **changes):
    """Send a command whose request differs from the room's own."""
    sandbox = club.sandbox
    place = Place(ROOM, ROOM, "hall")
    request = sandbox.room.request(name, f"/duel {text}", sandbox.world.entropy(12), place, pressed=False)
    outcome = sandbox.referee.handle(replace(request, **changes))
    answers = [Shown(name, outcome.answer, outcome.refused)] if outcome.answer else []
    return Heard([*answers, *sandbox.say(name, "not a command")])


def anonymously(club, text, *, is_admin=True):
    return altered(club, "group", text, sender=Person(ROOM, "group", "Group"), anonymous=True, is_admin=is_admin)
