"""House rules, renamed moves and the league's settings."""

import pytest

from engine.rules.house_rules import read_value, rule_path, rule_values, value_text, with_house_rules
from engine.rules.registry import GAMES, game_named
from engine.text.words import HOUR


def test_running_duels_keep_their_rules_and_new_ones_take_the_new(club):
    old = club.start("alice", "bob")
    assert "start from 100 to 150" in club.say("maude", "mod rule dragons start=150").public
    assert "100/100" in club.say("alice", f"status {old}")
    assert "150/150" in club.say("carol", f"status {club.start('carol', 'dave')}")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("dragons punch.damage=2500", "it must be from 0 to 1,000"),
        ("dragons punch.damage=1m", "expected a whole number"),
        ("dragons damage=5", "could be several rules"),
        ("dragons moves.pnuch.damage=5", "Did you mean moves.punch.damage?"),
        ("dragons start=5 start=6", "more than once"),
        ("dragons start=100", "how it is already"),
        ("dragons reminder=4d", "before the clock"),
        ("wolves dies_at=-2", "must be below"),
    ],
)
def test_a_bad_rule_is_refused_with_its_cause(club, typed, cause):
    assert cause in club.refused("maude", f"mod rule {typed}")


@pytest.mark.parametrize("game", GAMES)
def test_every_rule_can_be_named_and_typed_as_it_is_shown(game):
    kind = game_named(game).rules_type
    for path, value in rule_values(kind()).items():
        assert rule_path(path, kind) == path
        assert with_house_rules(kind, {path: read_value(kind, path, value_text(kind, path, value))}) == kind()


def test_house_rules_are_shown_first_and_can_be_reset(club):
    club.say("maude", "mod rule dragons bite.damage=70 bite.stamina=50 stakes.mute=3d")
    assert club.say("maude", "mod rules dragons").text.splitlines()[2].split() == ["moves.bite.damage", "70", "80"]
    assert "moves.punch" not in club.say("maude", "mod rules dragons bite")
    assert "damage from 70 to 80; moves.bite.stamina from 50 to 60." in club.say("maude", "mod reset dragons bite")
    assert "stakes.mute from 3 days to 7 days" in club.say("maude", "mod reset dragons all")
    assert "no house rule" in club.refused("maude", "mod reset dragons all")


def test_a_renamed_move_is_played_and_told_by_its_new_name(club):
    club.say("maude", "mod rename dragons punch to Quick Jab")
    duel = club.start("alice", "bob")
    assert "Quick Jab" in club.say(club.awaited(duel)[0], "quick-jab").public.splitlines()[0]
    assert "from Quick Jab to punch" in club.say("maude", "mod rename dragons punch=punch")


def test_a_card_can_be_renamed(club):
    club.say("maude", "mod rename warlords strike=thrust")
    assert "thrust" in club.say("alice", "rules warlords cards")
    assert "the move “thrust”" in club.refused("maude", "mod rename warlords stab=Thrust")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("status", "the command “status”"),
        ("Help me", "the command “help”"),
        ("yield", "the command “yield”"),
        ("wolves", "the game “wolves”"),
        ("Tail-Club", "the move “tail_club”"),
        ("d7k2", "a duel's id"),
        ("@everyone", "letters, digits and hyphens"),
    ],
)
@pytest.mark.parametrize("command", ['rename dragons punch="{}"', 'rule dragons names.punch="{}"'])
def test_a_new_name_shadows_nothing(club, command, name, cause):
    assert cause in club.refused("maude", f"mod {command.format(name)}")


def test_a_new_clock_brings_its_reminder_along(club):
    club.say("maude", "mod set dragons clock=12h")
    club.start("alice", "bob")
    assert not club.wait(8 * HOUR - 1).text
    assert "Reminder: 4 hours left" in club.wait(1)
    assert "wolves clock 1 day" in " ".join(club.say("maude", "mod set").text.split())


def test_a_league_chooses_its_games_and_its_default(club):
    assert "default_game from dragons to zoids" in club.say("maude", "mod set games=wolves,zoids")
    assert "does not play dragons" in club.refused("alice", "challenge @bob dragons")
    assert "must be on offer" in club.refused("maude", "mod set default_game=angels")
    club.say("maude", "mod set default-game=Wolves")
    assert "fight of Wolves" in club.say("alice", "challenge @bob")


def test_the_fighter_cap_is_a_setting_with_a_range(club):
    assert "from 1 to 20" in club.refused("maude", "mod set fighter_cap=0")
    club.say("maude", "mod set fighter_cap=1")
    club.say("alice", "create dragons One")
    assert "allows 1 fighter" in club.refused("alice", "create dragons Two")


def test_what_a_mod_does_privately_is_announced_at_home(club):
    club.say("maude", "help")
    club.say("maude", "mod set home=here", channel="news")
    places = []
    send = club.sandbox.room.send
    club.sandbox.room.send = lambda post, memo: (places.append(post.to.channel), send(post, memo))
    assert "approvals from on to off" in club.say("maude", "mod set approvals=off", private=True).public
    assert places == ["news"]


def test_a_mute_is_no_longer_than_its_challenge_stated(club):
    assert "muted for 7 days" in club.say("alice", "challenge @bob dragons death")
    club.say("maude", "mod rule dragons stakes.mute=30d")
    club.say("bob", "accept")
    assert "bob is muted until 2027-01-22" in club.say("bob", "yield")
