import pytest

from engine.text.refusals import Illegal, Refusal
from tests.engine.games.dragons.duels import ASH, HIT, MISS, REEF, dragon, duel, idle, legal, losses

TIEBREAK = {"tiebreak": True}


def armageddon(opener, ash=None, **options):
    bout = idle(duel(ash, options=TIEBREAK | options), 24)
    return bout.play(ASH, "repair", repair=1, first=opener + 1)


@pytest.mark.parametrize(("coin", "opener"), [(1, ASH), (2, REEF)])
def test_a_coin_says_who_opens(coin, opener):
    assert duel(first=coin).waiting == [opener]


def test_a_dragon_has_no_move_out_of_turn():
    assert legal(duel(), REEF) == []
    with pytest.raises(Illegal, match="It is Ash's move"):
        duel().play(REEF, "rest")


@pytest.mark.parametrize(("tournament", "start"), [(False, 110), (True, 100)])
def test_a_leader_starts_at_110_except_in_a_tournament(tournament, start):
    bout = duel(dragon(leader=True), options={"tournament": tournament})
    assert (set(bout.values(ASH).values()), set(bout.values(REEF).values())) == ({start}, {100})


@pytest.mark.parametrize("start", [{"health": 0}, {"armor": 101}, {"stamina": -1}, {"mana": 5}])
def test_a_start_that_is_lost_or_out_of_range_is_refused(start):
    with pytest.raises(Refusal, match=next(iter(start))):
        duel(dragon(**start))


def test_health_0_is_a_knockout():
    bout = duel(reef=dragon(health=1)).play(ASH, "punch", **HIT)
    assert (bout.result, bout.values(REEF)["health"], bout.waiting) == ((ASH, "knockout"), 0, [])


def test_a_dragon_can_yield_out_of_turn():
    assert duel().play(REEF, "yield").result == (ASH, "yield")


def test_the_awaited_dragon_loses_when_the_clock_runs_out():
    assert duel().time_out().result == (REEF, "timeout")


def test_move_25_draws_the_duel_when_both_have_more_than_15_health():
    bout = idle(duel(dragon(health=16)), 24)
    assert bout.result is None
    assert idle(bout).result == (None, "checkpoint")


@pytest.mark.parametrize("dragons", [(dragon(health=15), None), (None, dragon(health=15))])
def test_a_dragon_at_15_health_carries_the_duel_past_a_checkpoint(dragons):
    assert idle(duel(*dragons), 25).waiting == [REEF]


def test_the_next_checkpoint_follows_move_50():
    bout = idle(idle(duel(reef=dragon(health=15)), 25).play(REEF, "rest"), 23)
    assert bout.result is None
    assert idle(bout).result == (None, "checkpoint")


def test_a_lost_turn_is_not_a_move():
    bout = idle(duel(dragon("hivewing"), dragon(armor=0)).play(ASH, "neurotoxic_venom", hit=1), 23)
    assert bout.result is None
    assert idle(bout).result == (None, "checkpoint")


def test_a_knockout_comes_before_the_checkpoint():
    assert idle(duel(reef=dragon(health=30)), 24).play(ASH, "tackle", **HIT).result == (ASH, "knockout")


def test_the_checkpoint_comes_before_the_next_turns_poison():
    bout = idle(duel(dragon("nightwing"), dragon(health=88)), 24).play(ASH, "carrion_bite", **HIT)
    assert (bout.result, bout.values(REEF)["health"]) == ((None, "checkpoint"), 16)


def test_a_tournament_alone_starts_no_armageddon():
    assert idle(duel(options={"tournament": True}), 25).result == (None, "checkpoint")


def test_armageddon_is_a_fresh_duel_with_a_new_coin():
    bout = idle(duel(dragon("nightwing", armor=5), options=TIEBREAK), 24)
    bout.play(ASH, "carrion_bite", **HIT, first=1)
    assert (bout.result, bout.waiting, bout.state.turn) == (None, [ASH], 26)
    assert "carrion_bite" in legal(bout, ASH)
    assert (losses(idle(bout), ASH), losses(bout, REEF)) == ({}, {})


def test_no_effect_carries_into_armageddon():
    bout = idle(duel(dragon("seawing"), options=TIEBREAK), 24).play(ASH, "tail_smash", **HIT, first=2)
    assert "firebreath" in legal(bout, REEF)


def test_a_leader_starts_armageddon_at_110():
    assert set(armageddon(ASH, dragon(leader=True, health=50)).values(ASH).values()) == {110}


def test_rest_restores_only_stamina_in_armageddon():
    bout = armageddon(ASH).play(ASH, "tackle", **MISS).play(REEF, "punch", **HIT).play(ASH, "rest")
    assert losses(bout, ASH) == {"health": 8, "armor": 12, "stamina": 10}


@pytest.mark.parametrize("opener", [ASH, REEF])
def test_armageddon_goes_to_the_higher_health_at_a_checkpoint(opener):
    bout = idle(armageddon(opener).play(opener, "punch", **HIT), 24)
    assert bout.result == (opener, "checkpoint")
    assert "has more health: 100 to 92" in bout.told


@pytest.mark.parametrize("opener", [ASH, REEF])
def test_armageddon_on_equal_health_goes_to_the_dragon_who_did_not_open_it(opener):
    assert idle(armageddon(opener), 25).result == (1 - opener, "checkpoint")


def test_a_dragon_at_15_health_carries_armageddon_past_a_checkpoint():
    bout = armageddon(ASH, dragon("nightwing")).play(ASH, "carrion_bite", **HIT)
    assert idle(bout, 24).result is None
