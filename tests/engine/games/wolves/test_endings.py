import pytest

from engine.text.plain import plain_text
from engine.text.refusals import Illegal, Refusal
from tests.engine.games.wolves.duels import ASH, REEF, fight, hp, wolf


def bitten(damage, consenting=None):
    """Reef takes a bite at 0 HP."""
    bout = fight(reef=wolf(wounded_to=0))
    if consenting is not None:
        bout.play(consenting, "allow_death")
    bout.play(ASH, "attack", attack=damage)
    return hp(bout, REEF), bout.result


def test_a_wolf_fights_on_at_minus_4():
    assert bitten(4) == (-4, None)


def test_a_wolf_faints_at_minus_5():
    assert bitten(5) == (-5, (ASH, "fainted"))


@pytest.mark.parametrize("damage", [9, 10, 30])
def test_without_consent_hp_stops_at_minus_9(damage):
    assert bitten(damage) == (-9, (ASH, "fainted"))


@pytest.mark.parametrize("damage", [10, 30])
def test_with_consent_a_wolf_dies_at_minus_10_or_less(damage):
    assert bitten(damage, consenting=REEF) == (-damage, (ASH, "died"))


def test_with_consent_a_wolf_at_minus_9_only_faints():
    assert bitten(9, consenting=REEF) == (-9, (ASH, "fainted"))


def test_only_a_wolfs_own_player_can_consent_to_its_death():
    assert bitten(30, consenting=ASH) == (-9, (ASH, "fainted"))


@pytest.mark.parametrize("seat", [ASH, REEF])
def test_allowing_death_uses_no_turn(seat):
    bout = fight().play(seat, "allow_death")
    assert (bout.waiting, bout.state.turn) == ([ASH], 1)


def test_allowing_death_again_is_legal_and_changes_nothing():
    bout = fight().play(REEF, "allow_death")
    before = bout.state
    legal = [[move.move for move in bout.game.legal_moves(before, seat)] for seat in (ASH, REEF)]
    assert legal == [["attack", "allow_death"], ["allow_death"]]
    assert bout.play(REEF, "allow_death").state == before
    assert "already" in bout.told


def test_death_cannot_be_allowed_after_the_fight():
    with pytest.raises(Illegal, match="over"):
        fight().play(ASH, "yield").play(REEF, "allow_death")


def test_everyone_can_see_who_is_in_danger():
    bout = fight(wolf(wounded_to=0)).play(REEF, "allow_death")
    assert plain_text(bout.game.situation(bout.state)) == (
        "Ash is barely standing, and faints at -5.\nReef can die in this fight."
    )


@pytest.mark.parametrize("seat", [ASH, REEF])
def test_a_wolf_can_yield_at_any_time(seat):
    assert fight().play(seat, "yield").result == (1 - seat, "yield")


def test_the_awaited_wolf_loses_when_the_clock_runs_out():
    assert fight().play(ASH, "attack", attack=1).time_out().result == (ASH, "timeout")


def test_a_wolf_can_start_at_minus_4():
    assert hp(fight(wolf(wounded_to=-4)), ASH) == -4


@pytest.mark.parametrize("start", [-5, 31])
def test_a_wolf_cannot_start_fainted_or_above_its_maximum(start):
    with pytest.raises(Illegal, match="from -4 to 30"):
        fight(wolf(wounded_to=start))


def test_house_rules_cannot_put_death_before_fainting():
    with pytest.raises(Refusal, match="must be below faints_at"):
        fight(house_rules={"dies_at": -5})
