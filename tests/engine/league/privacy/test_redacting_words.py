import re

import pytest
from msgspec.structs import replace

from engine.bouts.verification import verify
from engine.league.privacy import partitions, redactions
from engine.ports.store import Put
from tests.engine.commands.mod.steps import reverse, won
from tests.engine.league.privacy.test_privacy import JANE, Neighbourhood, fight


@pytest.fixture
def club():
    return Neighbourhood()


def redact(club, words):
    heard = club.say("maude", f'mod redact "{words}" confirm=yes')
    assert club.holding(words) == []
    assert words not in heard
    return heard


def zoid_duel(club, weapon, pilot="alice"):
    """The pilot has fired their second weapon, and the duel runs on."""
    club.say(pilot, f"create zoids Rex speed=140 weapon=claw:10:1 weapon={weapon}:10:1")
    duel = club.start(pilot, "bob", "zoids friendly")
    club.say(pilot, "attack 2")
    return duel


def test_it_asks_first_without_repeating_the_words(club):
    club.say("jane", "create wolves Hillside")
    club.say("maude", "mod help")
    before = club.records()
    heard = club.say("maude", 'mod redact "Hillside"')
    assert "confirm=yes" in heard
    assert "Hillside" not in heard
    assert club.records() == before


@pytest.mark.parametrize("slip", ['""', '"one" "two"', f'"{"x" * 101}"', '{duel} "apple"', "apple"])
def test_a_slip_redacts_nothing(club, slip):
    club.refused("maude", f"mod redact {slip.format(duel=fight(club, 'apple'))} confirm=yes")


def test_words_go_from_all_that_anyone_typed_and_the_rest_stays(club):
    club.say("jane", 'create angels Starling cry="For Hillside!"')
    duel = fight(club, "I go to hillside school", terms="Hillside rules")
    club.say("bob", "report she named Hillside")
    club.say("maude", f'mod reverse {duel} void "Hillside again"')
    club.say("maude", 'mod mute @bob 1h "asked about Hillside"')
    assert club.holding("Hillside") == ["audit", "duel", "fighter", "log", "preview", "report"]
    assert "new mark" not in redact(club, "Hillside")
    assert "I go to [redacted] school" in club.say("bob", f"log {duel}")


def test_words_go_from_a_prize_and_from_a_weapon_that_is_wielded(club):
    club.say("maude", 'tournament create warlords prize="Hillside Cup"')
    club.say("maude", 'mod grant @alice @bob warlords item="Hillside Spear +3"')
    club.say("bob", "warlords wield spear")
    assert {"tournament", "purse"} <= set(club.holding("Hillside"))
    redact(club, "Hillside")


def test_a_players_and_a_fighters_name_go_whole_and_do_not_come_back(club):
    club.jane = replace(JANE, name="Jane of Hillside")
    club.say("jane", "create wolves Hillside Howler")
    fight(club)
    redact(club, "Hillside")
    club.say("jane", "challenge @bob wolves friendly")
    assert club.holding("Hillside", "Jane of", "Howler") == []


def test_a_weapon_is_renamed_under_a_running_duel_whose_record_then_verifies(club):
    duel = zoid_duel(club, "Hillside gun")
    assert "a new mark on 1 duel" in redact(club, "Hillside")
    assert "Redacted" in club.say("alice", "sheet")
    ended = club.play_out(duel)
    assert verify(club.record(duel)).record.last_mark in ended


def test_a_long_duel_gets_its_new_mark_even_if_another_begins_between_the_steps(club, monkeypatch):
    monkeypatch.setattr(redactions, "BATCH", 1)
    for name in ("alice", "bob"):
        club.say("maude", f"mod create @{name} zoids Rex hp=9000 weapon=Hillside:1:1")
    duel = club.start("alice", "bob", "zoids friendly")
    for _ in range(8):
        club.move(duel)
    club.say("bob", "yield")

    def then_wait(league, job, *more):
        job.at += 60
        return partitions.scrub_duel(league, job, *more)

    with monkeypatch.context() as held:
        held.setattr(redactions, "scrub_duel", then_wait)
        club.say("maude", 'mod redact "Hillside" confirm=yes')
    club.wait(1)
    club.start("carol", "dave", 'wolves terms="Hillside"')
    assert "log" in club.holding("Hillside")
    club.wait("5m")
    assert club.holding("Hillside") == []
    assert verify(club.record(duel)).record.duel == duel


def test_a_renamed_move_gets_its_own_name_back(club):
    club.say("maude", "mod rename dragons punch=hillside")
    duel = club.start("alice", "bob")
    club.play_out(duel)
    redact(club, "hillside")
    assert verify(club.record(duel)).record.duel == duel


def test_an_item_is_renamed_and_can_still_be_taken(club):
    club.say("maude", 'mod grant @jane warlords item="Hillside badge" item=Spear')
    redact(club, "Hillside")
    item, other = club.say("maude", "mod grant @jane warlords gold=1").text.rpartition("gold, ")[2].split(" and ")
    assert other == "Spear."
    club.say("maude", f'mod take @jane warlords item="{item}"')


