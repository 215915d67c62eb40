import pytest

from engine.league.duels.hooks import DuelHooks
from engine.league.model.duels import TOURNAMENT
from engine.text.words import DAY
from tests.engine.games.dragons.league.steps import force, lose, opening_health, rest, seawings, thrones
from tests.support.club import Club
from tests.support.duels import live

TERMS = 'reward terms="a pearl against a scroll"'


@pytest.fixture
def club():
    return seawings()


def test_the_default_kind_is_a_friendly_that_can_be_declined_and_costs_nothing():
    club = Club()
    assert "friendly" in club.say("alice", "challenge @bob")
    club.say("bob", "decline")
    assert "muted" not in lose(club, "bob", club.start("alice", "bob"))


def test_a_reward_duel_needs_terms(club):
    assert "terms=" in club.refused("alice", "challenge @bob reward")


def test_a_rewards_terms_are_shown_before_accepting_and_recorded_with_the_result(club):
    offer = club.say("alice", f"challenge @bob {TERMS}")
    assert "a pearl against a scroll" in offer
    club.say("bob", "accept")
    result = lose(club, "bob", offer.duel)
    assert "Ember wins the reward, on these terms: “a pearl against a scroll”" in result
    assert "muted" not in result
    assert f"Won the reward of {offer.duel}: “a pearl against a scroll”" in club.say("carol", "sheet @alice")
    assert "reward" not in club.say("carol", "sheet @bob")


def test_a_mute_duel_starts_at_once_with_its_stakes_stated_and_cannot_be_declined(club):
    heard = club.say("alice", "challenge @bob mute")
    assert "the loser is muted for 7 days" in heard
    assert "The duel begins" in heard
    assert "is running" in club.refused("bob", f"decline {heard.duel}")


@pytest.mark.parametrize("option", ["clock=1h", 'terms="x"', "rated=no", "tiebreak=yes", "vs=Tide"])
@pytest.mark.parametrize("kind", ["mute", "throne"])
def test_a_forced_duel_takes_no_options(kind, option):
    assert "takes no options" in seawings("bob").refused("alice", f"challenge @bob {kind} {option}")


def test_a_mute_lasts_seven_days_in_every_game(club):
    assert "bob is muted until" in lose(club, "bob", force(club, "alice", "bob", "mute")).public
    club.wait(7 * DAY - 1)
    assert "bob is muted until" in club.say("bob", "sheet")
    assert "bob is muted" in club.refused("bob", "challenge @carol wolves")
    club.say("carol", "challenge @bob")
    assert "bob is muted" in club.refused("bob", "accept")
    club.wait(1)
    assert "The duel begins" in club.say("bob", "accept")


def test_running_out_of_time_costs_the_mute(club):
    (idle,) = club.awaited(force(club, "alice", "bob", "mute"))
    assert f"{idle} is muted until" in club.wait("3d")


@pytest.mark.parametrize("kind", ["death", TERMS])
def test_a_draw_costs_nobody_anything(club, kind):
    assert "nothing that was at stake is won or lost" in rest(club, club.start("alice", "bob", kind))
    club.start("bob", "alice")


def test_nothing_is_forced_within_seven_days_after_a_mute(club):
    lose(club, "bob", force(club, "alice", "bob", "mute"))
    assert "bob is muted, so no duel can be forced" in club.refused("carol", "challenge @bob mute")
    club.wait(14 * DAY - 1)
    assert "bob was lately muted" in club.refused("carol", "challenge @bob mute")
    club.wait(1)
    assert "The duel begins" in club.say("carol", "challenge @bob mute")


def test_creating_a_dragon_says_that_it_is_consent():
    assert "you can be forced into a duel" in Club().say("alice", "create dragons Ember")


def test_nothing_is_forced_on_a_stranger_a_ready_made_dragon_or_a_retired_one(club):
    lose(club, "erin", club.start("alice", "erin"))
    club.say("bob", "retire Tide confirm=yes")
    for target in ("frank", "erin", "bob"):
        assert "no dragon of their own" in club.refused("alice", f"challenge @{target} mute")


