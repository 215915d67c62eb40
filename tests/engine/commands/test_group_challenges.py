"""Getting a group into one fight: by name, or by an open challenge."""

import pytest

from engine.rules.registry import GAMES
from tests.engine.league.linking.clubs import NORTH, Clubs, pinged_in
from tests.support.game_files import EIGHT, MELEE


@pytest.fixture(autouse=True)
def melee(club):
    club.install("melee", MELEE)


def sides(club, duel):
    stored = club.duel(duel)
    return [[stored.seats[seat].name for seat in side] for side in stored.sides]


def gathered(club, *names):
    duel = club.say("alice", "challenge open melee").duel
    for name in names:
        club.say(name, "join")
    return duel


def test_a_free_for_all_begins_only_when_everyone_has_accepted(club):
    asked = club.say("alice", "challenge @bob and @carol @dave melee")
    assert asked.pings == {"bob", "carol", "dave"}
    for name in ("dave", "bob"):
        assert club.press(name, asked, "Accept").pings == set()
        assert not club.duel(asked.duel).has_started
    assert "waits for carol" in club.refused("bob", f"accept {asked.duel}")
    assert club.say("carol", "accept").pings == {"alice"}
    assert sides(club, asked.duel) == [["alice"], ["bob"], ["carol"], ["dave"]]


def test_those_after_with_are_on_the_challengers_side_and_sides_take_turns(club):
    duel, order = club.start_group("alice", ["bob", "carol"], "melee", allies=["dave"]), []
    for _ in range(4):
        order += club.awaited(duel)
        club.say(order[-1], "rest")
    assert sides(club, duel) == [["alice", "dave"], ["bob", "carol"]]
    assert order == ["alice", "bob", "dave", "carol"]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("whom", ["@bob @carol", "@bob with @carol", "open"])
def test_a_built_in_game_is_for_two_and_says_so(club, game, whom):
    assert "is for two fighters" in club.refused("alice", f"challenge {game} {whom}")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (" ".join(f"@{name}" for name in (*EIGHT[1:], "ivan")), "at most 8"),
        ("@bob @alice", "your own challenge"),
        ("@bob @carol with @bob", "twice"),
        ("@bob @carol vs=Sage", "vs="),
        ("@bob @duelbot", "Bots do not duel"),
        ("with @bob @carol", "Whom do you challenge"),
        ("@bob @carol grudge", "nobody is forced"),
        ("open grudge", "nobody is forced"),
    ],
)
def test_a_lineup_that_cannot_be_is_refused(club, typed, cause):
    club.install("melee", MELEE + "kinds.fight = {}\nkinds.grudge.forced = true")
    assert cause in club.refused("alice", f"challenge melee {typed}")


@pytest.mark.parametrize(("name", "command"), [("carol", "decline"), ("bob", "decline"), ("alice", "cancel")])
def test_anyone_can_call_it_off_until_it_starts(club, name, command):
    duel = club.say("alice", "challenge @bob @carol melee").duel
    club.say("bob", "accept")
    club.say(name, command)
    assert not club.duel(duel).has_started
    assert all("no open duel" in club.say(player, "status") for player in ("alice", "bob", "carol"))


@pytest.mark.parametrize("whom", ["@bob @carol", "open"])
def test_silence_lets_it_lapse(club, whom):
    duel = club.say("alice", f"challenge {whom} melee").duel
    club.say("bob", f"accept {duel}")
    assert "lapsed" in club.wait("1d")
    assert "no open duel" in club.say("bob", "status")


def test_a_group_is_no_way_to_ask_someone_again_and_again(club):
    for company in ("carol", "dave"):
        club.say("alice", f"challenge @bob @{company} melee")
        assert "already open" in club.refused("alice", "challenge @bob @erin melee")
        club.say("bob", "decline")
    assert "cannot challenge bob again" in club.refused("alice", "challenge @erin melee with @bob")
    club.say("alice", "challenge @carol @dave melee")


