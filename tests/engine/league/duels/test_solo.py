import json

import pytest

from engine.bouts.verification import verify
from engine.league.model.players import player_key
from engine.rules.registry import GAMES
from tests.support.club import Club
from tests.support.duels import live


@pytest.fixture
def club():
    return Club()


def kinds(club):
    return {item.kind for item in club.store.scan()} - {"receipt", "budget", "lane", "letter", "sandbox-clock"}


@pytest.mark.parametrize("game", GAMES)
def test_each_move_is_one_message_after_which_the_player_is_awaited_and_the_record_verifies(club, game):
    duel = club.say("alice", f"solo {game}").duel
    while not club.duel(duel).ending:
        assert club.awaited(duel) == ["alice"]
        heard = club.move(duel)
        assert [one.to for one in heard.shown].count("public") == 1
    assert "nothing lasts" in heard
    record = verify(club.say("alice", f"log {duel}").files[0].text).record
    assert {step["by"] for step in record.steps} == {0, 1}


@pytest.mark.parametrize("game", GAMES)
def test_it_leaves_nothing_but_its_own_record(club, game):
    club.say("alice", f"create {game} Mine")
    expected = {key: json.loads(body) for key, body in club.records().items()}
    duel = club.say("alice", f"solo {game}").duel
    club.play_out(duel)
    expected[player_key(club.league, club.duel(duel).challenger.player)]["last_duel"] = duel
    assert {key: json.loads(body) for key, body in club.records().items() if duel not in "".join(key)} == expected


def test_the_bot_is_in_no_list(club):
    duel = club.say("alice", "solo").duel
    assert duel not in club.say("bob", "duels")
    club.play_out(duel)
    for question in ("players", "standings", "stats @alice", "mod duels"):
        assert "duelbot" not in club.send("maude", question)


def test_a_newcomer_borrows_a_fighter_without_gaining_one(club):
    assert "alice plays Lumen" in club.say("alice", "solo angels")
    assert not kinds(club) & {"fighter", "purse"}


def test_the_bot_moves_first_when_it_is_faster(club):
    club.say("alice", "create zoids Slug speed=40 hp=400")
    heard = club.say("alice", "solo as=Slug vs=iron-bison")
    assert club.duel(heard.duel).steps == 2
    assert heard.pings == {"alice"}


def test_a_duel_that_the_bot_wins_before_the_first_move_still_shows_its_hash_and_seed(club):
    club.say("alice", "create zoids Slug speed=1 hp=1")
    heard = club.say("alice", "solo zoids")
    assert "Dice seed hash" in heard
    assert "Dice seed:" in heard
    assert verify(club.say("alice", f"log {heard.duel}").files[0].text).state.result.winner == 1


def test_a_fighter_that_no_ready_made_one_can_meet_faces_its_double(club):
    club.say("alice", "create zoids Hawk type=air")
    assert "Air cannot meet ground" in club.refused("alice", "solo zoids vs=iron-bison")
    assert "I play Shadow" in club.say("alice", "solo zoids")


def test_the_bots_pick_stays_secret_until_the_round_is_revealed(club):
    heard = club.say("alice", "solo warlords")
    picks = live(club.duel(heard.duel)).state.sides[1].picks
    assert picks
    for told in (heard, club.say("bob", f"log {heard.duel}"), club.say("bob", f"status {heard.duel}")):
        assert not any(pick in (told.public or told.text).lower() for pick in picks)


def test_the_bot_accepts_a_surrender(club):
    club.say("alice", "solo warlords")
    assert "accepts the surrender" in club.say("alice", "yield")


def test_the_bot_picks_again_after_a_missed_round(club):
    duel = club.say("alice", "solo warlords").duel
    club.wait("1d")
    assert (live(club.duel(duel)).state.turn, club.awaited(duel)) == (2, ["alice"])


