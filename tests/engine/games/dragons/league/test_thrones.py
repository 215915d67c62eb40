import re

import pytest

from adapters.store.sqlite import SqliteStore
from engine.games.dragons.league.queue import MOST_WAITING
from engine.text.words import DAY
from tests.engine.commands.mod.steps import reverse
from tests.engine.games.dragons.league.steps import force, lose, rest, seawings, thrones


@pytest.fixture
def club():
    return seawings("alice")


def challenge(club, challenger, leader="alice"):
    return force(club, challenger, leader, "throne")


def phases(club, *duels):
    return [club.duel(duel).phase for duel in duels]


class Interrupted(SqliteStore):
    """Runs `rival` once, between a command's load and its commit."""

    rival = None

    def commit(self, writes):
        rival, self.rival = self.rival, None
        if rival:
            rival()
        super().commit(writes)


def test_the_list_shows_each_leader_and_the_empty_thrones(club):
    assert "SeaWing · Ember (alice) · open to challenge" in thrones(club)
    assert "Empty: SkyWing, MudWing, SandWing, IceWing" in thrones(club)
    running, _ = challenge(club, "bob"), challenge(club, "carol")
    assert f"at stake in {running}, 1 waiting" in thrones(club)


def test_an_empty_throne_waits_for_a_mod():
    assert "which is empty. A mod fills it" in seawings().refused("bob", "challenge @alice throne")


def test_only_a_dragon_made_in_the_tribe_fights_its_leader(club):
    club.say("erin", "create dragons Gale tribe=skywing")
    club.say("maude", "mod crown @erin")
    assert "only fight for the SeaWing throne, which alice holds" in club.refused("bob", "challenge @erin throne")
    assert "ready-made dragon cannot hold a throne" in club.refused("frank", "challenge @erin throne")


def test_the_leading_dragon_defends_whichever_its_player_is_using(club):
    club.say("alice", "create dragons Gale tribe=skywing")
    assert "against Ember" in club.say("bob", "challenge @alice throne")


def test_winning_takes_the_throne_and_losing_costs_a_mute(club):
    result = lose(club, "alice", challenge(club, "bob"))
    assert "Tide takes the SeaWing throne" in result
    assert "alice is muted until" in result
    assert "Leader" in club.say("bob", "sheet")
    assert "Leader" not in club.say("alice", "sheet")


def test_a_freshly_won_throne_is_safe_for_21_days(club):
    lose(club, "alice", challenge(club, "bob"))
    club.wait(21 * DAY - 1)
    assert "safe from challenge until" in club.refused("carol", "challenge @bob throne")
    club.wait(1)
    assert "The duel begins" in club.say("carol", "challenge @bob throne")


def test_a_defence_mutes_the_challenger_and_starts_no_new_21_days(club):
    result = lose(club, "bob", challenge(club, "bob"))
    assert "Ember keeps the SeaWing throne" in result
    assert "bob is muted" in club.refused("bob", "challenge @alice throne")
    assert "The duel begins" in club.say("carol", "challenge @alice throne")


def test_a_throne_duel_cannot_be_drawn(club):
    duel = challenge(club, "bob")
    assert "Armageddon" in rest(club, duel)
    assert re.search("(takes|keeps) the SeaWing throne", rest(club, duel).text)


def test_challenges_are_fought_one_at_a_time_in_the_order_in_which_they_came(club):
    duels = [challenge(club, name) for name in ("dave", "bob", "carol")]
    assert phases(club, *duels) == ["running", "queued", "queued"]
    lose(club, "dave", duels[0])
    assert phases(club, *duels) == ["over", "running", "queued"]
    lose(club, "bob", duels[1])
    assert phases(club, *duels) == ["over", "over", "running"]


def test_of_two_challengers_who_race_one_fights_and_the_other_waits():
    store = Interrupted(":memory:")
    club, duels = seawings("alice", store=store), []
    store.rival = lambda: duels.append(challenge(club, "carol"))
    duels.append(challenge(club, "bob"))
    assert phases(club, *duels) == ["running", "queued"]
    assert f"at stake in {duels[0]}, 1 waiting" in thrones(club)


def test_a_challenge_that_races_the_loss_of_the_throne_is_refused():
    store = Interrupted(":memory:")
    club = seawings("alice", store=store)
    duel = challenge(club, "bob")
    store.rival = lambda: lose(club, "alice", duel)
    assert "which bob holds" in club.send("carol", "challenge @alice throne")
    assert "no open duel" in club.say("carol", "status")


def test_a_waiting_challenge_cannot_be_declined_or_repeated_but_can_be_cancelled(club):
    friendly = club.start("alice", "dave")
    first, second = challenge(club, "bob"), challenge(club, "carol")
    assert "cannot be declined" in club.refused("alice", f"decline {first}")
    club.say("bob", "create dragons Surf tribe=seawing")
    assert f"already challenged for the SeaWing throne, in {first}" in club.refused("bob", "challenge @alice throne")
    club.say("bob", "cancel")
    lose(club, "dave", friendly)
    assert phases(club, second) == ["running"]


