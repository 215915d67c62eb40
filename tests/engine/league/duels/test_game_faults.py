"""A fault in a game's file voids the duel wherever it comes up, and the mods hear which line it was."""

import pytest

from engine.bouts.verification import verify
from engine.rules.game import GameFault
from tests.support.club import Club

FRAGILE = """\
format = 1
title = "Fragile"
stats = { at_start = 1, at_move = 1, at_turn = 1 }
bars.hp = "4 / me.at_start"
moves.tap.do = "foe.hp -= 1 / foe.at_move"
on.turn_start = "if round > 1: x = 1 / me.at_turn"
end.knockout.lose = "me.hp <= 0"
"""


def club_with(flaw):
    """Only Alice's fighter meets the fault, so the file passes its check."""
    club = Club()
    club.install("fragile", FRAGILE)
    club.say("alice", f"create fragile Ash {flaw}=0")
    return club


def assert_void(club, duel, heard, line):
    assert club.duel(duel).ending.reason == "void"
    assert f"line {line}" in heard.public
    assert f"line {line}" in heard.to("maude")
    assert "Nobody has finished" in club.say("alice", "standings fragile")
    assert "No result" in club.say("alice", f"status {duel}")
    assert "in duel" not in club.say("alice", "fighters")


def test_a_fault_in_a_move_voids_the_duel_and_leaves_a_record_that_verifies():
    club = club_with("at_move")
    duel = club.start("alice", "bob", "fragile")
    club.say("alice", "tap")
    assert_void(club, duel, club.send("bob", "tap"), 5)
    assert verify(club.say("bob", f"log {duel}").files[0].text)


def test_a_fault_in_the_opening_voids_the_challenge():
    club = club_with("at_start")
    duel = club.say("alice", "challenge @bob fragile").duel
    assert_void(club, duel, club.send("bob", "accept"), 4)


def test_a_fault_while_rolling_out_voids_the_duel():
    club = club_with("at_turn")
    duel = club.start("alice", "bob", "fragile")
    club.say("alice", "auto")
    assert_void(club, duel, club.send("bob", "auto"), 6)


def test_a_fault_in_the_bots_reply_voids_the_practice():
    club = club_with("at_move")
    duel = club.say("alice", "solo fragile").duel
    assert_void(club, duel, club.send("alice", "tap"), 5)


def test_practice_that_cannot_open_is_refused_and_the_mods_hear_of_it_once_a_day():
    club = club_with("at_start")
    first = club.send("alice", "solo fragile")
    assert "line 4" in first.to("alice")
    assert "line 4" in first.to("maude")
    assert not club.refused("alice", "solo fragile").to("maude")
    club.wait("25h")
    assert "line 4" in club.send("alice", "solo fragile").to("maude")


@pytest.mark.parametrize(
    ("version", "line"), [(FRAGILE, 4), (FRAGILE.replace("1 }", '1, x = "1 / me.at_start" }'), 3)], ids=["bar", "sheet"]
)
def test_a_tournament_goes_on_past_duels_that_cannot_open(version, line):
    club = club_with("at_start")
    club.install("fragile", version)
    club.say("maude", "tournament create fragile knockout")
    for name in ("alice", "bob"):
        club.say(name, "tournament join")
    heard = club.say("maude", "tournament start")
    assert f"line {line}" in heard.to("maude")
    assert "forfeit" not in heard
    assert "wins the final" in heard


@pytest.mark.parametrize("asking", ["status", "help", None])
def test_a_fault_in_showing_a_duel_voids_it_rather_than_letting_its_clock_run(monkeypatch, asking):
    def failing(game, state, seat):
        raise GameFault(7, "It failed.")

    club = club_with("at_move")
    duel = club.start("alice", "bob", "fragile")
    with monkeypatch.context() as patch:
        patch.setattr(type(club.live(duel).game), "legal_moves", failing)
        heard = club.send("alice", asking) if asking else club.wait("2d")
    assert_void(club, duel, heard, 7)


@pytest.mark.parametrize("ending", ["timeout", "yield", "ruling"])
def test_a_fault_in_the_last_steps_forfeits_nobody(ending):
    club = Club()
    club.install("fragile", FRAGILE + 'on.end = "x = 1 / 0"\n')
    duel = club.start("alice", "bob", "fragile")
    commands = {"yield": ("alice", "yield"), "ruling": ("maude", f"mod end {duel} @bob")}
    assert_void(club, duel, club.send(*commands[ending]) if ending in commands else club.wait("2d"), 8)
