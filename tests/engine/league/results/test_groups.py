"""What a group fight's result does, and what a mod can do about it."""

import pytest

from engine.league.model.duels import Duel
from engine.ports.store import MOST_WRITES
from engine.storage.outbox_items import ALARM_QUEUE
from tests.engine.league.results.tables import beat, table
from tests.support.game_files import EIGHT, MELEE
from tests.support.stakes import gold

STAKES = """
purse = 100
kept.xp = 0
on.end = "me.xp += 9 - me.place"
kinds.friendly = {}
kinds.grudge = { gold = 10, mute = "1h" }
"""


@pytest.fixture
def club(club):
    club.install("melee", MELEE + STAKES)
    return club


def fight(club, winner, *losers, challenge="melee", allies=()):
    """The losers give up in order, so the first is placed last."""
    duel = club.start_group(winner, losers, challenge, allies)
    for loser in losers:
        club.say(loser, f"yield {duel}")
    return duel


def standings(club):
    """Each player's rating and W-L-D-F, from the top."""
    return {row[1]: (int(row[2].rstrip("?")), row[3]) for row in table(club, command="standings melee")}


def _is_alarm(write):
    """A commit leaves these out when it is full."""
    return ALARM_QUEUE in write.key.partition


def reverse(club, duel, verdict):
    preview = club.say("maude", f'mod reverse {duel} {verdict} "a slip"')
    return club.press("maude", preview, "Yes, reverse it")


def test_placings_order_the_ratings_and_only_the_first_wins(club):
    fight(club, "alice", "dave", "carol", "bob")
    assert [(name, record) for name, (_, record) in standings(club).items()] == [
        ("alice", "1-0-0-0"),
        *((name, "0-1-0-0") for name in ("bob", "carol", "dave")),
    ]
    assert "3rd of 4" in club.say("carol", "stats")


def test_a_side_wins_with_its_fallen_and_only_the_late_forfeit(club):
    duel = club.start_group("alice", ["bob", "carol"], "melee", ["dave"])
    club.say("dave", "yield")
    club.say("alice", "fell @carol")
    club.wait("25h")
    records = {name: record for name, (_, record) in standings(club).items()}
    assert club.duel(duel).ending
    assert records == {"alice": "1-0-0-0", "dave": "1-0-0-0", "bob": "0-1-0-1", "carol": "0-1-0-0"}


def test_sides_of_different_sizes_move_no_rating(club):
    fight(club, "alice", "bob", allies=["carol"])
    assert standings(club) == {"alice": (1500, "1-0-0-0"), "carol": (1500, "1-0-0-0"), "bob": (1500, "0-1-0-0")}


def test_duels_and_group_fights_share_the_days_paid_wins(club):
    beat(club, "alice", "bob", "melee")
    fight(club, "alice", "bob", "carol")
    fight(club, "alice", "bob", "dave")
    earned = standings(club)["alice"][0]
    fight(club, "alice", "bob", "erin")
    beat(club, "alice", "bob", "melee")
    assert standings(club)["alice"] == (earned, "5-0-0-0")
    club.wait("1d")
    fight(club, "alice", "bob", "erin")
    assert standings(club)["alice"][0] > earned


def test_a_mod_ends_it_for_a_whole_side(club):
    duel = club.start_group("alice", ["bob", "carol"], "melee", ["dave"])
    club.say("maude", f"mod end {duel} @carol")
    assert {name for name, (_, record) in standings(club).items() if record == "1-0-0-0"} == {"bob", "carol"}


def test_a_ruled_draw_is_among_those_who_still_stand(club):
    duel = club.start_group("alice", ["bob", "carol"], "melee grudge")
    club.say("bob", "yield")
    club.say("maude", f"mod end {duel} draw")
    assert [standings(club)[name][1] for name in EIGHT[:3]] == ["0-0-1-0", "0-1-0-0", "0-0-1-0"]
    assert [gold(club, name, "melee") for name in EIGHT[:3]] == [105, 90, 105]


def test_a_ruling_places_those_who_went_out_by_how_long_they_lasted(club):
    duel = club.start_group("alice", EIGHT[1:5], "melee")
    club.say("carol", "yield")
    club.say("bob", "yield")
    club.say("maude", f"mod end {duel} @erin")
    assert club.duel(duel).places == [2, 4, 5, 2, 1]
    assert "4th: Sage (bob) · 5th: Flint (carol). A mod's ruling." in club.say("bob", f"status {duel}")


def test_what_falls_on_every_loser_is_told_once(club):
    club.install("melee", MELEE + 'kinds.mortal = { loser_dies = true, mute = "1h" }')
    asked = club.say("alice", "challenge @bob @carol melee")
    assert "Each loser is muted for 1 hour. Each loser's fighter dies for good." in asked
    for name, command in (("bob", "accept"), ("carol", "accept"), ("bob", "yield")):
        club.say(name, command)
    end = club.say("carol", "yield")
    assert "Sage and Flint are dead." in end
    assert "bob and carol are muted until" in end
    assert "No longer muted: bob and carol." in club.say("maude", f'mod reverse {asked.duel} void "a slip"')


def test_a_void_fight_counts_for_nothing(club):
    duel = club.start_group("alice", ["bob", "carol"], "melee grudge")
    club.say("bob", "yield")
    club.say("maude", f"mod void {duel}")
    assert standings(club) == {}
    assert not club.duel(club.start("bob", "carol", "melee")).ending


def test_a_reversal_gives_what_that_result_would_have_given(club):
    duel = fight(club, "alice", "dave", "carol", "bob", challenge="melee grudge")
    club.refused("maude", f'mod reverse {duel} @alice "no change"')
    reverse(club, duel, "@carol")
    fight(club, "grace", "heidi", "frank", "erin", challenge="melee grudge")
    reversed_, played = ["carol", "alice", "bob", "dave"], ["grace", "erin", "frank", "heidi"]
    assert [standings(club)[name] for name in reversed_] == [standings(club)[name] for name in played]
    assert [gold(club, name, "melee") for name in reversed_] == [130, 90, 90, 90]
    assert "ruling" in club.say("bob", f"log {duel}").files[0].text


@pytest.mark.parametrize("most", [MOST_WRITES, 70])
def test_eight_with_stakes_settle_in_one_commit_and_wake_only_the_queued_duels_that_fit(club, monkeypatch, most):
    monkeypatch.setattr("engine.league.duels.endings.MOST_WRITES", most)
    club.say("maude", "mod set mutes=platform")
    duel = club.start_group("alice", EIGHT[1:], "melee grudge")
    for name in EIGHT:
        club.say(name, "away")
    for number in range(5):
        tournament = club.say("maude", f'tournament create "Cup {number}" round-robin melee')
        for name in EIGHT:
            club.press(name, tournament, "Join")
        club.say("maude", tournament.buttons["Join"].replace("join", "start"))
    commits, commit = [], club.store.commit
    monkeypatch.setattr(club.store, "commit", lambda writes: commits.append(writes) or commit(writes))
    for name in EIGHT[1:]:
        club.say(name, f"yield {duel}")
    assert sum(item.kind == Duel.stored_as for item in club.store.scan()) > 20
    assert most - 30 < max(sum(not _is_alarm(write) for write in writes) for writes in commits) <= most
    assert [gold(club, name, "melee") for name in EIGHT] == [170, *[90] * 7]
    reverse(club, duel, "@bob")
    assert [gold(club, name, "melee") for name in EIGHT] == [90, 170, *[90] * 6]
