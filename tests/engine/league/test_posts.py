"""What the referee says of a move, and of an ending."""

import re

import pytest

from engine.bouts.bout import quoted
from engine.rules.narration import changes, condensed
from engine.rules.registry import GAMES, game_named
from engine.text.messages import Gauge, line
from engine.text.plain import plain_text
from tests.support.club import Club
from tests.support.duels import game_and_state


def first_pick(club, duel, seat):
    game, state = game_and_state(club.duel(duel))
    return game.spell(seat, game.turn_moves(state, seat)[0])


def test_a_fighters_line_has_its_first_gauge_and_whatever_changed():
    before = [Gauge("health", 9, 9), Gauge("armor", 5, 5), Gauge("stamina", 7, 7)]
    after = [*before[:2], Gauge("stamina", 0, 7)]
    assert plain_text([changes(before, after)]) == "health 9/9, stamina 7 → 0"
    assert plain_text([changes([], after)]) == "health 9/9, armor 5/5, stamina 0/7"


def test_condensed_narration_keeps_every_word_in_order():
    lines = [line(text) for text in ("A long first line.", "b", "c", "A long last line.")]
    assert plain_text(condensed(lines, 3)) == "A long first line.\nb c\nA long last line."
    assert plain_text(condensed(lines, 0)) == "A long first line. b c A long last line."


def test_moves_the_board_and_the_result_say_whose_fighter_is_whose():
    club = Club()
    duel = club.start("alice", "bob")
    for heard in (club.move(duel), club.say("carol", f"status {duel}")):
        assert "Updraft (alice)" in heard
        assert "Silt (bob)" in heard
    ending = club.say("alice", "yield").public.splitlines()
    assert ending[0] == f"{duel} is over: Silt (@bob) beats Updraft (@alice)."
    assert [row for row in ending if club.duel(duel).seed in row and club.duel(duel).mark in row]


@pytest.mark.parametrize(("option", "outcome"), [("", "is a draw"), ("tiebreak=yes", "Armageddon")])
def test_a_checkpoint_is_explained_only_when_it_is_near(option, outcome):
    club = Club()
    club.say("maude", "mod rule dragons checkpoint.every=7")
    duel = club.start("alice", "bob", option)
    posts = [club.say(club.awaited(duel)[0], "rest").public for _ in range(6)]
    assert ["heckpoint" in post for post in posts] == [False, False, True, True, True, True]
    assert re.search(f"after move 7: unless .* 15 health .*{outcome}", posts[-1])


def test_a_pick_is_answered_privately_and_the_rounds_buttons_still_work():
    club = Club()
    club.say("alice", "challenge @bob warlords")
    round_one = club.say("bob", "accept")
    picked = club.say("alice", first_pick(club, round_one.duel, 0), private=True)
    assert not picked.public
    assert "Sent:" in picked.to("alice")
    assert "bob to move" in club.say("carol", f"status {round_one.duel}")
    for part in first_pick(club, round_one.duel, 1).split()[1:]:
        club.wait(3)
        club.press("bob", round_one, part.capitalize())
    assert "Exchange 1" in club.press("bob", round_one, "Send").public


def test_role_play_with_a_pick_is_told_at_once_without_the_pick():
    club = Club()
    duel = club.start("alice", "bob", "warlords")
    pick = first_pick(club, duel, 0)
    heard = club.say("alice", f'{pick} "He roars."', private=True)
    assert "He roars." in heard.public
    assert not any(part in heard.public.lower() for part in pick.split()[1:])
    assert "Send" in heard.buttons


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("It's the wolves' turn.", "“It's the wolves' turn.”"),
        ('"Yield!" she hisses.', '"Yield!" she hisses.'),
        ("She hisses, ‘Yield!’", "She hisses, ‘Yield!’"),
        ("*lunges*", "*lunges*"),
    ],
)
def test_role_play_gets_quotation_marks_only_if_it_has_none(typed, shown):
    assert plain_text([quoted(typed)]) == shown


@pytest.mark.parametrize("game", GAMES)
def test_narration_uses_the_leagues_name_for_every_move_that_is_made(game):
    names = {verb: f"x{verb.replace('_', '')}x" for verb in game_named(game).verbs}
    club = Club()
    for verb, name in names.items():
        club.say("maude", f"mod rename {game} {verb}={name}")
    for _ in range(3):
        duel = club.start("alice", "bob", f"{game} friendly")
        while not club.duel(duel).ending:
            pairing, state = game_and_state(club.duel(duel))
            seat = pairing.waiting(state)[0]
            move = club.random.choice(pairing.legal_moves(state, seat))
            is_secret = move.move == pairing.secret_verb
            heard = club.send(("alice", "bob")[seat], pairing.spell(seat, move), private=is_secret)
            told = "\n".join(plain_text(one.message.beside_buttons) for one in heard.shown if one.to == "public")
            assert names[move.move] in told or (not told and (is_secret or heard.refused)), heard


def test_the_answers_to_a_surrender_are_told_by_the_leagues_names():
    club = Club()
    club.say("maude", "mod rename warlords spare=mercy")
    club.say("maude", "mod rename warlords refuse=scorn")
    club.start("alice", "bob", "warlords")
    for name in ("scorn", "mercy"):
        club.say("alice", "yield")
        assert f"Zhao Yun uses {name}" in club.say("bob", name)
