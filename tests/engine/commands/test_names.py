import re

import pytest
from msgspec.structs import replace

from adapters.chat import room
from engine.league.model.names import name_id
from engine.league.model.players import Player
from engine.ports.store import Delete, Put
from engine.spreadsheets.rows import name_digest
from engine.storage.records import short_hash
from engine.text.people import Person

BLANK = "\N{HANGUL FILLER}"
LONG = "Wilhelmina Featherstonehaugh Cholmondeley of Marchbanks"


@pytest.fixture
def called(monkeypatch):
    """What the platform calls each account."""
    names = {}
    monkeypatch.setattr(room, "person_named", lambda who: Person(room.ROOM, who, names.get(who, who)))
    return names


@pytest.fixture
def forum(club, monkeypatch):
    request = club.sandbox.room.request
    monkeypatch.setattr(club.sandbox.room, "request", lambda *args, **how: replace(request(*args, **how), wordy=True))
    return club


def offered(heard):
    return re.findall(r"send /duel (.*?)\.(?: If|$)", heard.text)


def stored(club):
    return " ".join(club.records().values())


def tell(club, story):
    duel = club.start("bob", "carol", "wolves")
    club.say(club.awaited(duel)[0], f'attack "{story}"')
    return duel


@pytest.mark.parametrize(
    ("game", "typed", "meant"),
    [
        ("dragons", "Ember seawing", "Ember tribe=seawing"),
        ("dragons", "Ember tribe seawing", "Ember tribe=seawing"),
        ("wolves", "Rowan 12 14 4", "Rowan strength=12 agility=14 defense=4"),
        ("wolves", "Old Rowan large", "Old Rowan size=large"),
        ("zoids", "Fang 300 120", "Fang hp=300 speed=120"),
    ],
)
def test_details_without_their_keys_get_a_question_with_two_commands_that_work(club, game, typed, meant):
    commands = offered(club.refused("alice", f"create {game} {typed}"))
    assert commands == [f"create {game} {meant}", f'create {game} "{typed}"']
    club.say("alice", commands[0])
    assert f"{typed} is now" in club.say("alice", commands[1])


def test_a_mod_is_asked_too(club):
    assert "Ember tribe=seawing" in club.refused("maude", "mod create @alice dragons Ember seawing")


@pytest.mark.parametrize("typed", ["dragons Seawing", "zoids Mark 2", "warlords Guan Yu", "wolves Ash of the Hills"])
def test_an_ordinary_name_is_not_questioned(forum, typed):
    assert f"{typed.partition(' ')[2]} is now" in forum.say("alice", f"create {typed}")


def test_padding_does_not_become_part_of_a_name(forum):
    assert offered(forum.refused("alice", "create dragons Ember, if you please"))[0] == 'create dragons "Ember"'
    assert "Ember is now" in forum.say("alice", 'create dragons "Ember" if you please')


def test_a_fighters_kind_suggests_its_game(club):
    assert "create wolves Rowan" in club.refused("alice", "create wolf Rowan")


@pytest.mark.parametrize("blank", [BLANK, "\u2800", "\u200d\ufe0f", "\xad", "\U000e0041"])
@pytest.mark.parametrize(
    "command",
    [
        "create dragons {}",
        "create zoids Fang weapon={}:50:1",
        "rename {}",
        "zoids found {}",
        "mod edit @maude name={}",
        "mod rename wolves attack={}",
        'tournament create knockout name="{}"',
    ],
)
def test_nothing_can_be_given_an_invisible_name(club, command, blank):
    club.say("maude", "create dragons Ash")
    assert "blank" in club.refused("maude", command.format(blank))


def test_a_player_with_an_invisible_name_has_a_stand_in(club, called):
    called["alice"] = BLANK
    assert "Unnamed player has finished no" in club.say("alice", "stats")


@pytest.mark.parametrize("second", ["Alex", "\N{CYRILLIC CAPITAL LETTER A}lex", "AIex", f"Alex{BLANK}", "Alex (1)"])
def test_namesakes_are_told_apart(club, called, second):
    called.update(alice="Alex", bob=second)
    club.start("alice", "bob", "wolves")
    assert f"{second} (2)" in club.say("bob", "yield confirm=yes")
    for command in ("standings wolves", "mod standings wolves", "players", "stats @alice"):
        assert f"{second} (2)" in club.say("maude", command)


def test_namesakes_stored_without_numbers_get_them_when_either_speaks(club, called):
    club.start("alice", "bob", "wolves")
    for item in list(club.store.scan()):
        if item.kind == "player":
            player = replace(Player.from_item(item), name="Alex", namesakes="")
            club.store.commit([Put(player.to_item("old"), item.version)])
        elif item.kind == "namesakes":
            club.store.commit([Delete(item.key, item.version)])
    called["bob"] = "Alex"
    assert "Alex (2)" in club.say("bob", "yield confirm=yes").pings


def test_an_erased_players_name_is_free_again(club, called):
    called.update(alice="Alex", bob="Alex")
    club.say("alice", "help")
    club.say("maude", "mod erase @alice confirm=yes")
    assert "Alex has finished" in club.say("bob", "stats")