def test_a_leader_starts_no_other_duel_while_a_challenge_waits(club):
    friendly = club.start("alice", "dave")
    waiting = challenge(club, "bob")
    club.say("alice", "create dragons Gale")
    assert f"must first answer {waiting}" in club.refused("alice", "challenge @carol")
    club.say("carol", "challenge @alice")
    assert f"must first answer {waiting}" in club.refused("alice", "accept")
    assert "The duel begins" in lose(club, "alice", friendly)


def test_those_who_wait_are_told_when_the_throne_is_won_and_safe(club):
    running, waiting = challenge(club, "bob"), challenge(club, "carol")
    heard = lose(club, "alice", running)
    assert f"Challenge {waiting} for the SeaWing throne is dropped: the throne has just been won" in heard
    assert "carol" in heard.pings


def test_without_protection_those_who_wait_turn_on_the_winner_in_order(club):
    club.say("maude", "mod rule dragons stakes.protection=0")
    duels = [challenge(club, name) for name in ("bob", "dave", "carol")]
    assert "keeps its place, and now falls to @bob's Tide" in lose(club, "alice", duels[0])
    assert phases(club, *duels) == ["over", "running", "queued"]
    assert "no open duel" in club.say("alice", "status")
    assert "Kelp takes" in lose(club, "bob", duels[1])
    assert [seat.name for seat in club.duel(duels[2]).seats] == ["carol", "dave"]


def test_crowning_one_who_waits_ends_their_challenge_and_turns_the_rest_on_them(club):
    club.say("alice", "away")
    duels = [challenge(club, name) for name in ("bob", "carol")]
    assert "the challenger now holds the throne" in club.say("maude", "mod crown @bob")
    assert phases(club, *duels) == ["over", "running"]


def test_emptying_a_throne_ends_its_queue(club):
    club.say("alice", "away")
    challenge(club, "bob")
    assert "dropped: the throne is empty" in club.say("maude", "mod dethrone sea wing")


def test_a_leader_who_stays_away_for_14_days_of_a_challenge_forfeits_unmuted(club):
    club.say("alice", "away")
    club.wait("20d")
    heard = club.say("bob", "challenge @alice throne")
    assert "forfeits the throne unless they send /duel back" in heard
    assert "alice" in heard.pings
    assert not club.wait(14 * DAY - 1).shown
    forfeit = club.wait(1)
    assert "Tide takes the SeaWing throne, which is safe" in forfeit
    assert "muted" not in forfeit


def test_a_leader_who_comes_back_in_time_fights_at_once(club):
    club.say("alice", "away")
    challenge(club, "bob")
    club.wait(14 * DAY - 1)
    assert "The duel begins" in club.say("alice", "back")


def test_a_leader_who_goes_away_later_is_warned_and_has_14_days_from_then(club):
    club.start("alice", "dave", "clock=30d")
    duel = challenge(club, "bob")
    club.wait("5d")
    assert "forfeits the throne unless" in club.say("alice", "away")
    club.wait(14 * DAY - 1)
    assert phases(club, duel) == ["queued"]
    assert "Tide takes" in club.wait(1)


def test_a_challenge_waits_out_a_leaders_mute_and_the_week_after(club):
    lose(club, "alice", force(club, "dave", "alice", "mute"))
    club.wait("1h")
    challenge(club, "bob")
    assert not club.wait(14 * DAY - 3601).shown
    assert "The duel begins" in club.wait(1)


def test_no_challenge_waits_longer_than_60_days(club):
    club.say("maude", f"mod pause {club.start('alice', 'dave')}")
    challenge(club, "bob")
    assert not club.wait(60 * DAY - 1).shown
    assert "it has waited 60 days" in club.wait(1)


