import pytest

from engine.text.words import DAY
from tests.engine.games.warlords.league.club import WarlordsClub


@pytest.mark.parametrize(
    ("sender", "command", "cause"),
    [
        ("bob", "challenge @carol warlords battle", "Both units fight for Wei"),
        ("alice", "challenge @dave warlords battle", "dave leads no troops in Red Cliffs"),
        ("dave", "challenge @alice warlords battle", "leads no troops in an open battle"),
        ("alice", "retire Alice confirm=yes", "until Red Cliffs is closed"),
        ("alice", "mod battle close winner=Wu", "Only this league's mods"),
        ("maude", "mod battle open red-cliffs side=A side=B", "is open already"),
        ("maude", "mod battle open Guandu side=Wei side=wei", "different sides"),
        ("maude", "mod battle open Guandu side=Wei", "different sides"),
        ("maude", "mod battle enlist @dave Shu troops=5", "Choose from: Wei, Wu"),
        ("maude", "mod battle enlist @dave Wu troops=0", "out of range"),
        ("maude", "mod battle enlist @dave Wu", "Give the side and the troops"),
        ("maude", "mod battle engage @alice", "Mention the two players"),
        ("maude", "mod battle engage @bob @carol", "Both units fight for Wei"),
        ("maude", "mod battle close", "Say who won"),
        ("maude", "mod battle close Guandu winner=Wu", "no open battle “Guandu”"),
    ],
)
def test_what_does_not_fit_a_battle_is_refused_with_its_cause(field, sender, command, cause):
    assert cause in field.refused(sender, command)


def test_a_challenge_goes_to_the_officer_who_leads_the_unit(field):
    field.say("bob", "create warlords Second")
    assert "as Alice against Bob" in field.say("alice", "challenge @bob warlords battle")


def test_an_officer_is_in_one_battle_at_a_time(field):
    field.mod("battle open Guandu side=Cao side=Yuan")
    assert "Several battles are open" in field.refused("maude", "mod battle enlist @bob Cao troops=5")
    assert "leads troops in Red Cliffs" in field.refused("maude", "mod battle enlist @bob Cao troops=5 battle=Guandu")
    assert "Carol" in field.press("bob", field.say("bob", "warlords battles"), "Red Cliffs")
    field.mod("battle close Red Cliffs winner=none")
    field.mod("battle enlist @bob Cao troops=5")


def test_each_of_the_first_four_declines_costs_5_percent_and_later_ones_are_free(field):
    for troops in (950, 903, 858, 816, 816, 816):
        field.say("alice", "challenge @bob warlords battle")
        field.say("bob", "decline")
        assert f"Leads {troops} troops" in field.sheet("bob")


def test_an_ignored_challenge_costs_what_declining_does(field):
    field.say("alice", "challenge @bob warlords battle")
    field.wait("1h")
    field.say("bob", "away")
    heard = field.wait("23h")
    assert "Declining costs Bob 50 troops" in heard
    assert "no cost" not in heard
    assert "Leads 1,000 troops" in field.sheet("alice")


def test_a_challenge_that_is_cancelled_or_made_to_someone_away_costs_no_troops(field):
    field.say("alice", "challenge @bob warlords battle")
    field.say("alice", "cancel")
    field.say("bob", "away")
    field.say("alice", "challenge @bob warlords battle")
    field.wait("1d")
    assert "Leads 1,000 troops" in field.sheet("bob")


@pytest.mark.parametrize("is_silent", [False, True])
def test_slipping_into_another_duel_does_not_make_declining_free(field, is_silent):
    duel = field.say("alice", "challenge @bob warlords battle").duel
    field.begin("bob", "carol", "clock=7d")
    assert "Declining costs Bob 50 troops" in (field.wait("1d") if is_silent else field.say("bob", f"decline {duel}"))


def test_declining_is_free_for_an_officer_who_was_already_in_a_duel(field):
    field.begin("bob", "carol", "clock=7d")
    field.wait(1)
    field.say("alice", "challenge @bob warlords battle")
    assert "costs" not in field.say("bob", "decline")


def test_officers_of_one_name_are_told_apart_by_their_players(club):
    club.open_battle(dave="Wu", erin="Wei")
    result = club.beat("dave", "erin", "battle")
    assert "Zhang Fei (erin)'s unit leaves the field" in result
    assert "Zhang Fei (dave) captures Zhang Fei (erin)." in club.press("dave", result, "Capture")


def test_the_losers_unit_leaves_the_field_and_loses_10_percent(field):
    field.beat("alice", "bob", "battle")
    field.wait("6d")
    assert "Leads 900 troops for Wei in Red Cliffs, and has left the field." in field.sheet("bob")
    assert "Bob's unit has left the field" in field.refused("bob", "challenge @alice warlords battle")
    field.mod("battle enlist @bob Wei troops=900")
    field.say("bob", "challenge @alice warlords battle")


def test_a_withdrawn_unit_cannot_be_challenged(field):
    field.mod("battle withdraw @bob")
    assert "has left the field" in field.refused("alice", "challenge @bob warlords battle")


@pytest.fixture
def crowded(field):
    field.mod("battle enlist @dave Wu troops=1000")
    return field


