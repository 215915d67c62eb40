"""What a hand allows, how picks are typed, and who sees them."""

from itertools import product

import pytest

from engine.games.warlords import GAME
from engine.games.warlords.cards import PICKS, SKILLS
from engine.games.warlords.fighters import Officer
from engine.games.warlords.hands import Hand
from engine.text.messages import UserText
from engine.text.plain import plain_text
from engine.text.refusals import Illegal, Refusal, Unreadable
from tests.engine.games.warlords.duels import (
    ONE_OF_EACH,
    bp,
    duel,
    pairing,
    pick,
    random_states,
    rounds,
    situation,
    view,
)


def holding(hand, **officer):
    return duel(officer, hands=(hand, ONE_OF_EACH))


def read(bout, text, **typed):
    return bout.game.read_move(bout.state, 0, "pick", text.split(), typed).picks


@pytest.mark.parametrize(
    ("hand", "picks", "cause"),
    [
        (ONE_OF_EACH, "", "Pick three moves.*You gave none"),
        (ONE_OF_EACH, "strike stab", "You gave 2"),
        (ONE_OF_EACH, "strike stab slash slice", "You gave 4"),
        (ONE_OF_EACH, "strike strike stab", "use 2 × Strike, and you hold 1"),
        ("111111111", "strike strike guard", "use 1 × Guard, and you hold none"),
        ("117777777", "maul guard guard", "Maul needs 3 × Strike in your hand, and you hold 2"),
        ("111777777", "guard maul guard", "Maul can only take exchange 1"),
        ("222777777", "crush guard guard", "Crush can only take exchange 2"),
        ("111222777", "maul crush guard", "one skill a round"),
        ("333333777", "scare scare guard", "one skill a round"),
        ("666777777", "parry guard guard", "Parry takes the whole round"),
        ("888777777", "recover recover recover", "Recover takes the whole round"),
        ("333777777", "scare", "You gave 1"),
        ("647277777", "pound guard guard", "Pound needs Swing, Slice, Stab dealt next to each other"),
        ("135777777", "guard rush guard", "Rush needs Sweep, Slash, Strike"),
        ("642777777", "guard pound guard", "Pound can only take exchange 1"),
        ("531777777", "guard guard rush", "Rush can only take exchange 2"),
        ("531777777", "strike rush guard", "use 2 × Strike, and you hold 1. Each card is used once, a maneuver's"),
        (ONE_OF_EACH, "strike stab slahs", "Did you mean slash"),
    ],
)
def test_an_illegal_pick_is_refused_with_its_cause(hand, picks, cause):
    with pytest.raises(Refusal, match=cause):
        pick(holding(hand), 0, picks)


def test_a_pick_without_picks_is_refused():
    with pytest.raises(Illegal, match="Pick three moves"):
        duel().play(0, "pick")


def test_a_skill_must_be_known():
    with pytest.raises(Illegal, match="does not know Maul"):
        pick(holding("111777777", skills=["parry"]), 0, "maul guard guard")


@pytest.mark.parametrize(
    ("face", "skill"),
    list(zip("1234568", ["maul", "crush", "scare", "shout", "counter", "parry", "recover"], strict=True)),
)
def test_three_of_a_card_unlock_its_skill(face, skill):
    assert f"Unlocks: {skill.title()}" in view(holding(f"{face}7{face}7{face}7777"), 0)
    assert "Unlocks" not in view(holding(f"{face}7{face}777777"), 0)


def test_a_skill_uses_up_no_card():
    assert pick(holding("642447777"), 0, "pound shout slice").waiting == [1]


def test_both_maneuvers_can_be_played_beside_a_skill_and_hit_for_a_share_of_war():
    bout = rounds(("pound rush scare", "strike strike strike"), ash={"war": 99})
    assert bp(bout) == (99, 100 - 4 - 9 - 8)