def drag_out(club, duel, days=60):
    """Each move is made with a day to spare on a 30-day clock. Returns what the last second brings."""
    for _ in range(days // 29):
        club.wait("29d")
        rest(club, duel, moves=1)
    club.wait(days % 29 * DAY - 1)
    assert phases(club, duel) == ["running"]
    return club.wait(1)


def test_a_leaders_friendly_gives_way_to_a_challenge_that_has_waited_60_days(club):
    friendly = club.start("alice", "dave", "clock=30d")
    waiting = challenge(club, "bob")
    assert f"Duel {friendly} is void" in drag_out(club, friendly)
    club.wait(0)
    assert phases(club, waiting) == ["running"]


def test_no_challenge_gets_a_leader_out_of_a_duel_with_stakes(club):
    death = club.start("alice", "dave", "death clock=30d")
    challenge(club, "bob")
    assert f"{death} is being dragged out, /duel report it" in drag_out(club, death)
    assert phases(club, death) == ["running"]


def test_a_friendly_does_not_give_way_to_a_challenger_who_is_busy(club):
    friendly = club.start("alice", "dave", "clock=30d")
    challenge(club, "bob")
    club.say("maude", f"mod pause {club.start('bob', 'carol')}")
    assert "is dropped" in drag_out(club, friendly)
    assert phases(club, friendly) == ["running"]


def test_a_challenger_who_is_busy_at_their_turn_holds_nobody_up(club):
    duels = [challenge(club, name) for name in ("dave", "bob", "carol")]
    club.start("bob", "erin")
    assert "the challenger's dragon was not free" in lose(club, "dave", duels[0])
    assert phases(club, *duels) == ["over", "over", "running"]


def test_a_challenger_who_goes_away_or_is_muted_leaves_the_queue(club):
    for name in ("dave", "bob", "carol"):
        challenge(club, name)
    assert "the challenger is away" in club.say("bob", "away")
    assert "the challenger is muted" in lose(club, "carol", force(club, "erin", "carol", "mute"))


def test_a_full_queue_takes_no_more_and_still_fits_the_transaction_that_ends_it(club):
    running = challenge(club, "bob")
    for number in range(MOST_WAITING):
        club.say(f"p{number}", "create dragons Wave tribe=seawing")
        challenge(club, f"p{number}")
    assert "which is the limit" in club.refused("carol", "challenge @alice throne")
    assert lose(club, "alice", running).text.count("is dropped") == MOST_WAITING


def test_a_void_leaves_the_throne_and_lets_the_next_challenger_in(club):
    running, waiting = challenge(club, "bob"), challenge(club, "carol")
    assert "muted until" not in club.say("maude", f'mod void {running} "a mistake"')
    assert f"Ember (alice) · at stake in {waiting}" in thrones(club)


def test_a_leader_abdicates_before_retiring_and_never_out_of_a_challenge(club):
    assert "dragons abdicate" in club.refused("alice", "retire Ember confirm=yes")
    duel = challenge(club, "bob")
    assert "must first answer" in club.refused("alice", "dragons abdicate confirm=yes")
    lose(club, "bob", duel)
    asked = club.say("alice", "dragons abdicate")
    assert "Ember (alice)" in thrones(club)
    assert "has given up the SeaWing throne" in club.press("alice", asked, "Yes, abdicate").public
    club.say("alice", "retire Ember confirm=yes")


@pytest.mark.parametrize("which", ["Tide", "seawing", "tribe=SeaWing", "dragons tide"])
def test_a_mod_crowns_a_dragon_by_name_or_tribe(club, which):
    club.say("bob", "create dragons Gale tribe=skywing")
    told = "maude gave the SeaWing throne to bob's Tide, in place of Ember."
    assert told in club.say("maude", f"mod crown @bob {which}").public
    assert told in club.say("maude", "mod log")


@pytest.mark.parametrize(
    ("command", "why"),
    [
        ("crown", "Whom do you crown?"),
        ("crown @alice", "already holds"),
        ("crown @bob icewing", "that bob has made"),
        ("crown @bob Tied", "no fighter named"),
        ("crown @erin", "that erin has made"),
        ("dethrone", "Name the tribe or its leader"),
        ("dethrone @bob", "does not hold a throne"),
        ("dethrone icewing", "Nobody holds"),
    ],
)
def test_a_mistaken_crowning_is_refused_with_its_cause(club, command, why):
    club.say("erin", "challenge @bob")
    assert why in club.refused("maude", f"mod {command}")


@pytest.mark.parametrize("command", ["mod crown @carol", "mod dethrone @alice"])
def test_only_a_mod_moves_a_throne_and_never_during_its_duel(club, command):
    assert "Only this league's mods" in club.refused("carol", command)
    assert f"Duel {challenge(club, 'bob')} is being fought" in club.refused("maude", command)


def test_reversing_a_throne_duel_gives_back_the_throne_and_moves_the_mute(club):
    duel = challenge(club, "bob")
    lose(club, "alice", duel)
    reverse(club, duel, "@alice")
    assert "Ember (alice) · open to challenge" in thrones(club)
    assert "bob is muted" in club.refused("bob", "challenge @dave")
    assert "The duel begins" in club.say("carol", "challenge @alice throne")


def test_reversing_an_old_defence_does_not_unseat_a_later_leader(club):
    duel = challenge(club, "bob")
    lose(club, "bob", duel)
    club.say("maude", "mod crown @carol")
    assert "leaves the SeaWing throne as it is" in reverse(club, duel, "@bob")
    assert "Reef (carol)" in thrones(club)
    club.start("alice", "bob")


def test_an_erased_leader_leaves_the_throne_empty(club):
    club.say("maude", "mod erase @alice confirm=yes")
    assert "open to challenge" not in thrones(club)
    assert "in place of" not in club.say("maude", "mod crown @bob")


def test_a_leader_cannot_hide_from_a_challenge_in_a_duel_with_their_own_dragon(club):
    club.say("alice", "create dragons Gale")
    own = club.say("alice", "challenge as=Ember vs=Gale").duel
    heard = club.say("bob", "challenge @alice dragons throne")
    assert f"Duel {own} is void" in heard
    assert "The duel begins" in heard


def test_a_challenge_that_waits_costs_no_longer_a_mute_than_it_stated(club):
    friendly = club.start("alice", "dave")
    duel = challenge(club, "bob")
    club.say("maude", "mod rule dragons stakes.mute=30d")
    lose(club, "dave", friendly)
    lose(club, "bob", duel)
    club.wait(7 * DAY)
    club.say("bob", "challenge @carol")
