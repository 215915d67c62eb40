import pytest

from engine.text.words import DAY


@pytest.fixture
def left(camp):
    """The BP with which alice has just won."""
    duel = camp.begin("alice", "bob", "sparring")
    bp = camp.wound_both(duel)[0]
    assert f"starts any duel with stakes at {bp} BP" in camp.spare(duel, "alice", "bob")
    return bp


@pytest.mark.parametrize("seconds", [DAY - 1, DAY])
def test_a_winner_starts_with_the_bp_that_was_left_for_24_hours(camp, left, seconds):
    camp.wait(seconds)
    assert (f"at {left} BP" in camp.sheet("alice")) == (seconds < DAY)
    assert camp.bp(camp.begin("carol", "alice", "feud")) == [80, left if seconds < DAY else 80]


def test_carried_bp_never_exceeds_a_halved_maximum(camp, left):
    assert left > 40
    assert camp.bp(camp.begin("alice", "carol", "feud half_bp=yes")) == [40, 40]


def test_no_bp_is_carried_into_or_out_of_a_friendly(camp, left):
    friendly = camp.begin("alice", "carol", "friendly")
    assert camp.bp(friendly) == [80, 80]
    camp.wound_both(friendly)
    camp.spare(friendly, "carol", "alice")
    assert camp.bp(camp.begin("alice", "carol", "feud")) == [left, 80]


def test_nobody_retires_out_of_carried_bp_until_a_mod_heals_it(camp, left):
    camp.refused("alice", "retire Alice confirm=yes")
    camp.mod("heal @alice")
    camp.say("alice", "retire Alice confirm=yes")


@pytest.mark.parametrize("seats", [[1], [0, 1]])
def test_whoever_fled_carries_their_bp(camp, seats):
    camp.mod("rule warlords moves.flee.chance=100")
    duel = camp.begin("alice", "bob", "feud")
    camp.wound_both(duel)
    camp.flee(duel, *seats)
    assert camp.bp(camp.begin("alice", "bob", "feud")) == camp.bp(duel)


def lose(camp, times, loser="bob", winner="alice"):
    for _ in range(times):
        heard = camp.beat(winner, loser, "sparring")
        camp.wait("3d")
    return heard


def test_every_five_net_losses_cost_1_war(camp):
    for war in (80, 79):
        lose(camp, 4)
        assert f"WAR {war}," in camp.sheet("bob")
        assert f"WAR falls from {war} to {war - 1}" in lose(camp, 1)
    assert "WAR 78, 78 BP" in camp.sheet("bob")


def test_each_win_cancels_a_loss(camp):
    lose(camp, 4)
    lose(camp, 1, loser="alice", winner="bob")
    assert "1 more would cost 1 WAR" in lose(camp, 1)
    assert "WAR falls from 80 to 79" in lose(camp, 1)


def test_war_never_falls_to_nothing(camp):
    camp.mod("rule warlords tally.net_losses=1")
    camp.say("bob", "create warlords Page war=1")
    lose(camp, 1)
    assert "WAR 1," in camp.sheet("bob")


def test_nobody_retires_out_of_net_losses_until_a_mod_forgives_them(camp):
    lose(camp, 2)
    assert "cannot retire with 2 net losses" in camp.refused("bob", "retire Bob confirm=yes")
    camp.mod("forgive @bob")
    assert "no net losses" in camp.refused("maude", "mod forgive @bob")
    camp.say("bob", "retire Bob confirm=yes")
