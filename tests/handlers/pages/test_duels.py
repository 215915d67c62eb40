"""A running duel's page, and the replay."""

import json
import re

import pytest
from msgspec.structs import replace

from engine.bouts.verification import verify
from engine.ports.store import Put
from engine.rules.dice import seed_hash
from engine.rules.registry import GAMES
from tests.support.game_files import MELEE


@pytest.mark.parametrize("game", GAMES)
def test_a_duel_can_be_watched_and_then_replayed_verified_and_downloaded(club, game):
    duel = club.start("alice", "bob", game)
    club.move(duel)
    running, seed = club.page(f"/duels/{duel}"), club.duel(duel).seed
    assert f"{' and '.join(club.awaited(duel))} to move" in running
    assert seed_hash(seed) in running
    assert seed not in running.source
    assert club.get(f"{club.root}/duels/{duel}/record").status == 404

    club.play_out(duel)
    assert "Verified" in club.page(f"/duels/{duel}")
    record = club.page(f"/duels/{duel}/record")
    assert record.headers["Content-Disposition"] == f"attachment; filename={duel}.json"
    assert verify(record.source).record.seed == seed


@pytest.mark.parametrize("is_paused", [False, True])
def test_a_page_tells_whose_move_it_is_as_the_chat_does(club, is_paused):
    duel = club.start("alice", "bob", "wolves")
    if is_paused:
        club.say("maude", f"mod pause {duel}")
    (told,) = re.findall(r"\w+ to move.*", club.say("carol", "duels").text)
    assert told in club.page(f"/duels/{duel}")
    assert told in club.page("")


def test_the_replay_shows_an_adjustment_with_the_step_that_it_followed(club):
    duel = club.start("alice", "bob", "wolves")
    club.move(duel)
    club.say("maude", f"mod adjust {duel} @alice hp=7")
    club.play_out(duel)
    page = club.page(f"/duels/{duel}?step=1")
    assert all(told in page for told in ("hp from 35 to 7", " 7/35", "Verified"))


def test_each_step_shows_the_records_dice_and_values(club):
    duel = club.start("alice", "bob", "wolves")
    club.play_out(duel)
    steps = json.loads(club.page(f"/duels/{duel}/record").source)["steps"]
    for number, step in enumerate(steps, start=1):
        page = club.page(f"/duels/{duel}?step={number}")
        assert f"Step {number} of {len(steps)}" in page
        assert f"attack {step['rolls']['attack'][0]} " in page
        assert all(f" {values['hp']}/35" in page for values in step["values"])


@pytest.mark.parametrize(
    ("asked", "shown"), [("-3", "0"), ("soon", "0"), ("9999", "1"), ("9" * 5000, "0")], ids=list("abcd")
)
def test_a_step_that_does_not_exist_shows_one_that_does(club, asked, shown):
    assert club.page(f"/duels/{club.won('alice', 'bob')}?step={asked}").values("data-number") == [shown]


def test_a_log_that_was_tampered_with_does_not_verify(club):
    duel = club.won("alice", "bob")
    item = next(item for item in club.store.scan() if item.kind == "duel")
    forged = replace(item, body=item.body.replace(club.duel(duel).seed, "ab" * 32))
    club.store.commit([Put(forged, item.version)])
    page = club.page(f"/duels/{duel}")
    assert "Does not verify" in page
    assert "Verified" not in page


def test_a_duel_that_never_started_says_how_it_stands(club):
    duel = club.say("alice", "challenge @bob").duel
    assert "waiting for an answer" in club.page(f"/duels/{duel}")
    club.say("bob", "decline")
    assert "No result: declined" in club.page(f"/duels/{duel}")


def test_a_voided_duel_still_replays(club):
    duel = club.start("alice", "bob")
    club.say("maude", f'mod void {duel} "wrong channel"')
    page = club.page(f"/duels/{duel}")
    assert "No result: void." in page
    assert "wrong channel" in page
    assert "Verified" in page


def test_a_solo_duel_has_a_page_unless_it_is_played_in_private(club):
    assert "alice vs duelbot" in club.page(f"/duels/{club.say('alice', 'solo').duel}")
    club.say("bob", "help")
    heard = club.say("bob", "solo", private=True)
    assert "http" not in heard
    assert club.get(f"{club.root}/duels/{heard.duel}").status == 404


def test_what_players_say_is_replayed_as_text_after_the_step_that_it_followed(club):
    duel = club.start("alice", "bob", "wolves")
    club.say("alice", 'attack "She leaps."')
    club.say("alice", "say Snow <b>falls</b>.")
    club.say("bob", 'yield "Enough."')
    club.say("bob", "say He limps home.")
    page = club.page(f"/duels/{duel}")
    assert re.search("She leaps.*Snow <b>falls</b>.*Enough.*He limps home", page.text)
    assert "Verified" in page


def test_a_group_fight_shows_its_sides_who_is_out_and_then_its_placings(club):
    club.install("melee", MELEE)
    duel = club.start_group("alice", ["bob", "carol"], "melee", allies=["dave"])
    club.say("alice", "fell @carol")
    assert "alice & dave vs bob & carol" in club.page("/")
    assert "carol · side 2 Out" in club.page(f"/duels/{duel}")
    club.say("bob", "yield")
    assert "2nd: Sage (bob) and Flint (carol)" in club.page("/results")
    assert "Verified" in club.page(f"/duels/{duel}")
    assert [club.page(f"/duels/{duel}?step={step}").source.count(">Out<") for step in range(3)] == [0, 1, 2]


def test_every_step_of_a_duel_too_long_to_chart_in_full_has_its_own_place_on_the_chart(club, monkeypatch):
    monkeypatch.setattr("handlers.pages.duels.MOST_POINTS", 2)
    duel = club.start("alice", "bob", "dragons")
    for _ in range(4):
        club.say(club.awaited(duel)[0], "rest")
    club.say("bob", "yield confirm=yes")
    dots = [club.page(f"/duels/{duel}?step={step}").values("cx", "circle")[0] for step in range(6)]
    assert dots == [f"{20.0 * step}%" for step in range(6)]
