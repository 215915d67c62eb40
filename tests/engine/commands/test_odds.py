import re

import pytest

from engine.rules.registry import GAMES
from tests.support.club import Club
from tests.support.duels import live


@pytest.fixture
def club():
    return Club()


@pytest.mark.parametrize("game", GAMES)
def test_odds_go_to_the_asker_alone_and_change_nothing(club, game):
    club.say("alice", f"solo {game}")
    before = club.records()
    heard = club.say("alice", "odds")
    assert "odds for" in heard.to("alice")
    assert not heard.public
    assert len(heard.text) < 1800
    assert club.records() == before


def test_each_move_has_its_chance_to_hit_its_damage_and_its_chance_to_win(club):
    club.say("maude", "mod rule dragons moves.tackle.damage=300")
    duel = club.start("alice", "bob", "dragons")
    heard = club.say(club.awaited(duel)[0], "odds")
    assert re.search(r"Move +Hit +health +armor +shield +Win", heard.text)
    assert re.search(r"Punch +83.3% +4.4 +6.7 +5.6 +0%", heard.text)
    assert re.search(r"Tackle +83.3% +83.3 +83.3 +0.0 +83.3%", heard.text)


def test_odds_are_for_whoever_is_to_move(club):
    club.start("alice", "bob", "wolves")
    assert "It is alice's move" in club.refused("bob", "odds")
    assert "not in a duel" in club.refused("carol", "odds")


def test_an_answer_has_the_odds_of_the_attack_that_it_meets(club):
    duel = club.start("alice", "bob", "angels friendly")
    club.say(club.awaited(duel)[0], "attack")
    heard = club.say(club.awaited(duel)[0], "odds")
    assert re.search(r"Move +Get hit +life +Lose\nDodge +83.3%", heard.text)  # one d6 for SPD under 10


def test_the_odds_do_not_give_a_private_certificate_away(club):
    club.say("bob", "create angels Veil spd=1 private=yes")
    club.start("alice", "bob", "angels friendly")
    assert "is private" in club.refused("alice", "odds")


def test_a_referees_style_points_count(club):
    club.say("alice", "create angels Dart spd=15")
    club.start("alice", "bob", "angels friendly")
    plain = club.say("alice", "odds").text
    club.say("maude", "angels style @alice 20")
    assert club.say("alice", "odds").text != plain


def test_what_beats_what_is_told_for_the_hand_held_and_never_in_the_open(club):
    club.say("maude", "mod rule warlords hand_size=12")
    duel = club.start("alice", "bob", "warlords friendly")
    hand = live(club.duel(duel)).state.sides[0].hand
    answer, letter = club.say("alice", "odds").shown
    assert "sent you that privately" in str(answer.message)
    told = club.say("alice", "odds", private=True).text
    assert letter.to == "alice"
    assert set(hand) <= {name.lower() for name in re.findall(r"^(\w+): ", told, re.M)}
    assert "Strike: beats Slash 7, Slice 7, Sweep 7, Swing 7, Guard 3; loses to Evade (stun)" in told