def test_while_a_duel_runs_the_battle_takes_no_other_engagement_or_challenge(crowded):
    waiting = crowded.say("dave", "challenge @carol warlords battle").duel
    duel = crowded.begin("alice", "bob", "battle")
    for sender, command in [
        ("carol", "challenge @dave warlords battle"),
        ("carol", f"accept {waiting}"),
        ("maude", "mod battle engage @carol @dave"),
        ("maude", "mod battle close winner=Wu"),
    ]:
        assert f"Red Cliffs waits for duel {duel}" in crowded.refused(sender, command)
    assert "costs" not in crowded.say("carol", "decline")
    crowded.mod(f"void {duel}")
    assert crowded.duel(crowded.begin("dave", "carol", "battle")).phase == "running"


@pytest.mark.parametrize("rival", [("carol", "accept"), ("maude", "mod battle close winner=Wu")])
def test_a_duel_does_not_start_if_another_or_the_close_takes_the_field_at_that_instant(crowded, rival):
    crowded.say("alice", "challenge @bob warlords battle")
    crowded.say("dave", "challenge @carol warlords battle")
    slower, faster = crowded.race(("bob", "accept"), rival)
    assert (slower.refused, faster.refused) == (True, False)


@pytest.mark.parametrize("victor", ["Wu", "none"])
def test_gold_and_items_wait_until_the_battle_is_closed(field, victor):
    field.mod("grant @bob warlords item=Spear")
    field.beat("alice", "bob", "battle")
    field.say("alice", "warlords fate capture")
    field.refused("alice", "warlords take spear")
    field.wait("9d")
    assert field.gold("alice", "bob") == [100, 100]
    field.press("alice", field.mod(f"battle close winner={victor}"), "Take Spear")
    assert "Purse: 200 gold and Spear." in field.sheet("alice")
    assert "held captive" in field.obstacle("bob")


def test_a_loser_whose_side_wins_keeps_everything_and_goes_free(field):
    field.mod("grant @bob warlords item=Spear")
    field.beat("alice", "bob", "battle")
    field.say("alice", "warlords fate capture")
    assert "Bob goes free." in field.mod("battle close winner=Wei")
    field.refused("alice", "warlords take spear")
    assert "Purse: 100 gold and Spear." in field.sheet("bob")
    assert field.is_locked_out_for("bob", 5 * DAY)


def test_a_loser_whose_side_has_won_cannot_be_captured_afterwards(field):
    field.beat("alice", "bob", "battle")
    field.mod("battle close winner=Wei")
    assert "their side won" in field.refused("alice", "warlords fate capture")
    assert "the battle is over" in field.refused("alice", "warlords fate recruit")


def test_an_executed_loser_still_pays_at_the_close(field):
    field.beat("alice", "bob", "battle")
    field.say("alice", "warlords fate execute")
    assert "alice takes 100 gold from bob" in field.mod("battle close winner=Wu")


def test_a_recruit_joins_the_winners_side_and_shares_its_fortune(field):
    field.beat("alice", "bob", "battle")
    field.refused("bob", "warlords join")
    invitation = field.say("alice", "warlords fate recruit")
    assert invitation.pings == {"bob"}
    assert field.press("alice", invitation, "Join").refused
    field.refused("alice", "warlords fate capture")
    field.press("bob", invitation, "Join")
    assert "troops for Wu" in field.sheet("bob")
    assert "they keep everything" in field.mod("battle close winner=Wu")
    assert field.is_locked_out_for("bob", 5 * DAY)


@pytest.mark.parametrize("is_silent", [False, True])
def test_refusing_to_join_leaves_release_or_capture(field, is_silent):
    field.beat("alice", "bob", "battle")
    field.say("alice", "warlords fate recruit")
    assert not field.wait(DAY - 1).shown
    refusal = field.wait(1) if is_silent else field.say("bob", "warlords refuse")
    assert list(refusal.buttons) == ["Release", "Capture"]
    field.refused("alice", "warlords fate execute")
    field.refused("bob", "warlords join")
    field.wait(DAY - 1)
    assert "Alice captures Bob." in field.press("alice", refusal, "Capture")


def test_a_battle_too_large_for_one_transaction_closes_in_steps():
    pairs = [(f"victor{number}", f"loser{number}") for number in range(21)]
    club = WarlordsClub()
    club.open_battle(**{player: side for pair in pairs for player, side in zip(pair, ("Wu", "Wei"), strict=True)})
    for winner, loser in pairs:
        club.mod(f"grant @{loser} warlords item=Spear")
        club.beat(winner, loser, "battle")
    assert "Next page" in club.say("alice", "warlords battles page=4").buttons
    assert "Next page" not in club.say("alice", "warlords battles Red Cliffs 5").buttons
    closed = club.mod("battle close winner=Wu")
    assert closed.text.count("takes 100 gold") == len(pairs)
    assert closed.text.count("All the spoils of Red Cliffs are settled.") == 1
    assert closed.pings == {winner for winner, _ in pairs}
    assert {tuple(club.gold(*pair)) for pair in pairs} == {(200, 0)}
