"""Stuns, the carry, the clock, surrender and the endings."""

import pytest

from engine.text.plain import plain_text
from engine.text.refusals import Illegal, Unreadable
from tests.engine.games.warlords.duels import bp, duel, pick, rounds, situation, time_out

GUARDS = "guard guard guard"


def verdict(bout):
    return plain_text([bout.game.verdict(bout.state.result)])


def test_the_second_pick_resolves_the_round_from_either_seat():
    bout = pick(duel(), 1, "slash guard evade")
    assert (bout.waiting, bout.state.turn, bp(bout)) == ([0], 1, (100, 100))
    pick(bout, 0, "strike guard evade")
    assert (bout.waiting, bout.state.turn, bp(bout)) == ([0, 1], 2, (100, 95))


def test_picks_are_final():
    with pytest.raises(Illegal, match=r"picks are final\. The round waits for Reef"):
        pick(pick(duel(), 0, "strike stab slash"), 0, "guard stab slash")


def test_the_carry_grows_through_any_number_of_draws_and_into_the_next_round():
    draws = ("strike strike strike", "stab stab stab")
    assert "The next hit carries +30." in situation(rounds(draws, draws))
    assert bp(rounds(draws, draws, ("slash guard guard", "stab guard guard"))) == (67, 100)


def test_a_stun_lasts_into_the_next_round_and_costs_the_pick():
    bout = rounds(("guard guard strike", "guard guard evade"), ("flee strike guard", "swing swing guard"))
    assert bp(bout) == (99, 95)
    assert "Exchange 1: Ash, stunned, meets Reef's Swing." in bout.told


def test_a_stance_resumes_after_a_stun():
    assert bp(rounds(("guard guard strike", "guard guard evade"), ("parry", "stab stab stab"))) == (97, 94)


def test_a_new_stun_does_not_add_to_an_old_one():
    longer = {"moves.evade.stun": 4}
    first = ("guard guard strike", "guard guard evade")
    assert rounds(first, (GUARDS, "guard crush guard"), house_rules=longer).state.sides[0].stun == 1


def test_a_new_stun_replaces_a_shorter_remainder():
    first = ("guard guard strike", "guard guard evade")
    bout = rounds(first, (GUARDS, "maul swing swing"), house_rules={"moves.evade.stun": 2})
    assert (bp(bout), bout.state.sides[0].stun) == ((88, 100), 0)


def test_recover_is_open_twice_and_then_heals():
    assert bp(rounds(("recover", "strike strike strike"), ash={"start": {"bp": 50}})) == (50, 100)


def test_recover_heals_after_an_earlier_stun():
    first = ("guard guard strike", "guard guard evade")
    assert bp(rounds(first, ("recover", GUARDS), ash={"start": {"bp": 50}})) == (60, 100)


def test_recover_is_lost_when_exchange_3_is_stunned():
    assert bp(rounds(("recover", "guard crush swing"))) == (93, 100)


def test_recover_stops_at_the_bp_that_halving_and_drink_allow():
    bout = rounds(("recover", GUARDS), ash={"drunk": True, "start": {"bp": 30}}, options={"half_bp": True})
    assert bp(bout) == (37, 50)


def test_evade_is_open_after_the_opponents_maul_even_one_that_drew():
    assert bp(rounds(("maul sweep strike", "scare evade evade"))) == (100, 92)


def test_evade_is_open_after_the_opponents_crush_but_not_before():
    assert bp(rounds(("sweep crush strike", "evade shout evade"))) == (100, 100 - 6 - 5)


def test_evade_works_again_in_the_next_round():
    bout = rounds(("maul guard guard", "scare guard guard"), ("sweep guard guard", "evade guard guard"))
    assert bp(bout) == (100, 94)


def test_a_crush_lost_to_a_stun_leaves_evade_working():
    bout = rounds(("strike crush sweep", "evade guard evade"))
    assert bp(bout) == (100, 94)


def test_a_stunned_guard_does_not_help_the_opponent_flee():
    bout = rounds(("evade flee guard", "strike guard guard"), flee=11)
    assert bout.result is None
    assert "Ash is cut off (d100: 11, needing 10 or less)." in bout.told


def test_each_attempt_to_flee_rolls_its_own_die():
    bout = rounds(("flee flee flee", GUARDS), flee=[51, 51, 50])
    assert (bout.result, verdict(bout)) == ((1, "fled"), "Ash has fled. The field belongs to Reef!")