def test_using_a_ready_made_dragon_does_not_hide_the_one_that_was_made(club):
    lose(club, "erin", club.start("alice", "erin"))
    club.say("erin", "create dragons Gale")
    club.say("erin", "use Updraft")
    assert "against Gale" in club.say("alice", "challenge @erin mute")


def test_a_player_who_is_away_is_not_forced_and_forces_nobody(club):
    club.say("bob", "away")
    assert "bob is away" in club.say("alice", "sheet @bob")
    assert "bob is away" in club.refused("alice", "challenge @bob mute")
    assert "You are away" in club.refused("bob", "challenge @alice mute")
    assert "away since" in club.refused("bob", "away")
    club.say("bob", "back")
    assert "not away" in club.refused("bob", "back")
    assert "The duel begins" in club.say("alice", "challenge @bob mute")


def test_going_away_stops_no_clock(club):
    duel = club.start("alice", "bob")
    assert f"The clock still runs in {duel}" in club.say(club.awaited(duel)[0], "away")
    assert "ran out of time" in club.wait("3d")


def test_a_mute_duel_is_refused_while_either_dragon_is_in_a_duel(club):
    duel = club.start("alice", "bob")
    assert f"Tide is in duel {duel}" in club.refused("carol", "challenge @bob mute")
    assert f"in duel {duel}" in club.refused("bob", "challenge @carol mute")


def test_a_block_stops_every_kind_but_a_throne_duel():
    club = seawings("bob")
    club.say("bob", "block @alice", private=True)
    for kind in ("friendly", "mute", "death", TERMS):
        club.refused("alice", f"challenge @bob {kind}")
    assert "The duel begins" in club.say("alice", "challenge @bob throne")


def test_a_death_duel_states_its_stakes_and_can_be_declined(club):
    assert "dies for good, and its player is muted for 7 days" in club.say("alice", "challenge @bob death")
    assert "declined" in club.say("bob", "decline")


def test_a_death_duel_kills_and_mutes_and_a_new_dragon_does_not_end_the_mute(club):
    result = lose(club, "bob", club.start("alice", "bob", "death"))
    assert "Tide is dead" in result
    assert "bob is muted until" in result
    club.refused("bob", "use Tide")
    club.say("bob", "create dragons Surf")
    assert "bob is muted" in club.refused("bob", "challenge @carol")


def test_a_dead_leader_leaves_the_throne_empty():
    club = seawings("bob")
    assert "leaves the SeaWing throne empty" in lose(club, "bob", club.start("alice", "bob", "death"))
    assert "Empty: every tribe" in thrones(club)


def test_a_duel_keeps_the_mute_that_it_started_with(club):
    club.say("maude", f"mod rule dragons stakes.mute={DAY}")
    heard = club.say("alice", "challenge @bob mute")
    assert "muted for 1 day" in heard
    club.say("maude", f"mod rule dragons stakes.mute={30 * DAY}")
    lose(club, "bob", heard.duel)
    club.wait("1d")
    club.start("bob", "carol")


def test_a_challenge_can_ask_for_armageddon(club):
    assert "Armageddon" in rest(club, club.start("alice", "bob", "tiebreak=yes"))


def test_a_leader_starts_at_110():
    club = seawings("bob")
    assert "starts at 110" in club.say("alice", "sheet @bob")
    assert opening_health(club, club.start("alice", "bob")) == [100, 110]


@pytest.mark.parametrize("knockout", [True, False])
def test_a_tournament_has_no_leaders_bonus_and_a_knockout_has_armageddon(knockout):
    club = seawings("bob")
    duel = club.duel(club.start("alice", "bob"))
    duel.kind, duel.needs_winner = TOURNAMENT, knockout
    DuelHooks.of(club.sandbox.league(), "dragons").begin(duel)
    assert [gauge.maximum for gauge in live(duel).game.gauges(live(duel).state, 1)] == [100] * 4
    assert live(duel).game.options.tiebreak is knockout
