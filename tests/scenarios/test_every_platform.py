"""One suite, unchanged on every platform. Each stand-in refuses whatever its vendor would."""

import csv
import io
import json

import pytest

from engine.commands.core import command_table
from engine.rules.registry import GAMES, game_named
from tests.support.deployment import OnOneMachine, visible

HOSTILE = ["@everyone", "<b>bold</b>", "_x_ *y* ~z~", "`a` ``` b", "שלום עולם", "<!channel> &lt;", "[a](b.co)"]


@pytest.mark.parametrize("game", GAMES)
def test_each_game_is_played_to_its_end(venue, game):
    duel = venue.start(game)
    if game_named(game).rolls_itself_out:
        venue.say("alice", "auto")
        assert len(venue.say("bobby", "auto").public) == 1
    else:
        venue.play_out(duel)
    assert venue.deployed.duel(duel).ending.reason not in ("timeout", "void")
    (record,) = (content for seen in venue.say("carol", f"log {duel}") for content in seen.files.values())
    assert json.loads(record)["seed"] == venue.deployed.duel(duel).seed


def test_the_idle_player_is_reminded_and_then_forfeits(venue):
    idle = venue.next_move(venue.start())[0]
    assert venue.wait("2d").pings == {idle}
    assert "ran out of time" in venue.wait("1d")


def test_a_hand_reaches_only_its_player_and_can_be_asked_for_again(venue):
    venue.say("alice", "challenge @bobby warlords")
    dealt = venue.say("bobby", "accept")
    hands = {name: next(row for row in dealt.to(name).splitlines() if "Hand:" in row) for name in ("alice", "bobby")}
    again = venue.say("alice", "status")
    assert hands["alice"] in again.to("alice")
    assert hands["bobby"] not in again
    assert not [seen for seen in venue.stand_in.seen if "Hand:" in seen.text and seen.to not in hands]


def test_a_mod_gets_the_standings_as_a_csv_file(venue):
    venue.start()
    venue.say("alice", "yield")
    (content,) = (content for seen in venue.say("maude", "mod standings") for content in seen.files.values())
    rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))
    assert ["bobby" in row for row in rows] == [False, True, False]


@pytest.mark.parametrize("name", HOSTILE)
def test_what_users_type_stays_text(venue, name):
    news = venue.say("alice", f"create dragons {name}")
    news += venue.say("alice", f'challenge @bobby terms="{name}"')
    news += venue.say("bobby", "accept")
    news += venue.say("alice", f'yield "{name}"')
    news += venue.say("carol", "sheet @alice")
    assert {ping for seen in news for ping in seen.pings} <= {"alice", "bobby"}
    assert news.text.count(name) >= 5
    assert not [
        styled for seen in news for styled in seen.styled if visible(styled).strip() in ("bold", "x", "y", "z", "a")
    ]


def test_the_longest_message_of_every_kind_fits(venue):
    long, weapons = "𝔚_" * 20, " ".join(f"weapon={'*' * 38}w{number}:20:3" for number in range(8))
    for user in ("alice", "bobby"):
        assert "is now your" in venue.say(user, f"create zoids {long} {weapons}")
        assert "is now your" in venue.say(user, f"create dragons {long}")
    duel = venue.start(f'dragons terms="{"<&>" * 100}"')
    for _ in range(6):
        user = venue.next_move(duel)[0]
        assert venue.say(user, f'rest "{"_*~" * 200}"').public
    asked = [
        *(f"help {topic}" for topic in [*command_table.TOPICS, *GAMES]),
        *(
            f"rules {game} {topic}"
            for game in GAMES
            for topic in game_named(game).lessons(game_named(game).rules_type())
        ),
        *("sheet @alice", "fighters @alice", f"log {duel}", f"status {duel}", "duels", "mod help", "mod rules dragons"),
    ]
    for command in asked:
        assert venue.say("maude", command), command
    assert not venue.deployed.incidents


@pytest.mark.parametrize(
    ("words", "shown"), [("", "Frost"), ("dragons", "Frost"), ("Ember", "Ember"), ("dragons Ember", "Ember")]
)
def test_padding_after_sheet_is_not_taken_for_a_fighters_name(words, shown):
    with OnOneMachine("discourse") as deployed:
        forum = deployed["discourse"]
        for command in ("create dragons Ember tribe=seawing", "create dragons Frost tribe=icewing", "use Frost"):
            forum.say("alice", command)
        assert f"{shown} · Dragons" in forum.say("alice", f"sheet {words} please and thank you")


@pytest.mark.parametrize("command", ["claim", "retire", "tournament"])
def test_padding_after_a_bare_command_changes_nothing(command):
    with OnOneMachine("discourse") as deployed:
        forum = deployed["discourse"]
        forum.say("alice", "create dragons Ember")
        assert forum.say("alice", f"{command} please and thank you").text == forum.say("alice", command).text


def test_a_mod_records_a_duel_for_the_player_who_is_named_first(venue):
    for name in ("alice", "bobby"):
        venue.say(name, "help")
    duel = venue.deployed.duel(venue.say("maude", "mod record @bobby beats @alice wolves").duel)
    assert (duel.game, [duel.seats[seat].name for seat in duel.winners]) == ("wolves", ["bobby"])
