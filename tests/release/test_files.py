"""Files from an earlier release, which every later one must open. See tests/fixtures/README.md."""

import hashlib

import pytest

from engine.bouts.verification import verify
from engine.league.model.duels import Duel
from tests.support.operator_cli import FIXTURES

EXPORTED_AT = 1800018060
GAMES = ["angels", "dragons", "warlords", "wolves", "zoids"]


@pytest.fixture
def club(cli):
    cli.now = EXPORTED_AT
    cli.run("import --store old.db", FIXTURES / "export-1.jsonl")
    return cli.club("old.db")


def duels(club, phase):
    stored = (Duel.from_item(item) for item in club.store.scan() if item.kind == Duel.stored_as)
    return [duel for duel in stored if duel.phase == phase]


def test_the_fixtures_are_as_they_were_first_committed():
    files = [FIXTURES / "export-1.jsonl", *(FIXTURES / "bouts" / f"{game}.json" for game in GAMES)]
    assert hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:16] == "797003f8fa9a801f"


@pytest.mark.parametrize("game", GAMES)
def test_an_old_bout_file_verifies_and_is_refereed(cli, game):
    file = FIXTURES / "bouts" / f"{game}.json"
    assert "erified" in cli.run("verify", file)
    assert cli.run("referee", file)


def test_the_finished_duels_of_an_old_export_give_records_that_verify(club):
    finished = duels(club, "over")
    assert sorted(duel.game for duel in finished) == GAMES
    for duel in finished:
        assert duel.seed in club.say("dave", f"log {duel.id}").files[0].text
        verify(club.say("dave", f"log {duel.id}").files[0].text)


def test_the_running_duels_of_an_old_export_are_played_out_and_verify(club):
    running = duels(club, "running")
    assert sorted({duel.game for duel in running}) == GAMES
    for duel in running:
        assert duel.seed in club.play_out(duel.id)
        verify(club.say("maude", f"log {duel.id}").files[0].text)


def test_the_stakes_rules_and_claims_of_an_old_export_still_hold(club):
    (throne,) = (duel for duel in duels(club, "running") if duel.kind == "throne")
    assert throne.house_rules == {"moves.punch.damage": 25}
    assert "punch.damage" in club.say("maude", "mod rules dragons")
    club.say("alice", f"yield {throne.id}")
    assert "Scorch (bob)" in club.say("bob", "dragons thrones")
    assert "12-4-0-0" in club.say("alice", "stats")
    assert "Hikari" in club.say("maude", "mod approve @carol")


def test_the_tournament_of_an_old_export_ends_unwatched(club):
    assert "wins Winter Cup" in club.wait("30d")
    assert duels(club, "running") == []
