import random

import pytest

from engine.text.words import HOUR
from tests.engine.games.zoids.league.pilots import build, lose, ranks, team_up
from tests.support.club import Club
from tests.support.stakes import changed_by_a_tournament_duel, gold


@pytest.fixture
def club():
    return Club()


def test_a_battle_is_unsanctioned_by_default_and_its_stakes_are_stated_first(club):
    offer = club.say("alice", "challenge @bob zoids")
    assert "Stakes: 2,000 gold to the winner. The losing Zoid is under repair for 2 hours" in offer.public


@pytest.mark.parametrize("ending", ["knockout", "yield", "timeout", "ruling"])
def test_the_winner_takes_2000_however_the_battle_ends(club, ending):
    duel = club.start("alice", "bob", "zoids")
    heard = {
        "knockout": lambda: club.play_out(duel),
        "yield": lambda: club.say("bob", "yield"),
        "timeout": lambda: club.wait("1d"),
        "ruling": lambda: club.say("maude", f"mod end {duel} @bob"),
    }[ending]()
    winner = club.duel(duel).ending.winner
    assert "takes the prize of 2,000 gold" in heard.public
    assert "is under repair until" in heard.public
    assert [gold(club, pilot, "zoids") for pilot in ("alice", "bob")] == [[3000, 1000], [1000, 3000]][winner]


@pytest.mark.parametrize(("kind", "ending"), [("friendly", "end {} @alice"), ("", "end {} draw"), ("", "void {}")])
def test_a_friendly_a_draw_or_a_void_pays_nothing_and_breaks_nothing(club, kind, ending):
    club.say("maude", "mod " + ending.format(club.start("alice", "bob", f"zoids {kind}")))
    assert (gold(club, "alice", "zoids"), ranks(club, "winning"), ranks(club, "losing")) == (1000, [], [])
    club.start("alice", "bob", "zoids")


@pytest.mark.parametrize(("mechanic", "takes"), [("", 2 * HOUR), ("dave", 2 * HOUR), ("carol", HOUR), ("bob", HOUR)])
def test_a_loser_is_repaired_in_two_hours_or_in_one_with_a_mechanic_in_the_team(club, mechanic, takes):
    team_up(club, "Blitz", "bob", "carol")
    if mechanic:
        club.say("maude", f"mod appoint @{mechanic} mechanic")
    lose(club, "bob", "alice")
    club.say("alice", "challenge @bob zoids friendly")
    club.wait(takes - 1)
    assert "under repair" in club.refused("bob", "accept")
    assert "under repair" in club.say("alice", "sheet @bob")
    club.wait(1)
    assert "under repair" not in club.say("alice", "sheet @bob")
    club.say("bob", "accept")


def test_a_zoid_under_repair_cannot_retire_and_its_pilot_can_enter_another(club):
    lose(club, "bob", "alice")
    assert "under repair" in club.refused("bob", "retire")
    build(club, "bob", "Spare")
    club.start("bob", "alice", "zoids")


def test_a_pilot_fights_five_battles_of_both_kinds_in_a_utc_day(club):
    for rival in ("bob", "carol", "dave", "erin"):
        lose(club, rival, "alice")
    lose(club, "frank", "alice", "friendly")
    duel = club.start("alice", "frank", "zoids sanctioned")
    club.say("maude", f"zoids open {duel} prize=1")
    club.say("frank", "yield")
    build(club, "alice", "Fresh")
    club.say("gina", "challenge @alice zoids")
    club.wait(16 * HOUR - 1)
    assert "today's 5 battles, and can fight again at 2027-01-16 00:00 UTC" in club.refused("alice", "accept")
    assert "today's 5 battles" in club.refused("alice", "challenge @bob zoids sanctioned")
    lose(club, "bob", "alice", "friendly")
    club.wait(1)
    club.say("alice", "accept")
    assert "fought 1 of today's 5" in club.say("alice", "sheet")


def test_a_void_gives_a_battle_back_only_to_the_day_that_it_was_taken_from(club):
    yesterdays = club.start("alice", "bob", "zoids")
    club.wait("16h")
    build(club, "alice", "Spare")
    todays = club.start("alice", "carol", "zoids")
    club.say("maude", f"mod void {yesterdays}")
    assert "fought 1 of" in club.say("alice", "sheet")
    club.say("maude", f"mod void {todays}")
    assert "fought 0 of" in club.say("alice", "sheet")


def test_two_acceptances_racing_for_a_pilots_last_battle_start_one(club):
    club.say("maude", "mod rule zoids battles_a_day=1")
    for zoid, rival in (("Fang", "bob"), ("Tusk", "carol")):
        build(club, "alice", zoid)
        club.say("alice", f"challenge @{rival} zoids")
    commit = club.store.commit

    def after_carol(writes):
        club.store.commit = commit
        club.say("carol", "accept")
        commit(writes)

    club.store.commit = after_carol
    assert "alice has fought today's 1 battle" in club.send("bob", "accept")


@pytest.mark.parametrize("approvals", ["on", "off"])
def test_a_sanctioned_battle_waits_for_a_judge_who_sets_its_prize(club, approvals):
    club.send("maude", f"mod set approvals={approvals}")
    club.say("maude", "mod appoint @judy judge")
    duel = club.say("alice", "challenge @bob zoids sanctioned").duel
    assert f"zoids open {duel} prize=" in club.say("bob", "accept").public
    assert "appointed judge" in club.refused("bob", f"zoids open {duel} prize=9")
    assert "The duel begins" in club.say("judy", f"zoids open {duel} prize=5,000").public
    assert "prize cannot be set" in club.refused("judy", f"zoids open {duel} prize=9")
    club.say("bob", "yield")
    assert gold(club, "alice", "zoids") == 6000
    assert f"judy opens battle {duel}" in club.say("maude", "mod log")


