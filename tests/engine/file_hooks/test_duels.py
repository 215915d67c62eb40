from itertools import permutations

import pytest

from engine.bouts.verification import verify
from tests.support.club import Club
from tests.support.game_files import PARRIES, SCARS, TAPS, with_moves
from tests.support.stakes import gold


def reverse(club, duel, verdict):
    club.say("maude", f'mod reverse {duel} {verdict} "a slip"')
    return club.say("maude", f"mod reverse {duel} confirm=yes")


def test_a_challenge_takes_the_files_clock_and_options(club):
    club.refused("alice", "challenge @bob scars stamina=3")
    assert "2 hours a move" in club.say("alice", "challenge @bob scars stamina=2")
    duel = club.say("bob", "accept").duel
    assert "is over" in club.say("alice", "hit")
    assert verify(club.say("alice", f"log {duel}").files[0].text)
    assert "stamina=2" in club.say("alice", f"rematch {duel}")


def test_gold_is_staked_only_by_those_who_have_it_and_a_reversal_returns_it(club):
    assert "60 gold" in club.say("alice", "challenge @bob scars wager")
    duel = club.say("bob", "accept").duel
    club.say("bob", "yield")
    assert (gold(club, "alice", "scars"), gold(club, "bob", "scars")) == (160, 40)
    assert "bob has 40" in club.refused("bob", "challenge @alice scars wager")
    reverse(club, duel, "@bob")
    assert (gold(club, "alice", "scars"), gold(club, "bob", "scars")) == (40, 160)


@pytest.mark.parametrize("order", [*permutations(range(3))])
def test_each_reversal_returns_its_wager_in_whatever_order_they_come(club, order):
    club.install("scars", SCARS.replace("gold = 60", "gold = 10"))
    lost = []
    for loser in ("bob", "alice", "bob"):
        club.say("alice", "challenge @bob scars wager")
        lost.append((club.say("bob", "accept").duel, loser))
        club.say(loser, "yield")
    for duel, loser in (lost[number] for number in order):
        before = gold(club, loser, "scars")
        reverse(club, duel, "void")
        assert gold(club, loser, "scars") == before + 10
    assert (gold(club, "alice", "scars"), gold(club, "bob", "scars")) == (100, 100)


def test_the_stakes_are_those_of_the_file_at_the_challenge(club):
    club.say("alice", "challenge @bob scars wager")
    club.install("scars", SCARS.replace("kinds.wager = { gold = 60", "kinds.bet = { gold = 90"))
    club.say("bob", "accept")
    club.say("bob", "yield")
    assert gold(club, "bob", "scars") == 40


def test_a_death_waits_for_approval_and_can_be_reversed(club):
    club.say("bob", "create scars Birch")
    duel = club.start("alice", "bob", "scars mortal")
    club.say("maude", f"mod approve {duel}")
    assert "Birch is dead" in club.say("bob", "yield")
    club.refused("bob", "sheet Birch")
    reverse(club, duel, "void")
    assert "wounds 0" in club.say("bob", "sheet Birch")


def test_a_duel_is_forced_only_on_a_player_who_was_told_and_then_not_for_a_day(club):
    club.refused("alice", "challenge @bob scars grudge")
    assert "can be forced" in club.say("bob", "create scars Birch")
    club.say("bob", "away")
    club.refused("alice", "challenge @bob scars grudge")
    club.say("bob", "back")
    assert "begins" in club.say("alice", "challenge @bob scars grudge")
    assert "alice is muted" in club.say("alice", "yield")
    assert "lately" in club.refused("carol", "challenge @bob scars grudge")
    club.wait("1d")
    assert "begins" in club.say("carol", "challenge @bob scars grudge")


def test_a_kind_that_becomes_forced_cannot_reach_earlier_fighters(club):
    club.say("bob", "create scars Birch")
    assert "never agreed" in club.add_game("scars", SCARS.replace("gold = 60", "gold = 60, forced = true"))
    club.refused("alice", "challenge @bob scars wager")


def test_a_tournament_keeps_nothing_and_outlives_its_games_removal(club):
    club.say("maude", "tournament create scars knockout")
    for name in ("alice", "bob", "carol"):
        club.say(name, "tournament join")
    first = club.say("maude", "tournament start").duel
    club.say("maude", "mod game remove scars confirm=yes")
    club.play_out(first)
    (final,) = {duel for duel in club.say("maude", "duels").text.split() if duel[:1] == "d" and duel[1:2].isdigit()}
    assert "wins the final" in club.play_out(final)
    assert all("xp 0, wounds 0" in club.say(name, "sheet") for name in ("alice", "bob", "carol"))


def test_a_question_outlives_a_restart_and_runs_on_the_asked_players_clock():
    club = Club()
    club.install("parries", PARRIES)
    duel = club.start("alice", "bob", "parries")
    club.wait("20h")
    asked = club.say("alice", "tap")
    assert asked.pings == {"bob"}
    club = Club(club.store, seed=1)
    club.refused("alice", "duck")
    assert "hp 6 → 4" in club.press("bob", asked, "Take")
    club.say("bob", "tap")
    club.wait("23h")
    assert club.duel(duel).is_running
    club.wait("2h")
    assert (club.duel(duel).ending.reason, club.duel(duel).ending.winner) == ("timeout", 1)


@pytest.mark.parametrize("has_moved", [False, True])
def test_auto_rolls_out_rounds_in_which_everyone_is_awaited(has_moved):
    club = Club()
    club.install("brawl", with_moves(["swing"]))
    duel = club.start("alice", "bob", "brawl")
    if has_moved:
        assert "bob to move" in club.say("alice", "swing").public
    club.say("alice", "auto until=5")
    assert "hp 9 → 5" in club.say("bob", "auto")
    assert club.awaited(duel) == ["alice", "bob"]
    club.say("alice", "auto")
    assert "is over" in club.say("bob", "auto")


def test_the_bot_does_not_open_every_practice_with_the_same_pick():
    matrix = with_moves(["rock", "paper", "shears"]).replace("foe.hp -= 1", "foe.hp -= beats(me.move, foe.move)")
    matrix += "[tables.beats]\ngrid = '''\n- rock paper shears\nrock 0 0 1\npaper 1 0 0\nshears 0 1 0\n'''\n"
    club, picks = Club(), set()
    club.install("hands", matrix)
    for _ in range(8):
        duel = club.say("alice", "solo hands").duel
        picks.add(club.live(duel).state.sides[1].pick.move)
        club.say("alice", "yield")
    assert len(picks) > 1


@pytest.mark.parametrize(("text", "is_private"), [(TAPS, False), (with_moves(["cut", "stab"]), True)])
def test_odds_are_private_where_picks_are_secret(text, is_private):
    club = Club()
    club.install("taps", text)
    club.start("alice", "bob", "taps")
    heard = club.say("alice", "odds")
    assert "odds for" in heard.to("alice")
    assert ("sent you that privately" in heard) == is_private
