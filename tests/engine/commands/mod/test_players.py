"""Fighters, purses and penalties."""

import pytest

from engine.text.words import DAY
from tests.engine.commands.mod.steps import won


def test_a_mod_creates_a_fighter_beyond_the_budget(club):
    heard = club.say("maude", "mod create @alice zoids Iron Titan hp=99999")
    assert "maude created alice's Zoids fighter Iron Titan" in heard.public
    assert "once a mod approves" not in heard
    assert "as Iron Titan" in club.say("alice", "challenge @bob zoids friendly")


def test_an_edit_changes_only_what_it_names(club):
    club.say("alice", "create zoids Fang hp=250 speed=90")
    heard = club.say("maude", "mod edit @alice Fang name=Old Fang speed=120 weapon=big gun:20:2 weapon=claw:30")
    assert "name from Fang to Old Fang; speed from 90 to 120" in heard.public
    sheet = club.say("alice", "sheet Old Fang")
    assert "250 HP, speed 120" in sheet
    assert "big gun" in sheet


def test_a_bad_edit_is_refused_with_its_cause(club):
    for name in ("Guan", "Lu"):
        club.say("alice", f"create warlords {name}")
    assert "Name one: Guan, Lu" in club.refused("maude", "mod edit @alice war=90")
    assert "from 1 to 100,000" in club.refused("maude", "mod edit @alice Lu war=0")
    assert "Did you mean horse?" in club.refused("maude", "mod edit @alice Lu hors=yes")
    assert "already has a fighter named guan" in club.refused("maude", "mod edit @alice Lu name=guan")
    assert "skills from none to maul, parry" in club.say("maude", "mod edit @alice Lu skills=maul,parry")


def test_no_edit_makes_or_unmakes_a_leader(club):
    club.say("alice", "create dragons Ember tribe=seawing")
    assert "mod crown" in club.refused("maude", "mod edit @alice leader=yes")
    club.say("maude", "mod crown @alice")
    assert "cannot change tribe" in club.refused("maude", "mod edit @alice tribe=icewing")


def test_no_edit_or_healing_reaches_a_fighter_in_a_duel(club):
    club.say("alice", "create wolves Ash")
    duel = club.start("alice", "bob", "wolves")
    assert f"is in duel {duel}" in club.refused("maude", "mod edit @alice Ash hp=500")
    assert f"is in duel {duel}" in club.refused("maude", "mod heal @alice Ash")


def test_an_edit_leaves_a_penalty_in_place_and_healing_mends_it(club):
    won(club, "alice", "bob", "zoids")
    club.say("maude", "mod edit @bob name=Phoenix")
    assert "Phoenix is under repair" in club.refused("bob", "challenge @carol zoids")
    assert "healed bob's Phoenix" in club.say("maude", "mod heal @bob").public
    assert "nothing to heal" in club.refused("maude", "mod heal @bob")
    club.say("bob", "challenge @carol zoids")


def test_a_private_certificate_stays_out_of_public_answers(club):
    club.say("alice", "create angels Hikaru life=237 private=yes", private=True)
    assert "243" not in club.say("maude", "mod edit @alice life=243")
    assert "243" not in club.say("alice", "sheet")
    assert "243" not in club.say("maude", "sheet @alice", private=True)
    assert "243" in club.say("alice", "sheet", private=True)


def test_gold_and_items_are_granted_and_taken_and_show_on_the_sheet(club):
    club.say("alice", "create angels Hikaru")
    heard = club.say("maude", 'mod grant @alice angels gold=25 item="Red Ribbon" item=Cape "a prize"')
    assert "granted 25 gold, Red Ribbon and Cape to alice in Angels. Reason: “a prize”" in heard.public
    club.say("maude", "mod take @alice angels gold=500 item=cape")
    assert club.say("bob", "sheet @alice").text.count("Purse: 25 gold and Red Ribbon.") == 1


def test_nothing_is_taken_that_is_not_there(club):
    assert "only 500 gold" in club.refused("maude", "mod take @alice angels gold=501")
    assert "has no “Cape”" in club.refused("maude", "mod take @alice angels gold=1 item=Cape")
    assert "from 1 to" in club.refused("maude", "mod grant @alice angels gold=-5")
    assert "Dragons has no gold" in club.refused("maude", "mod grant @alice dragons gold=5")


def test_a_game_without_gold_shows_no_purse(club):
    club.say("alice", "create dragons Ember")
    assert "Purse" not in club.say("alice", "sheet")


def test_a_mute_ends_on_time(club):
    assert "maude muted bob for 3 days. Reason: “spam”" in club.say("maude", 'mod mute @bob 3d "spam"').public
    assert "already muted" in club.refused("maude", "mod mute @bob 1d")
    club.wait(3 * DAY - 1)
    assert "muted" in club.refused("bob", "challenge @alice")
    club.wait(1)
    club.say("bob", "challenge @alice")


def test_a_mute_always_has_an_end(club):
    assert "how long" in club.refused("maude", "mod mute @bob")
    assert "from 1 minute to 365 days" in club.refused("maude", "mod mute @bob 400d")


def test_a_pardon_lifts_the_mute_and_the_lock_outs(club):
    won(club, "alice", "bob", "zoids")
    club.say("maude", "mod mute @bob 3d")
    heard = club.say("maude", "mod pardon @bob")
    assert "no longer muted" in heard.public
    assert "no longer under repair" in heard.public
    club.say("bob", "challenge @carol zoids")
    assert "no mute or lock-out" in club.refused("maude", "mod pardon @bob")


def test_a_ban_holds_until_it_is_lifted(club):
    duel = club.start("alice", "bob")
    assert duel in club.say("maude", "mod ban @bob threats").public
    club.wait("400d")
    assert "banned" in club.refused("bob", "challenge @carol")
    assert "banned" in club.refused("carol", "challenge @bob")
    club.say("maude", "mod unban @bob")
    club.say("bob", "challenge @carol")
    assert "not banned" in club.refused("maude", "mod unban @bob")


@pytest.mark.parametrize("typed", ["2d 12h being rude", "for 60 hours being rude", '2 days 12h "being rude"'])
def test_a_mutes_reason_needs_no_quotes(club, typed):
    assert "muted bob for 2 days 12 hours. Reason: “being rude”" in club.say("maude", f"mod mute @bob {typed}")


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        ("unmute @bob", "Did you mean /duel mod pardon?"),
        ("grant @bob 100 gold", "[gold=N]"),
        ("grant @bob warlord gold=1", "Did you mean warlords?"),
        ("set mutes platform", "key=value"),
        ("rule punch.damage 25", "<rule>=<value>"),
    ],
)
def test_a_slip_is_shown_what_would_work(club, slip, advice):
    assert advice in club.refused("maude", f"mod {slip}")
