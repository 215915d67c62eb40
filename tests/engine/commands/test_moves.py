import re

import pytest

from engine.text.words import DAY
from tests.support.club import Club
from tests.support.duels import game_and_state, live


def other(name):
    return {"alice": "bob", "bob": "alice"}[name]


def test_a_move_is_one_message_with_the_dice_what_changed_and_what_comes_next(club):
    duel = club.start("alice", "bob")
    (mover,) = club.awaited(duel)
    heard = club.say(mover, 'punch "Have at you!"')
    assert len(heard.shown) == 1
    assert heard.pings == {other(mover)}
    for part in ("“Have at you!”", "rolls", "stamina 100 → 90", "/duel tail_club", "by 2027-01-18 08:00 UTC"):
        assert part in heard.public


def test_a_refused_move_rolls_nothing():
    def first_punch(fumbles):
        club = Club()
        (mover,) = club.awaited(club.start("alice", "bob"))
        for name, typed in [(other(mover), "punch"), (mover, "leafspeak"), (mover, "punch hard")][:fumbles]:
            club.refused(name, typed)
        return club.say(mover, "punch").text

    assert first_punch(fumbles=3) == first_punch(fumbles=0)


def test_a_move_without_a_duel_says_how_to_start_one(club):
    assert "/duel challenge @player" in club.refused("alice", "punch")


def test_either_player_can_yield_and_the_seed_follows(club):
    duel = club.start("alice", "bob")
    heard = club.say(other(club.awaited(duel)[0]), "yield")
    assert f"Dice seed: {club.duel(duel).seed}" in heard.public
    assert "is over" in club.refused("alice", f"punch {duel}")


def test_nothing_shows_the_seed_before_the_end(club):
    duel = club.start("alice", "bob")
    told = [club.move(duel), *(club.say("maude", f"{command} {duel}") for command in ("status", "log"))]
    assert not [heard for heard in told if club.duel(duel).seed in heard or heard.files]


def test_the_clock_restarts_after_every_move(club):
    duel = club.start("alice", "bob")
    club.wait(3 * DAY - 1)
    club.say(club.awaited(duel)[0], "rest")
    assert "ran out" not in club.wait(3 * DAY - 1)
    assert "ran out" in club.wait(1)


def test_the_move_or_the_place_tells_which_duel_is_meant(club):
    dragons, wolves = club.start("alice", "bob"), club.start("alice", "bob", "wolves")
    assert wolves in club.say("alice", "attack")
    assert dragons in club.say(club.awaited(dragons)[0], "rest")
    assert "Which duel" in club.refused("alice", "yield")
    assert wolves in club.say("alice", f"{wolves} yield")


def test_a_move_can_be_sent_privately_and_is_posted_in_public(club):
    duel = club.start("alice", "bob")
    (mover,) = club.awaited(duel)
    heard = club.say(mover, "rest", private=True)
    assert "to move" in heard.public
    assert "Done" in heard.to(mover)


def test_a_pick_typed_in_public_is_refused_without_being_repeated(club):
    club.start("alice", "bob", "warlords")
    heard = club.refused("alice", "pick strike evade strike")
    assert "private message" in heard
    assert "evade" not in heard


def test_the_public_sees_only_who_has_picked(club):
    duel = club.start("alice", "bob", "warlords")
    heard = club.move(duel)
    onlookers = [heard.public, *(club.say("maude", f"{command} {duel}").text for command in ("status", "log"))]
    assert not heard.public
    assert all("has picked" in text for text in onlookers[1:])
    cards = live(club.duel(duel)).game.secret_parts
    assert not [card for card in cards for text in onlookers if card in text.lower()]


def test_auto_needs_both_players_and_rolls_the_fight_out_in_one_post(club):
    duel = club.start("alice", "bob", "wolves")
    assert club.say("alice", "auto").pings == {"bob"}
    assert club.duel(duel).steps == 0
    heard = club.say("bob", "auto")
    assert len(heard.shown) == 1
    assert club.duel(duel).ending.reason == "fainted"


def test_auto_stops_when_either_fighter_is_down_to_until(club):
    duel = club.start("alice", "bob", "wolves")
    club.say("alice", "auto until=30")
    assert "to move" in club.say("bob", "auto")
    game, state = game_and_state(club.duel(duel))
    assert sorted(game.gauges(state, seat)[0].value <= 30 for seat in (0, 1)) == [False, True]


def test_an_offer_of_auto_can_be_withdrawn(club):
    duel = club.start("alice", "bob", "wolves")
    club.say("alice", "auto")
    club.say("alice", "auto off")
    club.say("bob", "auto")
    assert club.duel(duel).steps == 0


@pytest.mark.parametrize(("typed", "cause"), [("auto", "is a choice"), ("hand", "no secrets"), ("move", "Which move")])
def test_what_a_game_lacks_is_explained(club, typed, cause):
    club.start("alice", "bob")
    assert cause in club.refused("alice", typed)


def test_the_result_notifies_both_players_by_name(club):
    duel = club.start("alice", "bob")
    (idle,) = club.awaited(duel)
    assert re.search(rf"{duel} is over: \w+ \(@{other(idle)}\) beats \w+ \(@{idle}\)", club.wait("3d").public)


def test_a_secret_move_is_never_put_on_a_confirmation_button(club):
    duel = club.start("alice", "bob", "warlords")
    game, state = game_and_state(club.duel(duel))
    heard = club.say("alice", f"{game.spell(0, game.legal_moves(state, 0)[0])} confirm=ask", private=True)
    assert "Sent:" in heard.to("alice")
    assert not [command for command in heard.buttons.values() if command.startswith("pick")]
