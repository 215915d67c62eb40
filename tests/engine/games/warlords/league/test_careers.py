import pytest

from engine.text.words import DAY


@pytest.fixture
def left(club):
    """The BP with which alice has just won."""
    duel = club.begin("alice", "bob", "sparring")
    bp = club.wound_both(duel)[0]
    assert f"starts any duel with stakes at {bp} BP" in club.spare(duel, "alice", "bob")
    return bp


@pytest.mark.parametrize("seconds", [DAY - 1, DAY])
def test_a_winner_starts_with_the_bp_that_was_left_for_24_hours(club, left, seconds):
    club.wait(seconds)
    assert (f"at {left} BP" in club.sheet("alice")) == (seconds < DAY)
    assert club.bp(club.begin("carol", "alice", "feud")) == [80, left if seconds < DAY else 80]


def test_carried_bp_never_exceeds_a_halved_maximum(club, left):
    assert left > 40
    assert club.bp(club.begin("alice", "carol", "feud half_bp=yes")) == [40, 40]


def test_no_bp_is_carried_into_or_out_of_a_friendly(club, left):
    friendly = club.begin("alice", "carol", "friendly")
    assert club.bp(friendly) == [80, 80]
    club.wound_both(friendly)
    club.spare(friendly, "carol", "alice")
    assert club.bp(club.begin("alice", "carol", "feud")) == [left, 80]


def test_nobody_retires_out_of_carried_bp_until_a_mod_heals_it(club, left):
    club.refused("alice", "retire Alice confirm=yes")
    club.mod("heal @alice")
    club.say("alice", "retire Alice confirm=yes")


@pytest.mark.parametrize("seats", [[1], [0, 1]])
def test_whoever_fled_carries_their_bp(club, seats):
    club.mod("rule warlords moves.flee.chance=100")
    duel = club.begin("alice", "bob", "feud")
    club.wound_both(duel)
    club.flee(duel, *seats)
    assert club.bp(club.begin("alice", "bob", "feud")) == club.bp(duel)


def lose(club, times, loser="bob", winner="alice"):
    for _ in range(times):
        heard = club.beat(winner, loser, "sparring")
        club.wait("3d")
    return heard


def test_every_five_net_losses_cost_1_war(club):
    for war in (80, 79):
        lose(club, 4)
        assert f"WAR {war}," in club.sheet("bob")
        assert f"WAR falls from {war} to {war - 1}" in lose(club, 1)
    assert "WAR 78, 78 BP" in club.sheet("bob")


def test_each_win_cancels_a_loss(club):
    lose(club, 4)
    lose(club, 1, loser="alice", winner="bob")
    assert "1 more would cost 1 WAR" in lose(club, 1)
    assert "WAR falls from 80 to 79" in lose(club, 1)


def test_war_never_falls_to_nothing(club):
    club.mod("rule warlords tally.net_losses=1")
    club.say("bob", "create warlords Page war=1")
    lose(club, 1)
    assert "WAR 1," in club.sheet("bob")


def test_nobody_retires_out_of_net_losses_until_a_mod_forgives_them(club):
    lose(club, 2)
    assert "cannot retire with 2 net losses" in club.refused("bob", "retire Bob confirm=yes")
    club.mod("forgive @bob")
    assert "no net losses" in club.refused("maude", "mod forgive @bob")
    club.say("bob", "retire Bob confirm=yes")
