import json
import re
import subprocess
import sys

import pytest
from msgspec.structs import replace

from engine.commands import log
from engine.league.model.duels import Ending
from engine.league.results import duel_records
from engine.rules.dice import seed_hash
from engine.rules.registry import GAMES
from engine.text.refusals import Illegal
from tests.engine.bouts.bout_files import EXAMPLE, changed, fault, logged_record, output, paths, played_record, refereed
from tests.support.club import Club
from tests.support.duels import record_in
from tests.support.paths import ROOT

PAGE = (ROOT / "docs" / "records.md").read_text(encoding="utf-8")


def short_duel(say=""):
    """Two rests, with the duel still running."""
    club = Club()
    duel = club.start("alice", "bob", "dragons")
    for _ in range(2):
        club.say(club.awaited(duel)[0], f"rest {say}")
    return club, duel


def record_with(club, duel, **changes):
    stored = replace(club.duel(duel), **changes)
    return json.loads(record_in(club.store, stored).text)


def test_verify_prints_the_hash_and_the_mark_that_the_chat_saw():
    club = Club()
    club.say("alice", "challenge @bob")
    began = club.say("bob", "accept")
    ended = club.play_out(began.duel)
    *_, posted_hash, mark = output("verify", logged_record(club, began.duel)).splitlines()
    assert posted_hash.startswith("Dice seed hash")
    assert posted_hash in began.public
    assert mark.startswith("Record mark")
    assert mark in ended.public


def test_a_running_duel_has_no_record():
    club, duel = short_duel()
    heard = club.say("carol", f"log {duel}")
    assert not heard.files
    assert club.duel(duel).seed not in heard
    with pytest.raises(Illegal, match="has no record"):
        record_with(club, duel)


def test_the_record_comes_with_the_first_page_only():
    club, duel = short_duel(f'"{"zzz " * 150}"')
    club.say("bob", "yield")
    assert [file.name for file in club.say("carol", f"log {duel}").files] == [f"{duel}.json"]
    assert not club.say("carol", f"log {duel} page=2").files


def test_a_record_too_large_for_one_message_comes_in_parts(monkeypatch):
    monkeypatch.setattr(log, "LARGEST_PART", 2_000)
    club, duel = short_duel(f'"{"zzz " * 150}"')
    club.say("bob", "yield")
    parts = [club.say("carol", f"log {duel} page={page}").files[0] for page in (1, 2)]
    assert [part.name for part in parts] == [f"{duel}.json.01.txt", f"{duel}.json.02.txt"]
    assert "Verified" in output("verify", "".join(part.text for part in parts))


def test_role_play_is_kept_unless_the_record_could_not_be_read_back(monkeypatch):
    club, duel = short_duel('"Zoë yawns"')
    club.wait("4d")
    assert [step.get("say") for step in logged_record(club, duel)["steps"]] == ["Zoë yawns", "Zoë yawns", None]
    monkeypatch.setattr(duel_records, "LARGEST_FILE", 100)
    assert "say" not in logged_record(club, duel)["steps"][0]
    assert "Verified" in output("verify", logged_record(club, duel))


@pytest.mark.parametrize(
    ("ending", "told"),
    [
        (Ending("void", 0, ruling="Wrong dragon."), "Ruling: void. Wrong dragon."),
        (Ending("ruling", 0, ruling="Both left."), "Ruling: a draw. Both left."),
        (Ending("ruling", 0, winner=1), "Ruling: awarded to Silt."),
    ],
)
@pytest.mark.parametrize("played_out", [False, True])
def test_a_ruling_is_reported_beside_what_play_decided(ending, told, played_out):
    club, duel = short_duel()
    if played_out:
        club.say("bob", "yield")
    record = record_with(club, duel, ending=ending)
    assert record["result"] == ({"winner": 0, "reason": "yield"} if played_out else None)
    assert told in output("verify", record)
    assert told in output("referee", record)
    assert "last_mark: a step is missing" in fault("verify", changed(record, ["steps"], record["steps"][:-1]))


def test_a_duel_that_a_mod_voids_has_a_record_that_verifies():
    club, duel = short_duel()
    club.say("maude", f'mod void {duel} "Wrong dragon."')
    record = logged_record(club, duel)
    assert record["ruling"]["reason"] == "void"
    assert "Wrong dragon." in output("verify", record)


def test_an_undecided_record_needs_a_ruling():
    record = record_with(*short_duel(), ending=Ending("void", 0))
    assert "no ruling that ends it" in fault("verify", changed(record, ["ruling"], None))


