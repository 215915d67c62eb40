"""Reversals that come after healing, later results or another version of the file."""

import pytest

from tests.engine.commands.mod.steps import reverse, won
from tests.engine.file_hooks.test_fighters import stat
from tests.support.game_files import SCARS, TAPS
from tests.support.stakes import gold

HARDY = SCARS.replace("me.wounds < 3", "me.wounds < 9").replace("[6, 2]", "[20, 2]")


def purses(club):
    return gold(club, "alice", "scars"), gold(club, "bob", "scars")


@pytest.mark.parametrize("replaced_after", ["challenge", "accept"])
@pytest.mark.parametrize("text", [SCARS.replace("purse = 100", "purse = 500"), TAPS], ids=["raised", "taken away"])
def test_another_opening_purse_makes_and_loses_no_gold(club, text, replaced_after):
    duel = club.say("alice", "challenge @bob scars wager").duel
    if replaced_after == "challenge":
        club.install("scars", text)
    club.say("bob", "accept")
    club.install("scars", text)
    assert "60 gold goes to alice" in club.say("bob", "yield")
    club.install("scars", SCARS)
    alice, bob = purses(club)
    assert bob >= 40
    reverse(club, duel, "void")
    assert purses(club) == (alice - 60, bob + 60)


def test_a_reversal_gives_no_value_back_that_a_mod_has_healed(club):
    club.install("scars", SCARS.replace("start = 0, heals", "start = 10, heals").replace("scars += 1", "scars -= 4"))
    duel = won(club, "alice", "bob", "scars")
    club.say("maude", "mod heal @bob")
    reverse(club, duel, "void")
    assert stat(club, "scars", "bob") == 10


@pytest.mark.parametrize("order", [(0, 1, 2), (1, 0, 2), (1, 2, 0), (2, 0, 1)])
@pytest.mark.parametrize("healer", ["time", "mod"])
def test_a_reversal_takes_back_its_own_wounds_unless_they_have_healed(club, healer, order):
    club.install("scars", HARDY)
    duels = [won(club, "alice", "bob", "scars")]
    if healer == "time":
        club.wait("5d")
    else:
        club.say("maude", "mod heal @bob")
    duels += [won(club, winner, "bob", "scars") for winner in ("carol", "dave")]
    wounds = [0, 3, 3]
    for number in order:
        reverse(club, duels[number], "void")
        wounds[number] = 0
        assert stat(club, "wounds", "bob") == sum(wounds)


def test_a_reversal_takes_back_only_the_part_of_a_wound_that_is_left(club):
    first = won(club, "alice", "bob", "scars")
    club.wait("2d")
    won(club, "carol", "bob", "scars")
    reverse(club, first, "void")
    assert stat(club, "wounds", "bob") == 3