def test_a_judge_can_set_the_prize_before_the_challenge_is_accepted(club):
    duel = club.say("alice", "challenge @bob zoids sanctioned").duel
    assert "The duel begins" not in club.say("maude", f"zoids open {duel} 700")
    assert "for a prize of 700 gold" in club.say("bob", "accept")


def test_a_judge_can_mention_the_battles_pilots_and_nobody_else(club):
    duel = club.say("alice", "challenge @bob zoids sanctioned").duel
    assert "is not in duel" in club.refused("maude", f"zoids open {duel} 700 @carol")
    assert "700 gold" in club.say("maude", f"zoids open {duel} 700 @alice @bob").public


def test_a_mods_approval_opens_a_sanctioned_battle_for_the_standard_prize(club):
    duel = club.start("alice", "bob", "zoids sanctioned")
    assert "for a prize of 2,000 gold" in club.say("maude", f"mod approve {duel}")


@pytest.mark.parametrize(
    ("judge", "challenge", "prize", "cause"),
    [
        ("alice", "zoids sanctioned", "prize=5", "yourself"),
        ("judy", "zoids", "prize=5", "Only a sanctioned battle"),
        ("judy", "angels", "prize=5", "rules only on Zoids"),
        ("judy", "zoids sanctioned", "", "its prize"),
        ("judy", "zoids sanctioned", "prize=-1", "from 0 to 100,000"),
        ("judy", "zoids sanctioned", "prize=100001", "from 0 to 100,000"),
        ("judy", "zoids sanctioned", "prize=lots", "whole number"),
    ],
)
def test_what_a_judge_cannot_open(club, judge, challenge, prize, cause):
    club.say("maude", f"mod appoint @{judge} judge")
    duel = club.say("alice", f"challenge @bob {challenge}").duel
    assert cause in club.refused(judge, f"zoids open {duel} {prize}")


def test_a_running_battle_keeps_its_prize_and_its_repairs(club):
    club.start("alice", "bob", "zoids")
    club.say("maude", "mod rule zoids prizes.unsanctioned=7 repairs.without_mechanic=60")
    heard = club.say("bob", "yield")
    assert "2,000 gold" in heard
    assert "2 hours" in heard
    assert "prize of 7 gold" in lose(club, "carol", "alice")


def test_anyone_can_ask_for_a_battles_status_and_a_mod_for_its_log(club):
    build(club, "alice", "Fang")
    build(club, "bob", "Horn")
    duel = club.start("alice", "bob", "zoids")
    assert "300/300" in club.say("carol", f"status {duel}")
    club.play_out(duel)
    assert club.say("maude", f"log {duel}").text.startswith("Fang vs Horn")


@pytest.mark.parametrize("seed", range(3))
def test_gold_comes_only_from_prizes_and_goes_only_on_gear(seed):
    club, luck, pilots = Club(seed=seed), random.Random(seed), ["alice", "bob", "carol"]
    expected = dict.fromkeys(pilots, 1000)
    for pilot in pilots:
        build(club, pilot, "Fang")
    for _ in range(25):
        one, other = luck.sample(pilots, 2)
        kind, ending = luck.choice(["unsanctioned", "friendly"]), luck.choice([f"@{one}", "draw", "void"])
        offer = club.send(one, f"challenge @{other} zoids {kind}")
        if not offer.refused and club.send(other, "accept").refused:
            club.say(one, "cancel")
        elif not offer.refused:
            club.say("maude", f"mod end {offer.duel} {ending}")
            expected[one] += 2000 * (kind == "unsanctioned" and ending == f"@{one}")
        expected[other] -= 1000 * (not club.send(other, "zoids buy missiles").refused)
        club.wait(luck.randrange(3 * HOUR))
    assert {pilot: gold(club, pilot, "zoids") for pilot in pilots} == expected
    assert sum(expected.values()) > 3000


def test_a_tournament_battle_is_outside_the_limit_and_pays_and_breaks_nothing(club):
    club.say("maude", "mod rule zoids battles_a_day=1")
    duel = club.start("alice", "bob", "zoids")
    club.say("maude", f"mod end {duel} draw")
    assert changed_by_a_tournament_duel(club, duel) == []


def test_a_mod_can_finish_a_repair(club):
    lose(club, "bob", "alice")
    club.say("maude", "mod heal @bob")
    club.start("alice", "bob", "zoids")


@pytest.mark.parametrize(("later", "told"), [("1h", "is under repair until"), ("2h", "repairs are already done")])
def test_a_reversal_moves_the_prize_the_repair_and_the_ranks(club, later, told):
    team_up(club, "Blitz", "alice")
    duel = club.start("alice", "bob", "zoids")
    club.say("bob", "yield")
    club.wait(later)
    assert told in club.press("maude", club.say("maude", f'mod reverse {duel} @bob "A slip."'), "Yes, reverse it")
    assert [gold(club, pilot, "zoids") for pilot in ("alice", "bob")] == [1000, 3000]
    assert ranks(club, "") == ["1 bob 1", "1 alice 1", "1 Blitz 0 1"]
    assert "under repair" not in club.say("bob", "sheet")
