import re

import pytest

from engine.games.wolves.league import WolvesDuels
from engine.league.model.context import LeagueContext
from engine.league.model.duels import TOURNAMENT, Duel, duel_key
from engine.league.model.leagues import League, league_key
from engine.storage.transaction import transact
from tests.engine.commands.mod.steps import reverse
from tests.support.club import Club


@pytest.fixture
def club():
    club = Club()
    club.say("alice", "create wolves Ash strength=30 agility=0")
    club.say("bob", "create wolves Reef strength=0 agility=0 defense=0")
    return club


def hp(club, name):
    sheet = club.say(name, "sheet").text
    return int((re.search(r"is at (-?\d+) of", sheet) or re.search(r"HP (\d+),", sheet))[1])


def injure(club, name, *injuries):
    for injury in injuries:
        heard = club.say("maude", f"mod injure @{name} {injury}")
    return heard


def win(club, winner, loser, kind=""):
    duel = club.start(winner, loser, f"wolves {kind}")
    return club.say(loser, f"yield {duel}")


def deadly(club, kind=""):
    """Under this house rule, any blow from Ash kills."""
    club.say("maude", "mod rule wolves strength_perks.third.worth=100")
    duel = club.start("alice", "bob", f"wolves {kind}")
    club.say("bob", "allow_death")
    return duel, club.say("alice", "attack")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [("rank=pup", "HP 10,"), ("rank=apprentice", "HP 20,"), ("size=small", "HP 30,"), ("size=large", "HP 40,")],
)
def test_rank_and_size_give_a_wolf_its_hp_and_show_on_its_sheet(typed, shown):
    heard = Club().say("carol", f"create wolves Fern {typed}")
    assert shown in heard
    assert f"Rank: {typed.partition('=')[2]}" in heard


def test_a_challenge_states_the_stakes_and_the_wounds(club):
    injure(club, "bob", "scrape")
    heard = club.say("alice", "challenge @bob wolves")
    assert "the winner earns 1 skill point. Wounds last" in heard.public
    assert "Reef is at 30 of 35 HP." in heard.public


def test_two_newcomers_can_fight_at_once():
    club = Club()
    assert "earns 1 skill point" in club.play_out(club.start("carol", "dave", "wolves")).public


@pytest.mark.parametrize("ending", ["yield", "timeout", "ruling", "draw"])
def test_wounds_outlast_every_ending_and_open_the_next_fight(club, ending):
    duel = club.start("alice", "bob", "wolves")
    left = 35 - int(re.search(r"(\d+) damage", club.say("alice", "attack").text)[1])
    heard = {
        "yield": lambda: club.say("bob", "yield"),
        "timeout": lambda: club.wait("1d"),
        "ruling": lambda: club.say("maude", f"mod end {duel} @alice"),
        "draw": lambda: club.say("maude", f"mod end {duel} draw"),
    }[ending]()
    assert f"Reef is at {left} of 35 HP." in heard.public
    assert ("earns 1 skill point" in heard) == (ending != "draw")
    club.wait("365d")
    club.say("alice", "challenge @bob wolves")
    assert f" {left}/35" in club.say("bob", "accept").public


def test_a_void_fight_leaves_no_wound(club):
    duel = club.start("alice", "bob", "wolves")
    club.say("alice", "attack")
    club.say("maude", f"mod void {duel}")
    assert hp(club, "bob") == 35


def test_only_a_medicine_wolf_heals_and_never_above_the_maximum(club):
    injure(club, "bob", "major")
    assert "appointed medicine wolf" in club.refused("alice", "wolves heal @bob")
    club.say("maude", "mod appoint @alice medicine wolf")
    assert "Reef is at 18 of 35 HP." in club.say("alice", "wolves heal @bob hp=3").public
    assert "for 17 HP" in club.say("alice", "wolves heal @bob 500").public
    assert "no wound" in club.refused("alice", "wolves heal @bob")
    assert "alice healed bob's wolf Reef" in club.say("maude", "mod log")


