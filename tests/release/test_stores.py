"""A league that the release left in mid-play comes to the same results as it did under the release."""

import hashlib

from tests.release.outcomes import Outcomes
from tests.release.reopening import (
    LEAGUE_LEFT_AT,
    RELEASE,
    OnItsFile,
    OnItsTable,
    imported,
    restored,
    saved,
    show_again,
)
from tests.release.sequel import Sequel


def carry_on(deployed, name):
    deployed.now = LEAGUE_LEFT_AT
    posts = show_again(deployed["bridge"], saved(f"{name}.posts.jsonl"))
    Sequel(deployed["bridge"], posts).follow(saved(f"{name}.sequel.jsonl"))


def test_the_files_are_as_the_release_made_them():
    content = b"".join(file.read_bytes() for file in sorted(RELEASE.iterdir()))
    assert hashlib.sha256(content).hexdigest()[:16] == "40e9c4d05b86019b"


def test_its_sqlite_store_carries_on(tmp_path):
    with OnItsFile("bridge", file=restored("league.sql", tmp_path)) as deployed:
        carry_on(deployed, "league")


def test_its_export_carries_on(tmp_path, monkeypatch):
    monkeypatch.setattr("handlers.wiring.now", lambda: LEAGUE_LEFT_AT)
    with OnItsFile("bridge", file=imported(RELEASE / "league.export.jsonl", tmp_path)) as deployed:
        carry_on(deployed, "league")


def test_its_dynamodb_items_and_schedules_carry_on():
    with OnItsTable("bridge") as deployed:
        deployed.put(saved("table.items.jsonl"))
        deployed.schedule(saved("table.schedules.jsonl"))
        carry_on(deployed, "table")


def test_the_sweep_finds_its_dynamodb_items_if_the_stream_and_the_schedules_are_lost():
    with OnItsTable("bridge") as deployed:
        deployed.put(saved("table.items.jsonl"))
        while deployed.aws.stream_event():
            pass
        deployed.now = LEAGUE_LEFT_AT + 200
        deployed.sweep()
        assert "letters waiting" not in Outcomes(deployed).facts()
        assert list(deployed["bridge"].stand_in.muted) == ["carol"]