@pytest.mark.parametrize("hand", ["642531337", "111222888", "666555999", ONE_OF_EACH])
def test_the_legal_picks_are_exactly_those_that_are_taken_each_listed_once(hand):
    bout = holding(hand)
    held = Hand(bout.state.sides[0].hand, SKILLS, bout.game.rules)
    taken = []
    for picks in (*product(PICKS), *product(PICKS, repeat=3)):
        try:
            held.check(picks, UserText)
        except Illegal:
            continue
        taken.append(picks)
    assert sorted(move.picks for move in bout.game.legal_moves(bout.state, 0)) == sorted(taken)


def test_an_officer_who_has_picked_has_no_legal_pick():
    bout = pick(duel(), 0, "strike stab slash")
    assert bout.game.legal_moves(bout.state, 0) == []


def test_every_legal_move_is_read_back_from_its_spelling():
    bout = holding("642531666").play(1, "yield")
    for move in bout.game.legal_moves(bout.state, 0):
        verb, *words = bout.game.spell(0, move).split()
        assert bout.game.read_move(bout.state, 0, verb, words, {}) == move
        assert set(words) <= set(GAME.secret_parts)


@pytest.mark.parametrize(
    "text", ["Strike, EVADE, slash!", "strike,evade,slash", "strike / evade / slash", "strike -> evade -> slash ."]
)
def test_picks_are_read_as_people_type_them(text):
    assert read(duel(), text) == ("strike", "evade", "slash")


def test_a_near_miss_gets_a_suggestion_and_no_guess():
    with pytest.raises(Unreadable, match=r"“evad” is no card, maneuver or skill. Did you mean evade"):
        read(duel(), "strike evad slash")


def test_picks_take_no_options():
    with pytest.raises(Unreadable, match="no options"):
        read(duel(), "strike evade slash", first=["stab"])


def test_a_renamed_card_is_shown_and_read_by_its_new_name():
    bout = duel(house_rules={"names.strike": "Dragon Fang"})
    assert read(bout, "dragon fang evade slash") == ("strike", "evade", "slash")
    assert UserText("Dragon Fang") in bout.game.private_view(bout.state, 0)[0].spans
    assert bout.game.label(bout.state, 0, bout.game.legal_moves(bout.state, 0)[0]) == "Dragon Fang, Stab, Slash"


def test_the_private_view_shows_the_hand_as_dealt_and_where_its_unlocks_go():
    assert view(holding("642531666"), 0).splitlines() == [
        "Hand: Swing Slice Stab Sweep Slash Strike Swing Swing Swing",
        "Unlocks: Pound (1st), Rush (2nd), Parry (alone)",
    ]


def test_the_private_view_shows_stunned_exchanges_and_the_pick_once_sent():
    bout = pick(rounds(("guard guard strike", "guard guard evade")), 0, "flee stab slash")
    assert view(bout, 0).splitlines()[1:] == ["Stun: exchange 1", "Sent: Flee Stab Slash"]


def test_the_fullest_private_view_fits_an_alert():
    bout = holding("531113355")
    bout.state = bout.state.with_side(0, stun=1)
    assert len(view(bout, 0)) < 140
    assert len(view(pick(bout, 0, "strike strike strike"), 0)) < 140


def seen_by_others(bout):
    return bout.told, situation(bout), bout.game.bars(bout.state), view(bout, 1)


def test_nobody_else_can_tell_one_hand_or_pick_from_another():
    first, second = holding("111222333"), holding("888999666")
    assert seen_by_others(first) == seen_by_others(second)
    assert seen_by_others(pick(first, 0, "maul stab slash")) == seen_by_others(pick(second, 0, "recover"))
    assert (first.told, situation(first)) == ("Ash has picked.", "Round 1.\nAsh has picked.")


def test_a_resolved_round_tells_nothing_of_the_next_hand():
    bouts = [
        pick(pick(duel(), 0, "strike stab slash"), 1, "guard evade stab", (hand, ONE_OF_EACH))
        for hand in ("111222333", "888999666")
    ]
    assert seen_by_others(bouts[0]) == seen_by_others(bouts[1])


def test_a_finished_duel_has_no_private_view():
    game = pairing(Officer(name="Ash", war=20), Officer(name="Reef", war=20))
    assert plain_text(game.private_view(random_states(game, 1)[-1], 0)) == ""