@pytest.mark.parametrize("amount", ["0", "-3", "hp=-3", "hp=lots"])
def test_herbs_cannot_harm(club, amount):
    injure(club, "bob", "scrape")
    assert "hp:" in club.refused("maude", f"wolves heal @bob {amount}")


def test_the_small_words_around_an_amount_of_healing_are_passed_over(club):
    injure(club, "bob", "major")
    assert "for 5 HP" in club.say("maude", "wolves heal @bob by 5 hp for Reef").public


def test_a_mod_can_heal_a_wolf_outright(club):
    injure(club, "bob", "major", "major")
    club.say("maude", "mod heal @bob")
    assert hp(club, "bob") == 35
    club.start("alice", "bob", "wolves")


def test_a_wolf_fights_on_at_minus_four(club):
    club.say("maude", "mod rule wolves injuries.major=39")
    injure(club, "bob", "major")
    club.say("alice", "challenge @bob wolves")
    assert " -4/35" in club.say("bob", "accept").public


def test_a_wolf_at_minus_five_cannot_fight_until_healed_above_zero(club):
    assert "at -5 of 35 HP, and cannot fight" in injure(club, "bob", "major", "major").public
    club.say("maude", "wolves heal @bob 5")
    assert "at 0 of 35 HP, and cannot fight" in club.refused("bob", "challenge @alice wolves")
    assert "cannot fight" in club.refused("alice", "challenge @bob wolves vs=Reef")
    club.say("alice", "challenge @bob wolves")
    assert "cannot fight" in club.refused("bob", "accept")
    club.say("maude", "wolves heal @bob 1")
    assert " 1/35" in club.say("bob", "accept").public


def test_a_wolf_that_has_recovered_is_not_down_at_zero_again(club):
    injure(club, "bob", "major", "major")
    club.say("maude", "wolves heal @bob 10")
    assert "Reef is at 0 of 35 HP." in injure(club, "bob", "scrape").public


def test_injuries_cost_five_and_twenty_and_stop_at_minus_nine(club):
    seen = []
    for injury in ("scrape", "major", "major injury"):
        injure(club, "bob", injury)
        seen.append(hp(club, "bob"))
    assert seen == [30, 10, -9]
    assert "no further" in club.refused("maude", "mod injure @bob scrape")


@pytest.mark.parametrize("command", ["mod injure @bob scrape", "mod ceremony @bob"])
def test_only_a_mod_injures_or_holds_a_ceremony(club, command):
    club.say("maude", "mod appoint @alice medicine wolf")
    assert "Only this league's mods" in club.refused("alice", command)


@pytest.mark.parametrize(
    ("name", "command"),
    [("maude", "mod injure @bob scrape"), ("maude", "wolves heal @bob"), ("bob", "wolves trade strength")],
)
def test_nothing_changes_a_wolf_during_its_duel(club, name, command):
    win(club, "bob", "alice")
    injure(club, "bob", "scrape")
    duel = club.start("alice", "bob", "wolves")
    assert f"Reef is in duel {duel}" in club.refused(name, command)


def test_a_wounded_wolf_cannot_retire(club):
    injure(club, "bob", "scrape")
    assert "Nobody retires out of a wound" in club.refused("bob", "retire Reef confirm=yes")
    club.say("maude", "wolves heal @bob")
    assert "has retired" in club.say("bob", "retire Reef confirm=yes")


def test_a_command_that_suits_several_wolves_asks_which(club):
    club.say("bob", "create wolves Old Grey")
    assert "Reef or Old Grey" in club.refused("maude", "mod injure @bob scrape")
    club.say("maude", "mod injure @bob old grey scrape")
    assert "Did you mean Reef?" in club.refused("maude", "wolves heal @bob Reeff")
    assert "Old Grey is at 35 of 35" in club.say("maude", "wolves heal @bob").public


