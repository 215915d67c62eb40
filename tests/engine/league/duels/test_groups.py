"""Fighting in a group: targets, going out, placings, and practice."""

import pytest

from engine.bouts.verification import verify
from engine.ports.chat import Undeliverable
from engine.text.words import DAY
from tests.engine.league.linking.clubs import NORTH, Clubs
from tests.support.game_files import EIGHT, MELEE, SECRET_MELEE, TAPS


@pytest.fixture(autouse=True)
def games(club):
    club.install("melee", MELEE)
    club.install("secret", SECRET_MELEE)


@pytest.fixture
def three(club, games):
    """Alice as Rowan, bob as Sage and carol as Flint, in that order."""
    return club.start_group("alice", ["bob", "carol"], "melee")


def health(club, duel):
    live = club.live(duel)
    return [live.game.gauges(live.state, seat)[0].value for seat in live.game.seats]


def verifies(club, duel):
    return verify(club.say("maude", f"log {duel}").files[0].text)


@pytest.mark.parametrize(
    "typed", ["shove @carol", "shove at @carol", "shove carol", "move shove FLINT", 'shove @carol "Hi, @bob"']
)
def test_a_target_is_named_by_its_player_or_its_fighter(club, three, typed):
    club.say("alice", typed)
    assert health(club, three) == [4, 4, 2]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("shove", "Name Sage or Flint"),
        ("shove @alice", "for a foe"),
        ("shove @maude", "maude is not in duel"),
        ("shove @bob @carol", "one target"),
        ("shove nobody", "The fighters are"),
        ("aid @bob", "for an ally"),
        ("rest @bob", "takes no target"),
        ("sweep @bob", "takes no target"),
    ],
)
def test_a_target_that_does_not_fit_changes_nothing(club, three, typed, cause):
    assert cause in club.refused("alice", typed)


def test_with_many_fighters_the_move_is_tapped_and_then_its_target(club):
    duel = club.start_group("alice", EIGHT[1:], "melee")
    turn = club.say("alice", "status")
    assert len(turn.buttons) == 4 + 7 + 1
    assert club.press("alice", turn, "on Wren").refused
    assert not club.press("alice", turn, "Shove…").public
    turn = club.press("alice", turn, "on Wren")
    club.press("bob", club.press("bob", turn, "Shove…"), "Shove on Rowan")
    assert health(club, duel) == [2, 4, 4, 2, 4, 4, 4, 4]


def test_a_post_names_only_those_who_changed(club):
    club.start_group("alice", EIGHT[1:], "melee")
    shove, sweep = club.say("alice", "shove @dave"), club.say("bob", "sweep")
    assert [name for name in EIGHT if name in shove] == ["bob", "dave"]
    assert len(shove.text.splitlines()) == len(sweep.text.splitlines()) == 4


def test_each_way_of_going_out_leaves_the_rest_fighting_and_gives_a_placing(club):
    duel = club.start_group("alice", EIGHT[1:5], "melee")
    assert club.say("alice", "fell @bob").pings == {"carol"}
    assert club.say("erin", "yield").pings == set()
    assert club.wait("1d").pings == {"carol", "dave"}
    end = club.say("dave", "fell")
    assert "Wren (@dave) wins" in end
    assert "2nd: Rowan (@alice) · 3rd: Flint (carol) · 4th: Bramble (erin) · 5th: Sage (bob)" in end
    assert (club.duel(duel).places, club.duel(duel).ending.forfeited) == ([2, 5, 3, 1, 4], (2,))
    assert "1st: Wren (dave)" in club.say("bob", f"status {duel}")
    assert verifies(club, duel)


def test_anothers_yield_gives_the_awaited_player_no_more_time(club, three):
    club.wait("23h")
    club.say("carol", "yield")
    club.wait("1h")
    assert club.duel(three).places == [2, 1, 3]


def test_a_side_wins_with_those_who_fell(club):
    duel = club.start_group("alice", ["bob"], "melee", allies=["carol"])
    club.say("alice", "yield")
    club.say("bob", "rest")
    assert "Rowan (alice) and Flint (@carol) win" in club.say("carol", "fell")
    assert club.duel(duel).winners == [0, 2]


def test_one_who_is_out_can_add_to_the_story_and_duel_elsewhere(club, three):
    club.say("alice", "fell @carol")
    assert "is out" in club.refused("carol", "yield")
    assert "groans" in club.say("carol", "say Flint groans.").public
    other = club.start("carol", "dave", "melee")
    club.say("carol", "shove")
    club.say("bob", "fell")
    assert (health(club, other), club.duel(three).places) == ([4, 2], [2, 1, 3])
    assert f"still in duel {other}" in club.refused("carol", "challenge @erin melee")


def test_a_fighter_with_something_at_stake_waits_for_the_end(club):
    club.install("melee", MELEE + "kinds.mortal.loser_dies = true")
    duel = club.start_group("alice", ["bob", "carol"], "melee")
    club.say("carol", "yield")
    waiting = club.refused("carol", "challenge @dave melee friendly")
    assert f"still in duel {duel}" in waiting
    assert "carol can wait for its stakes to fall" in waiting
    assert "bob can finish that one" in club.refused("bob", "challenge @dave melee friendly")


def test_allies_are_listed_apart_from_foes(club):
    club.start_group("alice", ["bob", "carol"], "melee", allies=["dave", "erin"])
    assert "Targets: Sage, Flint · On your side: Wren, Bramble" in club.say("alice", "status")


