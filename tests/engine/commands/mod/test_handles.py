"""A handle that has changed hands, while neither its old nor its new holder has sent a command."""

import pytest
from msgspec.structs import replace

from adapters.chat.room import ROOM
from engine.text.people import Person
from tests.engine.league.privacy.test_privacy import JANE, Neighbourhood

NEWCOMER = Person(ROOM, "acct2", "Newcomer", JANE.handle)


@pytest.fixture
def club():
    club = Neighbourhood()
    club.say("jane", "help")
    club.jane = Person(ROOM, handle=JANE.handle)
    return club


def test_it_means_whoever_the_platform_says_has_it(club):
    club.sandbox.room.look_up = lambda _, person: NEWCOMER if person.handle == JANE.handle else person
    assert "banned Newcomer" in club.say("maude", "mod ban @jane")
    assert "Newcomer can no longer" in club.say("bob", "block @jane")


@pytest.mark.parametrize("command", ["mod ban @jane", "mod erase @jane confirm=yes", "block @jane"])
def test_it_means_nobody_if_the_platform_says_only_that_its_holder_has_another(club, command):
    club.sandbox.room.look_up = lambda _, person: replace(JANE, handle="other") if person.id == JANE.id else person
    club.refused("maude", command)


def test_it_means_its_last_holder_if_the_platform_cannot_say(club):
    club.sandbox.room.look_up = lambda _, person: person
    assert "banned Jane Döe" in club.say("maude", "mod ban @jane")