def test_a_ceremony_gives_the_difference_in_hp_and_points_and_heals_nothing():
    club = Club()
    club.say("carol", "create wolves Fern rank=pup")
    injure(club, "carol", "scrape")
    first = club.say("maude", "mod ceremony @carol").public
    assert "apprentice" in first
    assert "10 HP and 10 points" in first
    assert "Fern is at 35 of 40 HP." in club.say("maude", "mod ceremony @carol size=large").public
    assert "Rank: large adult. Skill points earned: 0. Points to trade: 20." in club.say("carol", "sheet")
    assert "no higher rank" in club.refused("maude", "mod ceremony @carol")


def test_a_win_earns_one_point_which_is_traded_once(club):
    assert "Ash earns 1 skill point" in win(club, "alice", "bob").public
    assert "has 1 point to trade, and that takes 2" in club.refused("alice", "wolves trade defense 2")
    club.say("alice", "wolves trade defense")
    assert "defense 1 " in club.say("alice", "sheet")
    assert "has 0 points" in club.refused("alice", "wolves trade strength")


@pytest.mark.parametrize("typed", ["", "hp=1", "strength=-1 defense=2", "strength=0", "speed"])
def test_a_trade_that_makes_no_sense_is_refused(club, typed):
    win(club, "alice", "bob")
    club.refused("alice", f"wolves trade {typed}")


def test_agility_never_passes_twenty_five(club):
    club.say("carol", "create wolves Fern agility=24")
    win(club, "carol", "bob")
    win(club, "carol", "bob")
    assert "agility 25" in club.say("carol", "wolves trade agility")
    assert "never passes 25" in club.refused("carol", "wolves trade agility")


def test_the_tracker_ranks_by_points_earned_whether_spent_or_retired(club):
    assert "No wolf has won" in club.say("bob", "wolves tracker")
    for winner, loser in [("bob", "alice"), ("alice", "bob"), ("alice", "bob")]:
        win(club, winner, loser)
    club.say("alice", "wolves trade strength=1 defense=1")
    club.say("alice", "retire Ash confirm=yes")
    rows = [row.split() for row in club.say("bob", "wolves tracker").text.splitlines()[2:]]
    assert rows == [["1", "Ash", "(retired)", "alice", "2"], ["2", "Reef", "bob", "1"]]


def test_a_wolf_whose_player_consented_dies_and_leaves_the_roster(club):
    assert "Reef is dead" in deadly(club)[1].public
    assert "has no fighter" in club.refused("bob", "sheet")
    assert "is now your Wolves fighter" in club.say("bob", "create wolves Reef")


def test_without_consent_a_wolf_survives_at_minus_nine(club):
    club.say("maude", "mod rule wolves strength_perks.third.worth=100")
    club.start("alice", "bob", "wolves")
    club.say("alice", "allow_death")
    assert "Reef is at -9 of 35 HP, and cannot fight" in club.say("alice", "attack").public


def test_reversing_a_death_brings_the_wolf_back_and_moves_the_point(club):
    duel, _ = deadly(club)
    reverse(club, duel, "@bob")
    assert hp(club, "bob") == -9
    assert [row.split()[1] for row in club.say("bob", "wolves tracker").text.splitlines()[2:]] == ["Reef"]
    assert "Points to trade: 0" in club.say("alice", "sheet")


def test_a_win_whose_point_is_spent_is_reversed_and_the_gain_is_listed(club):
    duel = club.start("alice", "bob", "wolves")
    club.say("bob", "yield")
    club.say("alice", "wolves trade strength")
    assert "mod edit" in reverse(club, duel, "@bob")
    assert "Points to trade: 1" in club.say("bob", "sheet")
    reverse(club, duel, "@alice")
    assert all("Points to trade: 0" in club.say(name, "sheet") for name in ("alice", "bob"))