def test_one_who_has_picked_or_is_out_is_told_so(club):
    club.start_group("alice", EIGHT[1:4], "secret")
    club.say("alice", "rest", private=True)
    club.say("dave", "yield")
    again = club.refused("alice", "sweep", private=True)
    assert "Rowan has picked for this round, and picks are final. The round waits for Sage and Flint." in again
    assert "Wren is out" in club.refused("dave", "hand", private=True)


def test_secret_picks_show_nothing_until_the_last_and_only_the_silent_are_forfeited(club):
    duel = club.start_group("alice", EIGHT[1:4], "secret")
    assert "does not count" in club.refused("alice", "shove @bob")
    assert not club.say("alice", "shove @dave", private=True).public
    assert not club.say("bob", "shove @alice", private=True).public
    assert not any("You picked" in club.say(name, f"status {duel}") for name in ("carol", "maude"))
    assert club.wait("20h").pings == {"carol", "dave"}
    assert club.wait("4h").pings == {"alice", "bob"}
    assert health(club, duel) == [2, 4, 4, 4]
    assert club.awaited(duel) == ["alice", "bob"]


@pytest.mark.parametrize("silent", ["bob", "carol"])
def test_a_silent_player_is_put_out_only_if_their_own_place_was_reached(silent):
    clubs = Clubs()
    clubs.install("secret", SECRET_MELEE)
    clubs.join()
    duel = clubs.say("alice", "challenge open secret").duel
    clubs.say("bob", f"join {duel}")
    clubs.say("carol", f"join {duel}", **NORTH)
    send = clubs.sandbox.room.send

    def send_but_not_north(post, memo):
        if post.to.community == "north":
            raise Undeliverable("gone")
        send(post, memo)

    clubs.sandbox.room.send = send_but_not_north
    clubs.sandbox.say("alice", "/duel start")
    for name in {"alice", "bob", "carol"} - {silent}:
        clubs.sandbox.say(name, f"/duel rest {duel}", None)
    clubs.sandbox.wait(DAY)
    assert [seat.name for seat in clubs.duel(duel).seats if seat.is_out] == (["bob"] if silent == "bob" else [])


def test_auto_waits_until_two_are_left_and_asks_only_them(club):
    club.install("taps", "max_fighters = 3\n" + TAPS.replace('moves.rest.do = "say {me} rests."', ""))
    duel = club.start_group("alice", ["bob", "carol"], "taps")
    assert "two fighters are left" in club.refused("alice", "auto")
    club.say("carol", "yield")
    assert club.say("alice", "auto").pings == {"bob"}
    club.say("bob", "auto")
    assert club.duel(duel).places == [1, 2, 3]


@pytest.mark.parametrize("command", ["mod ban @alice", "mod erase @alice confirm=yes"])
@pytest.mark.parametrize("is_paused", [False, True])
def test_the_rest_fight_on_without_a_player_who_is_banned_or_erased(club, command, is_paused):
    club.install("melee", "purse = 50\n" + MELEE + 'kinds.war = { gold = 10, mute = "1h" }')
    club.say("alice", "create melee Zenobia")
    duel = club.start_group("alice", ["bob", "carol"], "melee")
    if is_paused:
        club.say("maude", f"mod pause {duel}")
    assert "bob" in club.say("maude", command).pings
    end = club.say("bob", "fell")
    assert club.duel(duel).places == [3, 1, 2]
    assert verifies(club, duel)
    if "erase" in command:
        assert not any(name in end.text + str(club.records()) for name in ("alice", "Zenobia"))


@pytest.mark.parametrize("command", ["mod ban @bob", "mod erase @bob confirm=yes"])
def test_an_open_challenge_goes_on_without_them_too(club, command):
    duel = club.say("alice", "challenge open melee").duel
    club.say("bob", "join")
    club.say("carol", "join")
    club.say("maude", command)
    club.say("alice", "start")
    assert [seat.name for seat in club.duel(duel).seats] == ["alice", "carol"]


@pytest.mark.parametrize("game", ["melee", "secret"])
@pytest.mark.parametrize(
    ("typed", "teams"), [("foes=7", list(range(8))), ("allies=1", [0, 1, 1, 0]), ("foes=2 allies=0", [0, 1, 1])]
)
def test_the_bot_fills_seats_and_practice_ends_when_its_player_is_out(club, game, typed, teams):
    duel = club.say("alice", f"solo {game} {typed}").duel
    assert club.duel(duel).teams == teams
    while not club.duel(duel).ending:
        assert club.awaited(duel) == ["alice"]
        club.move(duel)
    assert verifies(club, duel)
    assert club.duel(club.say("alice", f"rematch {duel}").duel).teams == teams


@pytest.mark.parametrize(
    "typed", ["melee foes=8", "melee foes=0", "melee allies=-1", "melee foes=many", "dragons foes=2"]
)
def test_practice_that_does_not_fit_the_game_is_refused(club, typed):
    club.say("alice", "help")
    club.refused("alice", f"solo {typed}")


def test_the_question_before_an_erasure_counts_group_fights_apart_from_what_it_voids(club):
    club.start_group("alice", ["bob", "carol"], "melee")
    assert "void" not in club.say("maude", "mod erase @alice")
    club.start("alice", "dave")
    asked = club.say("maude", "mod erase @alice")
    assert "voids 1 open duel" in asked
    assert "1 group fight" in asked


def test_an_open_challenge_lends_everyone_a_fighter_after_its_game_is_replaced_by_one_for_two(club):
    duel = club.say("alice", "challenge open melee").duel
    club.install("melee", TAPS)
    for name in EIGHT[1:]:
        club.say(name, "join")
    club.say("alice", "start")
    assert len({seat.sheet["name"] for seat in club.duel(duel).seats}) == len(EIGHT)
    club.play_out(duel)
