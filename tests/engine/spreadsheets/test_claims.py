"""A spreadsheet's row takes effect when its player has claimed it and a mod has approved, and only once."""

import re
from textwrap import dedent

import pytest

from engine.league.results.standings import OpeningRecord, Standing
from tests.support.operator_cli import FIXTURES

CHARACTERS = (FIXTURES / "characters.csv").read_text()


@pytest.fixture
def load(cli):
    return lambda sheet: cli.run("import --csv - --league room:room --store a.db --yes", typed=sheet)


@pytest.fixture
def club(cli, load):
    club = cli.club("a.db")
    club.say("maude", "help")
    load(CHARACTERS)
    return club


def give(club, player, name):
    club.say(player, f"claim {name}")
    return club.say("maude", f"mod approve @{player}")


def test_a_row_does_nothing_until_a_mod_approves_its_claim(club):
    claimed = club.say("alice", "claim cinder")
    assert "alice claims the Dragons fighter Cinder" in claimed.public
    assert "no fighter" in club.refused("alice", "sheet")
    assert "alice" not in club.say("bob", "standings")
    assert "Cinder" not in club.say("bob", "dragons thrones")
    assert "Only this league's mods" in club.press("alice", claimed, "Approve Cinder")
    assert "alice" in club.press("maude", claimed, "Approve Cinder").pings
    assert "Cinder (alice)" in club.say("bob", "dragons thrones")
    assert club.press("maude", claimed, "Approve Cinder").refused
    assert "12-3-0-0" in club.say("bob", "standings")


def test_the_example_in_the_docs_goes_as_shown(cli, load):
    page, club = (FIXTURES.parents[1] / "docs/moving-in.md").read_text(), cli.club("a.db")
    club.say("maude", "help")
    load(re.search(r"```csv\n(.*?)```", page, re.S)[1])
    claimed, approved = re.findall(r"^(\w+): /duel (.*)\n((?:  .*\n)+)", page, re.M)
    for name, typed, answer in (claimed, approved):
        assert dedent(answer).strip() in club.say(name, typed)


def test_a_row_is_given_once_and_never_loaded_again(club, load):
    give(club, "alice", "Cinder")
    assert "already" in club.refused("bob", "claim Cinder")
    before = club.records()
    assert "Nothing is new" in load(CHARACTERS.replace(",12,3,", ",99,3,"))
    assert club.records() == before


def test_a_row_can_be_corrected_until_it_is_given(club, load):
    club.say("alice", "claim Cinder")
    assert "Loaded 1 row." in load(CHARACTERS.replace(",12,3,", ",13,3,"))
    assert "13-3-0" in club.say("maude", "mod approve @alice")


def test_a_rival_claim_blocks_nobody_and_ends_with_the_approval(club):
    club.say("mallory", "claim Cinder")
    club.say("alice", "claim Cinder")
    queue = club.say("maude", "mod queue")
    assert "mallory claims the Dragons fighter Cinder. The sheet gives its player as alice." in queue
    assert "It has 2 claims" in queue
    assert "ends the claim of mallory" in club.say("maude", "mod approve @alice")
    assert "Nothing is waiting" in club.say("maude", "mod queue")
    club.refused("maude", "mod approve @mallory")


def test_a_rejected_claim_leaves_the_row_claimable(club):
    club.say("mallory", "claim Cinder")
    assert "already" in club.refused("mallory", "claim Cinder")
    assert "Reason: “not yours”" in club.say("maude", 'mod reject @mallory "not yours"').public
    assert "Cinder holds the SkyWing throne" in give(club, "alice", "Cinder")


def test_a_mod_names_the_one_that_is_meant_among_claims_and_new_fighters(club):
    club.say("bob", "claim Red Fox")
    club.say("bob", "create zoids Giant hp=9000")
    assert "Red Fox zoids, Giant" in club.refused("maude", "mod approve @bob")
    assert "Giant" in club.say("maude", "mod approve @bob Giant")
    assert "Red Fox" in club.say("maude", "mod approve @bob red-fox")


def test_wounds_and_repairs_come_with_the_fighter(club):
    give(club, "alice", "Ash")
    give(club, "bob", "Red Fox")
    give(club, "carol", "Lu Bu")
    club.say("dave", "challenge @alice wolves")
    assert "20/40" in club.say("alice", "accept")
    assert "under repair until 2027-01-17" in club.refused("bob", "challenge @dave zoids")
    assert "at 40 BP" in club.say("carol", "sheet")
    give(club, "carol", "Hikari")
    assert "Shine on, friends!" in club.say("carol", "sheet Hikari")


def test_an_opening_record_is_shown_in_the_total_and_kept_apart_from_counted_results(club):
    give(club, "alice", "Cinder")
    duel = club.start("alice", "bob")
    club.say("bob", f"yield {duel}")
    shown = club.say("alice", "stats")
    assert "13-3-0-0" in shown
    assert "Opening records are included: alice 12-3-0." in shown
    standings = (Standing.from_item(item) for item in club.store.scan() if item.kind == Standing.stored_as)
    assert {(one.wins, one.losses, one.opening) for one in standings} == {
        (1, 0, OpeningRecord(12, 3)),
        (0, 1, OpeningRecord()),
    }
    club.press("maude", club.say("maude", f'mod reverse {duel} void "a test"'), "Yes, reverse it")
    assert "12-3-0-0" in club.say("alice", "stats")