def test_a_reversal_opens_no_wound_that_has_been_healed(club):
    duel = club.start("alice", "bob", "wolves")
    full = hp(club, "alice"), hp(club, "bob")
    club.play_out(duel)
    for name in ("alice", "bob"):
        club.send("maude", f"mod heal @{name}")
    for verdict in ("draw", "void"):
        reverse(club, duel, verdict)
        assert (hp(club, "alice"), hp(club, "bob")) == full


def test_a_friendly_starts_at_full_hp_and_leaves_no_wound_death_or_point(club):
    injure(club, "bob", "major", "major")
    before = club.say("alice", "sheet").text
    duel, heard = deadly(club, "friendly")
    assert club.duel(duel).seats[1].start == {}
    assert "walk away as they came" in heard.public
    assert hp(club, "bob") == -5
    assert club.say("alice", "sheet").text.splitlines()[2:] == before.splitlines()[2:]


def test_a_tournament_duel_takes_a_wolf_that_is_down_at_full_hp_and_leaves_nothing(club):
    duel = club.start("alice", "bob", "wolves")
    club.say("alice", "attack")
    club.say("bob", "yield")
    injure(club, "bob", "major")
    club.send("maude", "mod injure @bob major")
    before = club.records()

    def as_a_tournament_duel(transaction):
        league = LeagueContext(transaction, transaction.records.peek(League, league_key(club.league)))
        played = Duel.from_item(transaction.records.item(duel_key(club.league, duel)))
        played.kind = TOURNAMENT
        for hook in (
            lambda duel: WolvesDuels(league).check_fit(duel, 1),
            WolvesDuels(league).begin,
            WolvesDuels(league).settle,
        ):
            hook(played)
        return played

    assert transact(club.sandbox.world, as_a_tournament_duel).seats[1].start == {}
    assert club.records() == before


def test_a_reversal_does_not_heal_a_later_wound(club):
    duel = club.start("alice", "bob", "wolves")
    club.say("bob", "yield")
    injure(club, "bob", "major")
    reverse(club, duel, "@bob")
    assert hp(club, "bob") == 15


def test_a_reversal_does_not_reopen_a_wound_that_the_fight_did_not_give(club):
    injure(club, "bob", "major")
    duel = club.start("alice", "bob", "wolves")
    club.say("bob", "yield")
    club.say("maude", "wolves heal @bob")
    reverse(club, duel, "@bob")
    assert hp(club, "bob") == 35


def test_a_wolf_that_an_edit_brings_down_stops_at_minus_nine_and_must_pass_zero(club):
    injure(club, "bob", "major")
    club.say("maude", "mod edit @bob hp=5")
    assert hp(club, "bob") == -9
    assert "at -3 of 5 HP, and cannot fight" in club.say("maude", "wolves heal @bob 6")


def test_no_house_rule_lets_a_wolf_start_a_fight_fainted(club):
    club.say("maude", "mod rule wolves recovers_above=-8")
    assert "until a medicine wolf heals them above -5" in injure(club, "bob", "major", "major")
    assert "cannot fight" in club.refused("bob", "challenge @alice wolves")


def test_an_edit_cannot_take_agility_past_twenty_five(club):
    club.say("maude", "mod edit @bob agility=25")
    assert "never passes 25" in club.refused("maude", "mod edit @bob agility=26")
    club.say("maude", "mod rule wolves most_agility=20")
    club.say("maude", "mod edit @bob strength=1")


def test_a_stat_cannot_be_traded_beyond_what_a_sheet_holds(club):
    win(club, "bob", "alice")
    club.say("maude", "mod edit @bob strength=1000000")
    assert "strength" in club.refused("bob", "wolves trade strength")


def test_reversing_an_earlier_win_takes_its_point_off_the_tracker(club):
    first = win(club, "alice", "bob").duel
    win(club, "alice", "bob")
    reverse(club, first, "void")
    assert "Skill points earned: 1. Points to trade: 1." in club.say("alice", "sheet")
