"""A running duel's page, and the replay."""

import json

import pytest
from msgspec.structs import replace

from engine.bouts.verification import verify
from engine.ports.store import Put
from engine.rules.dice import seed_hash
from engine.rules.registry import GAMES


@pytest.mark.parametrize("game", GAMES)
def test_a_duel_can_be_watched_and_then_replayed_verified_and_downloaded(gallery, game):
    duel = gallery.start("alice", "bob", game)
    gallery.move(duel)
    running, seed = gallery.page(f"/duels/{duel}"), gallery.duel(duel).seed
    assert f"{' and '.join(gallery.awaited(duel))} to move" in running
    assert seed_hash(seed) in running
    assert seed not in running.source
    assert gallery.get(f"{gallery.root}/duels/{duel}/record").status == 404

    gallery.play_out(duel)
    assert "Verified" in gallery.page(f"/duels/{duel}")
    record = gallery.page(f"/duels/{duel}/record")
    assert record.headers["Content-Disposition"] == f"attachment; filename={duel}.json"
    assert verify(record.source).record.seed == seed


def test_each_step_shows_the_records_dice_and_values(gallery):
    duel = gallery.start("alice", "bob", "wolves")
    gallery.play_out(duel)
    steps = json.loads(gallery.page(f"/duels/{duel}/record").source)["steps"]
    for number, step in enumerate(steps, start=1):
        page = gallery.page(f"/duels/{duel}?step={number}")
        assert f"Step {number} of {len(steps)}" in page
        assert f"attack {step['rolls']['attack'][0]} " in page
        assert all(f" {values['hp']}/35" in page for values in step["values"])


@pytest.mark.parametrize(
    ("asked", "shown"), [("-3", "0"), ("soon", "0"), ("9999", "1"), ("9" * 5000, "0")], ids=list("abcd")
)
def test_a_step_that_does_not_exist_shows_one_that_does(gallery, asked, shown):
    assert gallery.page(f"/duels/{gallery.won('alice', 'bob')}?step={asked}").values("data-number") == [shown]


def test_a_log_that_was_tampered_with_does_not_verify(gallery):
    duel = gallery.won("alice", "bob")
    item = next(item for item in gallery.store.scan() if item.kind == "duel")
    forged = replace(item, body=item.body.replace(gallery.duel(duel).seed, "ab" * 32))
    gallery.store.commit([Put(forged, item.version)])
    page = gallery.page(f"/duels/{duel}")
    assert "Does not verify" in page
    assert "Verified" not in page


def test_a_duel_that_never_started_says_how_it_stands(gallery):
    duel = gallery.say("alice", "challenge @bob").duel
    assert "waiting for an answer" in gallery.page(f"/duels/{duel}")
    gallery.say("bob", "decline")
    assert "No result: declined" in gallery.page(f"/duels/{duel}")


def test_a_voided_duel_still_replays(gallery):
    duel = gallery.start("alice", "bob")
    gallery.say("maude", f'mod void {duel} "wrong channel"')
    page = gallery.page(f"/duels/{duel}")
    assert "No result: void." in page
    assert "wrong channel" in page
    assert "Verified" in page


def test_a_solo_duel_has_a_page_unless_it_is_played_in_private(gallery):
    assert "alice vs duelbot" in gallery.page(f"/duels/{gallery.say('alice', 'solo').duel}")
    gallery.say("bob", "help")
    heard = gallery.say("bob", "solo", private=True)
    assert "http" not in heard
    assert gallery.get(f"{gallery.root}/duels/{heard.duel}").status == 404