def test_long_names_that_start_alike_are_not_cut_to_the_same(club, called):
    called.update(alice="Christopher Smith", bob="Christopher Jones")
    club.start("alice", "bob", "wolves")
    club.say("bob", "yield confirm=yes")
    assert "Christopher Jones" in club.say("maude", "standings wolves")


@pytest.mark.parametrize(
    ("first", "second"),
    [("Ka'a", "Ka\u2019a"), ("Zo\xe9", "Zoe\u0301"), ("Ash❄", "Ash❄\ufe0f"), ("Ash", "\uff21sh"), ("Ash", "A\u034fsh")],
)
def test_names_that_look_the_same_are_the_same(club, first, second):
    club.say("alice", f"create dragons {first}")
    assert "already has" in club.refused("alice", f"create dragons {second}")


@pytest.mark.parametrize(("first", "second", "bare"), [("Ash🔥", "Ash❄", "ash"), ("C+", "C#", "c")])
def test_symbols_tell_names_apart_and_are_needed_only_then(club, first, second, bare):
    club.say("alice", f"create dragons {first}")
    assert first in club.say("alice", f"use {bare}")
    club.say("alice", f"create dragons {second}")
    assert first in club.say("alice", f"use {first}")
    assert f"{first} or {second}" in club.refused("alice", f"use {bare}")
    club.say("alice", f"create zoids Fang weapon={first}:50:1 weapon={second}:25:2")


def test_stored_keys_are_spelt_as_they_always_were():
    assert name_id("Ash ❄\ufe0f!") == short_hash("ash\ufe0f", length=12)
    assert name_digest("C+ 🔥") == short_hash("c", length=10)


@pytest.mark.parametrize("typed", ["St Mary\u2019s", "ST  MARY'S", "St\nMary's", "\uff33t Ma\xadry\u02bcs"])
def test_words_are_redacted_however_they_were_typeset(club, typed):
    duel = tell(club, f"Cafe\u0301 by {typed} gate")
    club.say("maude", 'mod redact "St Mary\'s" confirm=yes')
    assert "Cafe\u0301 by [redacted] gate" in club.say("bob", f"log {duel}")


@pytest.mark.parametrize("stored_as", [LONG, LONG[:39] + "…"])
def test_a_long_name_is_redacted_from_role_play(club, called, stored_as):
    called["alice"] = stored_as
    club.say("alice", "help")
    called["alice"] = LONG
    tell(club, "For @alice and glory")
    assert "Marchbanks" in stored(club)
    assert "Not sought: each word on its own" in club.say("maude", "mod redact @alice")
    assert not re.search("Wilhelmina|Marchbanks", stored(club))


@pytest.mark.parametrize("typed", ["Road Home", "to Road Home", 'Ash to "Road Home"', "dragons ash to Road Home"])
def test_a_renamed_fighters_past_duels_keep_its_old_name(club, typed):
    club.say("alice", "create dragons Ash")
    duel = club.start("alice", "bob")
    assert duel in club.refused("alice", f"rename {typed}")
    club.say("bob", "yield confirm=yes")
    before = club.say("alice", f"log {duel}")
    assert "Ash is now called Road Home." in club.say("alice", f"rename {typed}")
    after = club.say("alice", f"log {duel}")
    assert (after.text, after.files) == (before.text, before.files)


def test_a_rename_that_is_unclear_or_taken_is_refused(club):
    for fighter in ("dragons Ash", "dragons Reef", "wolves Rowan"):
        club.say("alice", f"create {fighter}")
    assert "Name one" in club.refused("alice", "rename Cinder")
    assert "already has" in club.refused("alice", "rename Ash to reef")
    assert "no fighter named" in club.refused("alice", "rename Ahs to Cinder")


@pytest.mark.parametrize("command", ["redact @alice Cinder", "redact @alice Soot", "erase @alice confirm=yes"])
def test_a_redaction_takes_former_names_and_the_description(club, command):
    for typed in ("create dragons Soot", "rename Cinder", 'describe "Scarred and proud"'):
        club.say("alice", typed)
    tell(club, "Soot was here")
    club.say("maude", f"mod {command}")
    assert not re.search("Soot|Cinder|Scarred", stored(club))


def test_a_description_is_on_the_sheet_until_it_is_cleared(club):
    club.say("alice", "create dragons Ash")
    club.say("alice", 'describe Ash "Scarred and proud"')
    assert "at most 200" in club.refused("alice", f'describe "{"a" * 201}"')
    assert "Scarred and proud" in club.say("bob", "sheet @alice")
    assert 'Called "the Red" at home' in club.say("alice", 'describe "Called "the Red" at home"')
    club.say("alice", "describe none")
    assert "the Red" not in club.say("bob", "sheet @alice")


@pytest.mark.parametrize("penalty", ["ban @alice", "mute @alice 1d"])
def test_a_banned_or_muted_player_cannot_write_on_a_fighter(club, penalty):
    club.say("alice", "create dragons Ash")
    club.say("maude", f"mod {penalty}")
    club.refused("alice", 'describe "Rude"')
    club.refused("alice", "rename Rude")