def test_a_ranking_without_fighters_keeps_its_order_and_its_idle_players(club, load):
    load("Player,Won,Lost,Elo,Last duel\nAl,9,1,,\nBo,2,8,,\nCy,1,0,1700,\nDi,30,0,,2025-01-01")
    for player, name in (("bob", "Bo"), ("alice", "Al"), ("carol", "Cy"), ("dave", "Di")):
        assert f"the Dragons record of {name}" in give(club, player, name)
    rows = [row.split()[:3] for row in club.say("maude", "standings").text.splitlines() if "?  " in row]
    assert rows == [["1", "carol", "1700?"], ["2", "alice", "1500?"], ["3", "bob", "1500?"]]
    assert "no fighter" in club.refused("bob", "sheet")


def test_an_opening_rating_does_not_replace_an_earned_one(club, load):
    club.say("bob", f"yield {club.start('alice', 'bob')}")
    load("Player,Elo\nBo,2400")
    give(club, "bob", "Bo")
    assert "2400" not in club.say("bob", "standings")


def test_a_claim_that_cannot_be_met_says_why_and_waits(club):
    club.say("alice", "claim Cinder")
    club.say("bob", "create dragons Usurper")
    club.say("maude", "mod crown @bob")
    assert "Usurper has the SkyWing throne" in club.refused("maude", "mod approve @alice")
    club.say("maude", "mod dethrone skywing")
    club.say("maude", "mod approve @alice")
    club.say("carol", "create angels Hikari")
    assert "carol already has a fighter named Hikari" in club.refused("carol", "claim Hikari")


def test_a_slip_gets_a_suggestion_and_a_shared_name_needs_its_game(club, load):
    assert "Did you mean Cinder?" in club.refused("alice", "claim Cindr")
    load("Name\nAsh")
    assert "in dragons and wolves. Add the game" in club.refused("alice", "claim Ash")
    assert "Wolves" in club.say("alice", "claim wolves Ash")
    assert "Dragons" in club.say("alice", "claim Ash dragons")
    assert "Wolves" in club.say("maude", "mod approve @alice Ash wolves")


def test_a_mod_can_drop_a_row_with_its_claims(club):
    club.say("carol", "claim Lu Bu")
    club.say("maude", "mod unclaimed drop lu bu")
    assert "Lu Bu" not in club.say("maude", "mod unclaimed")
    assert "Cinder" in club.say("maude", "mod unclaimed")
    assert "Nothing is waiting" in club.say("maude", "mod queue")


def test_a_row_that_went_to_the_wrong_player_can_be_loaded_again(club, load):
    give(club, "mallory", "Ash")
    assert "a spreadsheet can bring it again" in club.say("maude", "mod unclaimed drop Ash")
    assert "Loaded 1 row." in load(CHARACTERS)
    assert "Ash is at 20 of 40 HP" in give(club, "alice", "Ash")


def test_a_mod_who_misspells_a_claim_is_told_which_wait(club):
    club.say("alice", "claim Cinder")
    assert "named “Cindr”. Choose from: Cinder dragons." in club.refused("maude", "mod approve @alice Cindr")
    club.say("alice", "create zoids Giant hp=9000")
    assert "approved" in club.press("maude", club.say("maude", "mod queue"), "Approve Giant")


def test_a_purse_comes_with_its_row_in_place_of_the_opening_gold(club, load):
    load('Name,Game,Gold,Items\nMa Chao,warlords,"1,500 gold","Red Hare, Jade Seal"\nXu Chu,warlords,0,')
    club.say("dave", "claim Ma Chao")
    assert "It brings 1,500 gold, Red Hare and Jade Seal." in club.say("maude", "mod queue")
    club.say("maude", "mod approve @dave")
    assert "Purse: 1,500 gold, Red Hare and Jade Seal." in club.say("dave", "sheet")
    assert "Purse: 0 gold." in give(club, "erin", "Xu Chu")


def test_a_players_rows_add_up_to_one_purse_and_keep_what_was_won_meanwhile(club, load):
    load("Game,Zoid,Pilot,Money\nzoids,Gale,dave,\nzoids,Fang,dave,$300\nzoids,,dave,40")
    give(club, "dave", "Gale")
    assert "Purse: 1,000 gold." in club.say("dave", "zoids hangar")
    club.say("erin", f"yield {club.start('dave', 'erin', 'zoids')}")
    assert "Purse: 2,300 gold." in give(club, "dave", "Fang")
    assert "Purse: 2,340 gold." in give(club, "dave", "dave")


def test_gold_that_was_spent_before_the_approval_leaves_no_debt(club, load):
    load("Game,Player,Gold\nzoids,dave,200")
    club.say("maude", "mod take @dave zoids gold=900")
    assert "Purse: 0 gold." in give(club, "dave", "dave")


def test_a_given_row_keeps_nothing_that_erasing_its_player_would_miss(club):
    give(club, "carol", "Lu Bu")
    give(club, "carol", "Hikari")
    asked = club.say("maude", "mod erase @carol")
    club.send("maude", next(iter(asked.buttons.values())), pressed=True)
    club.wait("1h")
    assert [body for body in club.records().values() if "carol" in body or "Lu Bu" in body] == []


def test_an_account_with_an_opening_record_is_not_merged_away(club, load):
    load("Player,Won\nBo,2")
    give(club, "bob", "Bo")
    code = club.say("alice", "link", private=False).to("alice").split("Your code: ")[1].split()[0]
    assert "records are never merged" in club.send("bob", f"link {code}", private=True)
