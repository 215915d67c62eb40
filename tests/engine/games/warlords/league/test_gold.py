import json
from collections import Counter

import pytest

from tests.engine.games.warlords.league.club import WarlordsClub


@pytest.mark.parametrize("kind", ["sparring", "quest", "feud"])
def test_without_a_wager_the_winner_takes_all_the_gold(club, kind):
    assert "alice takes 100 gold from bob, and now has 200." in club.beat("alice", "bob", kind)
    assert club.gold("alice", "bob") == [200, 0]


def test_a_wager_is_held_during_the_duel_and_is_all_that_the_winner_takes(club):
    duel = club.begin("alice", "bob", "quest wager=30")
    assert club.gold("alice", "bob") == [70, 70]
    club.spare(duel, "bob", "alice")
    assert club.gold("alice", "bob") == [70, 130]


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ("wager=5", "only on sparring or a quest"),
        ("feud wager=5", "only on sparring or a quest"),
        ("sparring wager=0", "out of range"),
        ("sparring wager=-5", "out of range"),
        ("sparring wager=lots", "whole number"),
        ("sparring wager=101", "alice has 100 gold"),
    ],
)
def test_a_bad_wager_is_refused_with_its_cause(club, terms, cause):
    assert cause in club.refused("alice", f"challenge @bob warlords {terms}")


@pytest.mark.parametrize("ruling", ["void {}", "end {} draw"])
def test_a_void_or_a_draw_returns_the_wagers(club, ruling):
    club.mod(ruling.format(club.begin("alice", "bob", "sparring wager=30")))
    assert (club.gold("alice", "bob"), club.obstacle("bob")) == ([100, 100], None)


def test_a_declined_wager_moves_no_gold(club):
    club.say("alice", "challenge @bob warlords sparring wager=30")
    club.say("bob", "decline")
    assert club.gold("alice", "bob") == [100, 100]


def test_one_purse_wagered_in_two_duels_at_once_covers_only_one(club):
    club.say("alice", "create warlords Second")
    first = club.say("alice", "challenge @bob warlords sparring wager=80 as=Alice").duel
    second = club.say("alice", "challenge @carol warlords sparring wager=80 as=Second").duel
    slower, faster = club.race(("bob", "accept"), ("carol", "accept"))
    assert "The duel begins" in faster
    assert "alice has 20 gold, and cannot cover the wager of 80" in slower
    assert club.gold("alice", "bob", "carol") == [20, 100, 20]
    club.spare(second, "alice", "carol")
    assert "The duel begins" in club.say("bob", f"accept {first}")


@pytest.mark.parametrize(
    ("first", "second"), [("feud", "quest wager=100"), ("quest wager=99", "feud"), ("feud", "sparring")]
)
def test_a_purse_that_is_all_at_stake_is_in_no_other_duel(club, first, second):
    club.say("alice", "create warlords Second")
    club.say("alice", f"challenge @bob warlords {first} as=Alice")
    waiting = club.say("alice", f"challenge @carol warlords {second} as=Second").duel
    slower, faster = club.race(("carol", "accept"), ("bob", "accept"))
    assert f"alice's gold is at stake in duel {faster.duel}" in slower
    club.mod(f"void {faster.duel}")
    assert "The duel begins" in club.say("carol", f"accept {waiting}")


@pytest.mark.parametrize(("first", "second"), [("quest wager=50", "quest wager=50"), ("feud", "friendly")])
def test_two_officers_can_duel_at_once_if_no_gold_is_staked_twice(club, first, second):
    club.say("alice", "create warlords Second")
    club.begin("alice", "bob", f"{first} as=Alice")
    assert club.duel(club.begin("alice", "carol", f"{second} as=Second")).phase == "running"


def test_a_new_officer_brings_no_new_gold(club):
    club.beat("alice", "bob", "feud")
    club.say("bob", "create warlords Second")
    assert club.gold("bob") == [0]


def test_losing_on_time_costs_the_same_as_any_loss(club):
    for chance in ("chance", "horse_or_guard"):
        club.mod(f"rule warlords moves.flee.{chance}=0")
    duel = club.begin("alice", "bob", "feud")
    while not club.duel(duel).ending:
        club.move(duel)
        club.wait("3m")
    assert (club.duel(duel).ending.reason, club.gold("alice", "bob")) == ("timeout", [200, 0])


def goods(club):
    """All the gold and items in purses, and the wagers of running duels."""
    bodies = [(item.kind, json.loads(item.body)) for item in club.store.scan() if item.kind in ("purse", "duel")]
    purses = [body for kind, body in bodies if kind == "purse"]
    held = sum(2 * body.get("stakes", {}).get("wager", 0) for _, body in bodies if body.get("phase") == "running")
    return sum(purse["gold"] for purse in purses) + held, Counter(i for purse in purses for i in purse.get("items", []))


@pytest.mark.parametrize("seed", range(2))
def test_duels_never_create_or_lose_gold_or_items(seed):
    players = ["alice", "bob", "carol", "dave"]
    club = WarlordsClub(*players, seed=seed)
    for player in players:
        club.mod(f"grant @{player} warlords item=Sword item={player}s-horse")
        club.say(player, "create warlords Second")
    opening, pick, duels, results = goods(club), club.random.choice, [], set()
    for _ in range(6):
        club.open_battle(alice="Wu", bob="Wu", carol="Wei", dave="Wei")
        for _ in range(8):
            first, second = club.random.sample(players, 2)
            terms = pick(["feud", "battle", "battle", "quest", f"sparring wager={pick([1, 40, 100])}"])
            officer = "" if terms == "battle" else pick([f"as={first}", "as=Second"])
            offer = club.send(first, f"challenge @{second} warlords {terms} {officer} clock=30d")
            if not offer.refused:
                is_on = not club.send(second, f"accept {offer.duel}").refused
                duels.append((offer.duel, first, second)) if is_on else club.mod(f"void {offer.duel}")
            if duels and pick([True, True, False]):
                duel, *pair = duels.pop(0)
                club.mod(pick([f"void {duel}", f"end {duel} draw", *(f"end {duel} @{one}" for one in pair * 2)]))
            club.send(pick(players), f"warlords take {pick(['all', 'sword', 'nothing'])}")
            assert goods(club) == opening
        while duels:
            club.mod(f"void {duels.pop()[0]}")
        club.mod(f"battle close winner={pick(['Wu', 'Wei', 'none'])}")
        club.send(pick(players), "warlords take all")
        club.wait("6d")
        assert goods(club) == opening
        results.add(tuple(club.gold(*players)))
    assert len(results) > 1