@pytest.mark.parametrize("game", GAMES)
def test_referee_takes_a_record(game):
    record = played_record(game)
    report = refereed(record)
    assert [step["fighters"] for step in report["steps"]] == [step["values"] for step in record["steps"]]
    assert report["result"] == record["result"]


@pytest.mark.parametrize("game", GAMES)
def test_changing_any_die_fails_at_its_step(game):
    record = played_record(game)
    dice = [(path, face) for path, face in paths(record) if path[-3:-2] == ("rolls",)]
    assert dice
    for path, face in dice:
        place = f"step {path[1] + 1}" if path[0] == "steps" else "rolls"
        message = f"{place}: for “{path[-2]}” (value {path[-1] + 1}), the seed gives {face}"
        assert message in fault("verify", changed(record, path, face - 1 or 2))


@pytest.mark.parametrize("game", GAMES)
def test_changing_or_dropping_any_move_fails_at_its_step(game):
    record = played_record(game)
    steps = record["steps"]
    for index, step in enumerate(steps):
        given_up = {"by": step["by"], "move": "yield", **{key: step[key] for key in ("rolls", "values", "mark")}}
        assert f"step {index + 1}: " in fault("verify", changed(record, ["steps", index], given_up))
        assert f"step {index + 1}: " in fault("verify", changed(record, ["steps", index, "by"], 1 - step["by"]))
        assert fault("verify", changed(record, ["steps"], steps[:index] + steps[index + 1 :]))


def test_changing_a_move_that_changes_no_value_fails():
    club = Club()
    duel = club.start("alice", "bob", "wolves")
    club.say("alice", "allow_death")
    club.say("bob", "yield")
    forged = changed(logged_record(club, duel), ["steps", 0, "by"], 1)
    assert "step 1: this is not the move that was marked" in fault("verify", forged)


def test_changing_any_seed_byte_fails():
    record = played_record("dragons")
    for index in range(32):
        seed = bytearray.fromhex(record["seed"])
        seed[index] ^= 1
        assert "seed: its SHA-256 is" in fault("verify", changed(record, ["seed"], seed.hex()))
    assert "first_mark: " in fault("verify", {**record, "seed": seed.hex(), "seed_hash": seed_hash(seed.hex())})


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (["seed"], "xyz", "seed: expected 64 hexadecimal digits"),
        (["fighters", 0, "leader"], True, "first_mark: the fighters, options and house rules give"),
        (["fighters", 0, "start"], {"armor": 1}, "first_mark: "),
        (["options", "tiebreak"], True, "first_mark: "),
        (["house_rules", "clock"], 600, "first_mark: "),
        (["steps", 1, "values", 0, "health"], 1, "step 2: for the health of Updraft, the rules give"),
        (["steps", 1, "values"], [], "step 2: “values” must give"),
        (["rolls", "repair"], [1], "rolls: for “repair” (value 1), the seed gives none, and the record has 1."),
        (["result"], {"winner": 1, "reason": "yield"}, "result: the moves give"),
    ],
)
def test_verify_names_what_differs(path, value, message):
    assert message in fault("verify", changed(played_record("dragons"), path, value))


def test_a_redacted_name_still_verifies():
    assert "Redacted vs Silt" in output(
        "verify", changed(played_record("dragons"), ["fighters", 0, "name"], "Redacted")
    )


def test_a_game_masters_file_cannot_be_verified():
    assert "“seed” is missing, so this is not a record" in fault("verify", EXAMPLE)


def test_the_documented_files_work():
    bout, record = re.findall(r"```json\n(.*?)```", PAGE, re.DOTALL)
    assert refereed(bout)["result"] == {"winner": 0, "reason": "timeout"}
    assert output("verify", record) in PAGE


@pytest.mark.parametrize("game", GAMES)
def test_the_documented_ten_line_checker_passes_a_record_and_catches_a_changed_die(game, tmp_path):
    (checker,) = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    assert len(checker.splitlines()) <= 10

    def check(record):
        (tmp_path / "record.json").write_text(json.dumps(record))
        command = [sys.executable, "-S", "-c", checker, "record.json"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    record = played_record(game)
    *_, (path, face) = ((path, face) for path, face in paths(record) if path[-3:-2] == ("rolls",))
    assert record["seed_hash"] in check(record).stdout
    assert "AssertionError" in check(changed(record, path, face + 1)).stderr