@pytest.mark.parametrize(("one", "other"), [("bob", "alice"), ("alice", "bob"), ("bob", "carol"), ("carol", "alice")])
def test_a_block_holds_for_every_pair_and_names_nobody(club, one, other):
    club.say("alice", "help")
    duel = club.say("alice", "challenge @bob melee with @carol").duel
    assert "lapsed" in club.say(one, f"block @{other}", private=True).public
    assert club.duel(duel).ending
    refusal = club.refused("alice", "challenge @bob melee with @carol")
    assert not any(name in refusal for name in ("alice", "bob", "carol", "block"))


def test_a_mute_keeps_a_player_out_even_after_they_have_accepted(club):
    club.say("alice", "challenge @bob @carol @dave melee")
    club.say("bob", "accept")
    club.say("maude", "mod mute @bob 1h")
    club.say("maude", "mod mute @dave 1m")
    assert "dave is muted" in club.refused("dave", "accept")
    club.wait("2m")
    club.say("dave", "accept")
    assert "bob is muted" in club.refused("carol", "accept")


def test_a_short_clock_needs_everyone_present_and_an_approval_comes_first(club):
    club.install("melee", MELEE + "kinds.war.needs_approval = true")
    duel = club.start_group("alice", ["bob", "carol"], "melee clock=5m")
    club.wait("1h")
    assert club.say("maude", f"mod approve {duel}").pings == {"alice", "bob", "carol"}
    assert club.say("bob", "ready").pings == set()
    assert "Still to send it: alice." in club.say("carol", "ready")
    assert "begins" in club.say("alice", "ready")


def test_fighters_of_one_name_can_each_be_aimed_at(club):
    for name, fighter in zip(EIGHT, ["Ash", "Ash", "ASH", "seat2"], strict=False):
        club.say(name, f"create melee {fighter}")
    club.start_group("alice", EIGHT[1:4], "melee")
    assert "ASH III (carol): hp 4 → 2" in club.say("alice", "shove ash iii")
    club.say("bob", "rest")
    assert "Ash II (bob): hp 4 → 2" in club.say("carol", "shove @bob")


def test_a_rematch_keeps_the_sides_whoever_asks(club):
    duel = club.start_group("alice", ["bob", "carol"], "melee", allies=["dave"])
    club.play_out(duel)
    again = club.say("carol", f"rematch {duel}")
    assert again.pings == {"alice", "bob", "dave"}
    assert sides(club, again.duel) == [["carol", "bob"], ["alice", "dave"]]


@pytest.mark.parametrize("allies", [[], ["bob"], ["bob", "carol"]])
def test_the_rematch_of_an_open_challenge_that_found_no_opponent_is_open_too(club, allies):
    duel = gathered(club)
    for name in allies:
        club.say(name, "join with @alice")
    club.say("alice", "cancel")
    again = club.say("alice", f"rematch {duel}").duel
    club.say("dave", "join")
    club.say("alice", "start")
    assert sides(club, again) == [["alice"], ["dave"]]


def test_an_open_challenge_is_joined_and_left_until_its_maker_starts_it(club):
    offer = club.say("alice", "challenge open melee")
    assert "no opponent" in club.refused("alice", "start")
    assert not any(club.press(name, offer, "Join").pings for name in ("bob", "carol", "dave"))
    club.say("erin", "join with @dave")
    club.press("bob", offer, "Leave")
    club.say("carol", "join with @alice")
    assert "Only alice" in club.refused("dave", "start")
    assert "not in" in club.press("bob", offer, "Leave")
    club.press("alice", offer, "Start")
    assert sides(club, offer.duel) == [["alice", "carol"], ["dave", "erin"]]
    assert club.live(offer.duel).game.allies(0) == [1]
    assert club.press("bob", offer, "Join").refused
    assert "no open duel" in club.say("bob", "status")


def test_an_open_challenge_has_one_seat_a_player_and_eight_in_all(club):
    gathered(club, *EIGHT[1:])
    assert "already" in club.refused("bob", "join")
    club.say("ivan", "help")
    assert "full" in club.refused("ivan", "join")


