"""Each game's own rules for a tournament duel."""

import pytest

from tests.support.stakes import gold


def test_a_dragon_leader_has_no_bonus(club):
    club.say("p1", "create dragons Ember tribe=seawing")
    club.say("maude", "mod crown @p1")
    assert "110/110" in club.say("p2", f"status {club.start('p1', 'p2')}")
    club.lose("p2")
    started = club.begin(2, "dragons")
    assert started.text.count("100/100") == 8


@pytest.mark.parametrize(("terms", "ending"), [("knockout", "Armageddon!"), ("swiss", "The match is drawn")])
def test_dragons_who_are_level_go_to_armageddon_only_in_a_knockout(club, terms, ending):
    club.begin(2, f"dragons {terms}")
    duel = club.duel_of("p1")
    assert ending in [club.say(*club.awaited(duel), "rest") for _ in range(25)][-1]


def test_a_warlords_loser_needs_no_approval_pays_no_penalty_and_starts_again_at_full_bp(club):
    club.begin(2, "warlords best_of=3 clock=1h")
    first, purses = club.duel_of("p1"), [gold(club, name, "warlords") for name in ("p1", "p2")]
    opening = club.say("zed", f"status {first}").text
    heard = club.play_out(first)
    bars = [f"bp {row.split()[-1]}" for row in opening.splitlines() if "█" in row]
    assert len(bars) == 2
    assert all(bar in heard.text.partition("The duel begins")[2] for bar in bars)
    assert [gold(club, name, "warlords") for name in ("p1", "p2")] == purses
    assert not any("1 loss" in club.say(name, "sheet warlords") for name in ("p1", "p2"))


def test_angels_pay_no_fee(club):
    club.begin(2, "angels")
    club.lose("p1")
    assert [gold(club, name, "angels") for name in ("p1", "p2")] == [500, 500]


def test_zoids_need_no_repair_win_no_prize_and_have_no_daily_limit(club):
    club.say("maude", "mod rule zoids battles_a_day=1")
    club.begin(2, "zoids best_of=3")
    assert "@p1 wins tournament t1" in club.lose("p2", "p1", "p2")
    assert [gold(club, name, "zoids") for name in ("p1", "p2")] == [1000, 1000]
    assert club.duel(club.start("p1", "p2", "zoids")).phase == "running"


def test_a_wolf_starts_unhurt_and_leaves_as_it_came(club):
    club.say("p1", "create wolves Grey")
    club.say("p2", "create wolves Dun")
    club.open(2, "wolves")
    club.say("maude", "mod injure @p1 scrape")
    sheets = [club.say(name, "sheet wolves").text for name in ("p1", "p2")]
    assert club.say("maude", "tournament start").text.count("35/35") == 2
    club.play_out(club.duel_of("p1"))
    assert [club.say(name, "sheet wolves").text for name in ("p1", "p2")] == sheets


def test_an_unrated_tournament_leaves_the_standings_alone(club):
    club.begin(2, "rated=no")
    assert "Ratings" not in club.lose("p1")
    assert "p2" not in club.say("zed", "standings")