def test_the_bot_agrees_to_auto_and_takes_its_turn_where_that_stops(club):
    duel = club.say("alice", "solo wolves").duel
    club.say("alice", "auto until=34")
    assert club.awaited(duel) == ["alice"]
    assert "nothing lasts" in club.say("alice", "auto")


@pytest.mark.parametrize("private", [False, True])
def test_one_that_is_left_ends_by_itself(club, private):
    club.say("alice", "help")
    club.say("alice", "solo", private=private)
    assert "ran out of time" in club.wait("3d")


def test_in_private_nothing_is_posted(club):
    club.say("alice", "help")
    heard = club.say("alice", "solo", private=True)
    assert "The duel begins" in heard.to("alice")
    assert "posted for all" not in heard
    assert not (heard.public)
    assert not (club.play_out(heard.duel).public)


@pytest.mark.parametrize("game", GAMES)
def test_a_rematch_has_the_same_fighters(club, game):
    old = club.say("alice", f"solo {game}").duel
    ending = club.say("alice", "yield")
    assert "only they can" in club.press("bob", ending, "Rematch")
    new = club.press("alice", ending, "Rematch").duel
    assert new != old
    assert live(club.duel(new)).game.fighters == live(club.duel(old)).game.fighters
    assert f"playing me in {new} already" in club.press("alice", ending, "Rematch")


def test_another_game_takes_the_place_of_the_last(club):
    old = club.say("alice", "solo").duel
    assert f"{old} is void" in club.say("alice", "solo wolves")


def test_a_forced_duel_starts_during_practice_and_outlasts_it(club):
    club.say("alice", "create dragons Ember")
    club.say("bob", "create dragons Reef")
    practice = club.say("alice", "solo").duel
    club.say("maude", "mod set approvals=off")
    forced = club.say("bob", "challenge @alice dragons mute").duel
    assert club.duel(forced).phase == "running"
    assert "Which duel" in club.refused("alice", "yield")
    club.say("alice", f"yield {practice}")
    assert f"still in duel {forced}" in club.refused("alice", "challenge @carol")


def test_a_fighter_in_a_real_duel_can_practise(club):
    club.start("alice", "bob")
    assert "The duel begins" in club.say("alice", "solo")


def test_a_muted_or_banned_player_cannot_practise(club):
    club.say("maude", 'mod mute @alice 1d "spam"')
    club.say("maude", 'mod ban @bob "spam"')
    assert "is muted" in club.refused("alice", "solo")
    assert "is banned" in club.refused("bob", "solo")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("solo dargons", "Did you mean dragons?"),
        ("solo @bob", "challenge @player"),
        ("solo as=Nobody", "no fighter named"),
        ("solo vs=Nobody", "no opponent"),
        ("solo rated=yes", "no option"),
    ],
)
def test_a_slip_is_named(club, words, cause):
    club.say("alice", "help")
    assert cause in club.refused("alice", words)


def test_a_mod_can_end_one_and_has_nothing_to_reverse(club):
    duel = club.say("alice", "solo").duel
    assert "nothing lasts" in club.say("maude", f"mod end {duel} @alice")
    assert "was practice" in club.send("maude", f'mod reverse {duel} draw "why not"')


def test_rules_that_never_give_the_turn_back_void_it(club):
    for rule in (
        "damage=1",
        "stamina=0",
        "hits_from=1",
        "penetration=100",
        "on_opponent.loses_turn=yes",
    ):
        club.say("maude", f"mod rule dragons moves.tackle.{rule}")
    for rule in (
        "start=1000",
        "checkpoint.every=1000",
        *(f"moves.{move}.damage=0" for move in ("punch", "tail_club", "bite", "firebreath", "mud_sling")),
    ):
        club.say("maude", f"mod rule dragons {rule}")
    heard = club.say("alice", "solo vs=silt")
    heard = heard if "void" in heard else club.say("alice", "rest")
    assert "200 moves in a row" in heard