def test_one_who_joins_makes_a_duel_for_two(club):
    duel = gathered(club, "bob")
    club.say("alice", "start")
    assert "Rowan (@alice) beats Sage (@bob)" in club.say("alice", "fell")
    assert club.duel(duel).rated


def test_its_maker_can_start_without_someone_who_holds_it_up(club):
    duel = gathered(club, "bob", "carol", "dave")
    club.say("maude", "mod mute @bob 1d")
    assert "without @player" in club.refused("alice", "start")
    club.say("alice", "start without @bob")
    assert sides(club, duel) == [["alice"], ["carol"], ["dave"]]


@pytest.mark.parametrize(
    ("blocker", "blocked", "left"), [("alice", "bob", "carol"), ("bob", "alice", "carol"), ("carol", "bob", "bob")]
)
def test_a_block_takes_one_of_the_two_out_of_an_open_challenge_for_good(club, blocker, blocked, left):
    duel = gathered(club, "bob", "carol")
    club.say(blocker, f"block @{blocked}", private=True)
    assert sides(club, duel) == [["alice"], [left]]
    assert "no place for you" in club.refused("bob" if left == "carol" else "carol", "join")


def test_cancelling_an_open_challenge_costs_its_maker_nothing(club):
    for _ in range(3):
        gathered(club, "bob")
        club.say("alice", "cancel")
    club.say("alice", "challenge @bob melee")


def test_players_of_a_linked_community_share_one_place_there():
    clubs = Clubs()
    clubs.install("melee", MELEE)
    clubs.join()
    duel = clubs.say("alice", "challenge open melee").duel
    clubs.say("bob", f"join {duel}", **NORTH, channel="arena")
    clubs.say("carol", f"join {duel}", **NORTH, channel="tavern")
    clubs.say("alice", "start")
    moved = clubs.say("alice", "rest")
    assert {shown.to for shown in moved.shown} == {"room/hall", "north/arena"}
    assert (pinged_in(moved, "room/hall"), pinged_in(moved, "north/arena")) == (set(), {"bob"})


@pytest.mark.parametrize(
    ("name", "typed", "why"),
    [
        ("bob", "accept", "You have accepted already"),
        ("alice", "accept", "Only the others can accept"),
        ("carol", "cancel", "Only alice can cancel"),
        ("carol", "leave", "/duel decline turns any other down"),
    ],
)
def test_an_answer_that_does_not_fit_is_told_why_without_an_id(club, name, typed, why):
    club.say("alice", "challenge @bob @carol melee")
    club.say("bob", "accept")
    assert why in club.refused(name, typed)


def test_one_who_has_joined_and_cancels_is_pointed_to_leave(club):
    duel = gathered(club, "bob")
    assert f"You can /duel leave {duel}" in club.refused("bob", "cancel")


@pytest.mark.parametrize(
    "typed", ["@bob melee with dave", "open melee with @bob", "@bob @carol vs @dave melee", "melee with @bob"]
)
def test_sides_that_cannot_be_read_get_an_example(club, typed):
    assert "challenge @foe melee with @ally" in club.refused("alice", f"challenge {typed}")


def test_uneven_sides_are_told_beforehand_that_they_earn_no_rating(club):
    assert "earn no rating" in club.say("dave", "challenge @erin @frank melee with @grace @heidi")
    assert "earn no rating" not in club.say("erin", "challenge @dave @frank melee with @grace")
    gathered(club, "bob")
    assert "earn no rating" in club.say("carol", "join with @bob")


def test_cancelling_counts_only_against_those_who_had_not_accepted(club):
    for _ in range(2):
        club.say("alice", "challenge @bob @carol @dave melee")
        club.say("bob", "accept")
        cancelled = club.say("alice", "cancel")
    assert "alice cannot challenge carol or dave again" in cancelled
    club.say("alice", "challenge @bob melee")
