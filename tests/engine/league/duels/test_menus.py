"""Whatever a file's moves are, buttons reach each of them, within every platform's limits."""

import pytest

from engine.league.model.duel_log import log_entries
from engine.storage.unit_of_work import UnitOfWork
from tests.support.club import Club
from tests.support.game_files import TAPS, with_moves

PARTS = 'with = { aim = ["high", "low"], pace = ["fast", "slow", "even"] }'
LONG = "удар_сверху_с_разворота"
TEN, SIXTY = ([f"cut{number}" for number in range(count)] for count in (10, 60))


def begin(text):
    club = Club()
    club.install("many", text)
    duel = club.say("alice", "challenge @bob many").duel
    return club, duel, club.say("bob", "accept")


def public_buttons(heard):
    return {button.label: button.command for one in heard.shown if one.to == "public" for button in one.message.buttons}


def last_move(club, duel):
    return list(log_entries(UnitOfWork(club.store), club.duel(duel)))[-1].steps[-1].move


@pytest.mark.parametrize("turns", ["together", "alternate"])
@pytest.mark.parametrize(
    ("moves", "parts", "taps", "made"),
    [
        (["cut", "stab"], "", ["Stab"], {"move": "stab"}),
        (["cut", LONG], "", ["Удар сверху с разворота"], {"move": LONG}),
        (TEN, PARTS, ["Cut7", "Low", "Slow"], {"move": "cut7", "aim": "low", "pace": "slow"}),
        (TEN, PARTS, ["Cut1", "Low", "Cut7", "High", "Slow"], {"move": "cut7", "aim": "high", "pace": "slow"}),
        ([*TEN, LONG], PARTS, ["Удар сверху с разворота", "Low", "Even"], {"move": LONG, "aim": "low", "pace": "even"}),
        (SIXTY, "", ["Cut3"], {"move": "cut3"}),
        (SIXTY, "", ["More moves", "More moves", "Cut59"], {"move": "cut59"}),
        (SIXTY, 'with.aim = ["high", "low"]', ["More moves", "Cut30…", "low"], {"move": "cut30", "aim": "low"}),
    ],
)
def test_a_move_is_made_by_taps_alone(turns, moves, parts, taps, made):
    club, duel, heard = begin(with_moves(moves, turns=turns, parts=parts))
    under_the_turn = buttons = public_buttons(heard)
    for tap in taps:
        assert club.duel(duel).steps == 0
        command = buttons.get(tap) or under_the_turn.get(tap) or next(buttons[one] for one in buttons if tap in one)
        heard = club.say("alice", command, pressed=True)
        buttons = heard.buttons
        assert turns == "alternate" or not (heard.public or heard.to("bob"))
    assert last_move(club, duel) == made


def test_a_pick_counts_only_in_private_with_or_without_its_verb():
    club, duel, _ = begin(with_moves(["cut", "stab"]))
    for typed in ("stab", "pick stab", "move stab", "draft stab"):
        assert "Others can read that" in club.refused("alice", typed)
    assert "stab" in club.say("alice", "stab", private=True).to("alice").lower()
    assert club.awaited(duel) == ["bob"]
    assert club.say("bob", "pick cut", private=True).public


def test_what_everyone_sees_is_the_same_whichever_pick_was_made():
    def seen_after(pick):
        club, duel, _ = begin(with_moves(["cut", "stab"]))
        club.say("alice", pick, private=True)
        answers = [club.say(name, f"{ask} {duel}") for name in ("bob", "maude") for ask in ("status", "log")]
        return [(heard.text, heard.buttons) for heard in (*answers, club.say("bob", "odds"), club.wait("20h"))]

    assert seen_after("cut") == seen_after("stab")


def test_without_buttons_each_player_is_told_the_picks_that_are_theirs():
    club, _, _ = begin(with_moves(["cut", "stab"], parts='cooldown = 1\nwith.aim = ["high", "low"]'))
    club.say("alice", "cut low", private=True)
    heard = club.say("bob", "stab", private=True)
    assert "privately: /duel stab high/low · /duel cut high/low" in heard.public
    assert heard.to("alice").endswith("here: /duel stab high/low")


def test_a_short_form_is_spent_with_its_turn():
    club, _, heard = begin(with_moves([LONG, "cut"], turns="alternate"))
    command = heard.buttons["Удар сверху с разворота"]
    club.refused("bob", command, pressed=True)
    club.say("alice", command, pressed=True)
    assert "earlier turn" in club.refused("bob", command, pressed=True)


def test_a_move_that_is_named_like_a_command_leaves_a_challenge_alone():
    club, duel, _ = begin(TAPS.replace("moves.rest", "moves.accept"))
    assert club.duel(duel).is_running
    assert "rests" in club.say("alice", "accept").public