def test_both_fleeing_is_a_draw():
    bout = rounds(("flee guard guard", "flee guard guard"))
    assert (bout.result, verdict(bout)) == ((None, "fled"), "The field is empty. The duel is a draw.")


def test_a_knockout_ends_the_round_at_0_bp_and_deals_no_hand():
    bout = pick(duel(reef={"start": {"bp": 2}}), 0, "strike flee guard")
    bout.play(1, {"move": "pick", "picks": ["slash", "strike", "stab"]})
    assert (bp(bout), bout.result, bout.waiting) == ((100, 0), (0, "knockout"), [])
    assert verdict(bout) == "Reef is struck to the ground. The field belongs to Ash!"


def test_an_undecided_last_round_is_a_draw_and_deals_no_hand():
    bout = rounds((GUARDS, GUARDS), options={"max_rounds": 2})
    assert situation(bout) == "Round 2 of 2."
    pick(bout, 0, "strike stab slash").time_out()
    assert (bout.result, bp(bout)) == ((None, "rounds"), (100, 88))
    assert verdict(bout).endswith("The duel is a draw.")


def test_a_knockout_in_the_last_round_is_a_win():
    bout = rounds(("guard guard strike", GUARDS), reef={"start": {"bp": 1}}, options={"max_rounds": 1})
    assert bout.result == (0, "knockout")


def test_an_officer_who_misses_the_deadline_is_open_for_the_round():
    bout = time_out(pick(duel(), 1, "strike swing stab"))
    assert (bp(bout), bout.waiting) == ((91, 100), [0, 1])
    assert bout.told.startswith("Ash misses the deadline (1 of 3).")
    assert "Ash has missed 1 of 3 deadlines." in situation(bout)


def test_a_third_miss_in_a_row_or_not_loses_before_the_round_is_resolved():
    bout = time_out(time_out(duel()))
    pick(pick(bout, 0, "guard evade strike"), 1, "guard evade stab")
    pick(bout, 0, "flee strike stab").time_out()
    assert (bout.result, bp(bout), bout.told) == ((0, "timeout"), (100, 100), "Reef misses the deadline (3 of 3).")


def test_a_third_miss_loses_to_a_second():
    bout = time_out(time_out(pick(duel(), 0, "guard evade strike"))).time_out()
    assert (bout.result, verdict(bout)) == ((0, "timeout"), "Reef has missed too many deadlines. Ash wins by forfeit.")


def test_third_misses_together_are_a_draw():
    bout = time_out(time_out(duel())).time_out()
    assert bout.result == (None, "timeout")
    assert verdict(bout).endswith("The duel is a draw.")


def test_yield_only_offers_surrender_at_any_time_and_again():
    bout = pick(duel(), 0, "strike stab slash").play(0, "yield").play(0, "yield")
    assert (bout.result, bout.waiting, bout.state.turn) == (None, [1], 1)
    assert "Ash offers to surrender. Reef can answer /duel spare and win, or /duel refuse." in situation(bout)


def test_sparing_wins_even_after_picking():
    bout = pick(duel(), 1, "strike stab slash").play(0, "yield").play(1, "spare")
    assert (bout.result, verdict(bout)) == ((1, "yield"), "Reef accepts the surrender, spares Ash, and wins.")


def test_refusing_uses_up_the_opponents_offer_and_leaves_ones_own():
    bout = duel().play(0, "yield").play(1, "yield").play(1, "refuse")
    with pytest.raises(Illegal, match="Ash is not offering"):
        bout.play(1, "spare")
    assert bout.play(0, "spare").result == (0, "yield")


@pytest.mark.parametrize("verb", ["spare", "refuse"])
def test_nobody_answers_their_own_offer(verb):
    with pytest.raises(Illegal, match="Reef is not offering"):
        duel().play(0, "yield").play(0, verb)


def test_an_offer_outlasts_one_pick_and_lapses_with_the_round():
    bout = pick(duel().play(0, "yield"), 0, "strike stab slash")
    assert [move.move for move in bout.game.legal_moves(bout.state, 1)][-2:] == ["spare", "refuse"]
    with pytest.raises(Illegal, match="not offering"):
        time_out(bout).play(1, "spare")


def test_an_answer_takes_no_picks():
    with pytest.raises(Unreadable, match="does not belong"):
        duel().play(0, "yield").play(1, {"move": "spare", "picks": []})


def test_an_unknown_verb_is_refused():
    with pytest.raises(Unreadable, match="no move “strike”"):
        duel().play(0, "strike")