def test_words_that_the_referee_uses_itself_harm_nothing(club):
    duel = zoid_duel(club, "attack")
    club.play_out(duel)
    for words in ("attack", "Redacted", "name", "zoids"):
        club.say("maude", f'mod redact "{words}" confirm=yes')
    assert verify(club.record(duel)).record.duel == duel
    reverse(club, duel, "void")


def test_erasing_reaches_a_weapon_named_after_its_owner_and_a_previewed_reversal(club):
    duel = zoid_duel(club, "Jane Döe special", "jane")
    club.say("maude", f'mod reverse {won(club, "jane", "carol")} void "she is only eleven"')
    club.erase()
    assert club.holding("Döe", "eleven") == []
    assert verify(club.record(duel)).record.duel == duel


def test_what_an_erased_player_left_behind_can_still_be_redacted(club):
    zoid_duel(club, "Hillside gun", "jane")
    club.erase()
    redact(club, "Hillside")


def test_redacting_a_player_reaches_a_fighter_named_after_them(club):
    club.say("jane", "create wolves Little Jane Döe")
    club.say("maude", "mod redact @jane")
    assert club.holding("Döe") == []


def test_a_team_is_renamed_and_is_found_by_its_new_name(club):
    club.say("alice", "zoids found Hillside Hawks")
    redact(club, "Hillside")
    name = club.say("alice", "zoids team").text.partition(" · ")[0]
    club.say("bob", "help")
    club.say("alice", "zoids invite @bob")
    assert f"bob joins {name}" in club.say("bob", f"zoids join {name}")


def test_a_battle_and_a_side_are_renamed_and_the_battle_goes_on(club):
    club.say("maude", "mod battle open Hillside Ford side=Hillside side=Wei")
    club.say("maude", "mod battle enlist @alice Hillside troops=500")
    redact(club, "Hillside")
    side = club.say("bob", "warlords battles").text.partition(": ")[2].partition(" against")[0]
    assert club.say("bob", "warlords battles").text.count(side) == 2
    club.say("maude", f'mod battle close winner="{side}"')


def test_spoils_are_renamed_with_the_purse_and_can_be_taken_and_put_back(club):
    club.say("maude", "mod set approvals=off")
    club.say("maude", 'mod grant @bob warlords item="Hillside badge"')
    duel = club.start("alice", "bob", "warlords quest")
    club.say("maude", f"mod end {duel} @alice")
    redact(club, "Hillside")
    club.say("alice", "warlords take all")
    assert "Redacted" in club.say("alice", "sheet")
    reverse(club, duel, "void")
    assert "Redacted" in club.say("bob", "sheet")


def test_a_tournament_is_renamed_with_its_matches(club):
    club.say("maude", 'tournament create wolves "Hillside Cup"')
    for name in ("alice", "bob"):
        club.say(name, "tournament join")
    club.say("maude", "tournament start")
    redact(club, "Hillside")


def test_erasing_renames_what_is_named_after_the_player_but_not_after_their_fighter(club):
    club.say("jane", "create wolves Storm")
    club.say("jane", "zoids found Team Jane Döe")
    club.say("bob", "zoids found Storm Riders")
    club.say("maude", 'tournament create wolves "The Jane Döe Cup"')
    club.erase()
    assert club.holding("Döe") == []
    assert "Storm Riders" in club.say("bob", "zoids team")


@pytest.mark.parametrize(("game", "part"), [("zoids", "weapon"), ("angels", "special")])
def test_no_fighter_can_have_two_moves_that_a_redaction_would_give_one_name(club, game, part):
    club.say("alice", f"create {game} Rex {part}=Hillside:9:1")
    redact(club, "Hillside")
    stand_in = re.search(r"Redacted \w+", club.say("alice", "sheet").text)[0]
    twins = f'{part}="{stand_in}:9:1" {part}=Hillside:8:1'
    assert "was redacted" in club.refused("alice", f"create {game} Twin {twins}")
    assert "was redacted" in club.refused("maude", f"mod edit @alice Rex {twins}")


def test_large_log_entries_are_rewritten_a_few_to_a_transaction(club, monkeypatch):
    monkeypatch.setattr(partitions, "BYTES_A_CHANGE", 5)
    for name in ("alice", "bob"):
        club.say("maude", f"mod create @{name} zoids Rex hp=9000 weapon=Hillside:1:1")
    duel = club.start("alice", "bob", "zoids friendly")
    for _ in range(8):
        club.move(duel)
    commit, rewritten = club.store.commit, []

    def counting(writes):
        rewritten.append(sum(isinstance(write, Put) and write.item.kind == "log" for write in writes))
        commit(writes)

    monkeypatch.setattr(club.store, "commit", counting)
    redact(club, "Hillside")
    assert (max(rewritten), sum(rewritten)) == (2, 8)
