import json
import random

import pytest
from click.testing import CliRunner

from engine.rules.registry import GAMES
from handlers.cli import main
from tests.engine.bouts.bout_files import EXAMPLE, changed, fault, output, paths, played_record, refereed, run

TEXT = json.dumps(EXAMPLE, indent=2)
AFTER_THE_BLOW = [
    {"health": 100, "armor": 100, "shield": 100, "stamina": 80},
    {"health": 94, "armor": 76, "shield": 0, "stamina": 100},
]


def test_json_gives_each_steps_values_and_the_result():
    report = refereed(EXAMPLE)
    assert report["steps"] == [{"fighters": AFTER_THE_BLOW, "waiting": waiting} for waiting in ([1], [])]
    assert report["result"] == {"winner": 0, "reason": "timeout"}


def test_an_undecided_duel_has_no_result_and_says_who_is_awaited():
    bout = changed(EXAMPLE, ["steps"], EXAMPLE["steps"][:1])
    assert refereed(bout)["result"] is None
    assert output("referee", bout).endswith("Undecided, and waiting for Reef.\n")


def test_the_duel_is_narrated_with_its_role_play():
    told = output("referee", changed(EXAMPLE, ["steps", 0, "say"], "Take *that*, {who}"))
    assert told.startswith("Dragons: Ash vs Reef\n")
    assert "Step 1\nAsh: “Take *that*, {who}”\n" in told
    assert "94/100" in told
    assert "Step 2\nTimeout.\n" in told


def test_house_rules_apply():
    report = refereed(changed(EXAMPLE, ["house_rules"], {"moves.tail_club.damage": 20}))
    assert report["steps"][0]["fighters"][1] == {"health": 100, "armor": 100, "shield": 0, "stamina": 100}


def test_a_file_is_read_by_its_path_and_a_missing_one_is_named(tmp_path):
    path = tmp_path / "bout.json"
    missing = CliRunner().invoke(main, ["referee", str(path)])
    assert (missing.exit_code, missing.stderr) == (1, f"Error: Cannot read {path}: No such file or directory.\n")
    path.write_text(TEXT)
    assert CliRunner().invoke(main, ["referee", str(path)]).stdout == output("referee", EXAMPLE)


@pytest.mark.parametrize(
    "written",
    [
        TEXT.encode("utf-16"),
        TEXT.upper(),
        TEXT.replace("tail_club", " Tail  Club").replace("skywing", "Sky Wing").replace('"hit"', '" Hit "'),
        TEXT.replace("4", '"4"').replace("20", "20.0").replace('"by": 0', '"by": "0"'),
        changed(EXAMPLE, ["steps", 0, "rolls"], {"hit": [4, 99], "block": [2, 0], "repair": [7], "first": []}),
    ],
    ids=["utf-16", "letter case", "spacing", "numbers in quotes", "spare rolls"],
)
def test_a_loosely_written_file_gives_the_same_result(written):
    assert refereed(written) == refereed(EXAMPLE)


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (["game"], "dragon", "game: There is no game “dragon”. Did you mean dragons?"),
        (["option"], {}, "“option” is not a known key. Did you mean options?"),
        (["format"], 2, "format: the file has format 2, and this release reads up to 1."),
        (["Format"], "2", "format: the file has format 2"),
        (["options", "tiebrake"], True, "options: “tiebrake” is not a known key. Did you mean tiebreak?"),
        (["house_rules"], {"clock": 1}, "house_rules: clock: 1 is out of range"),
        (["house_rules"], {"moves": {}}, "house_rules: There is no rule “moves”"),
        (["fighters"], [], "fighters: the list has 0 entries, and needs exactly 2."),
        (["fighters", 0, "name"], "A" * 41, "fighters[0].name: it has 41 characters, and can have from 1 to 40."),
        (["fighters", 1, "strat"], {}, "fighters[1]: “strat” is not a known key. Did you mean start?"),
        (["fighters", 1, "start"], {"shield": 101}, "fighters[1].start: Reef cannot start with shield 101"),
        (["fighters", 0, "start"], {"health": 0}, "fighters[0].start: Ash cannot start with health 0"),
        (["rolls"], {}, "rolls: The rules need a d2 for “first”"),
        (["steps"], [{}] * 10_001, "steps: the list has 10001 entries, and needs at most 10,000."),
        (["steps", 0], "punch", "step 1: expected an object with keys"),
        (["steps", 0], {"move": "rest"}, "step 1: “by” is missing"),
        (["steps", 0, "by"], 1, "step 1: It is Ash's move, not Reef's."),
        (["steps", 0, "by"], 2, "step 1.by: 2 is out of range"),
        (["steps", 0, "by"], False, "step 1.by: expected a whole number, not false."),
        (["steps", 0, "move"], "tail_clb", "step 1: There is no move “tail_clb”. Did you mean tail_club?"),
        (["steps", 0, "rolls", "blok"], [1], "step 1.rolls: “blok” is not a known key. Did you mean block?"),
        (["steps", 0, "rolls", "block"], [], "step 1: The rules need a d6 for “block”"),
        (["steps", 0, "rolls", "hit"], [7], "step 1: “hit” is a d6, and cannot show 7."),
        (["steps", 0, "rolls", "hit"], [3.5], "step 1.rolls.hit[0]: expected a whole number"),
        (["steps", 1, "by"], 1, "step 2: A timeout takes no “by”"),
        (["steps", 0], {"by": 1, "move": "yield"}, "step 2: The duel is already over."),
    ],
    ids=lambda value: value[:50] if isinstance(value, str) else "",
)
def test_a_fault_is_named_with_its_place_and_cause(path, value, message):
    assert fault("referee", changed(EXAMPLE, path, value)).startswith(f"Error: {message}")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "The file is empty."),
        ("[]", "expected an object with keys, not a list."),
        ('{\n"game": “dragons”}', "line 2, column 9: this is not JSON (expecting value). JSON needs straight"),
        (f"```json\n{TEXT}\n```", "Remove the ``` lines"),
        (TEXT[:-1], "It ends too soon."),
        (TEXT.replace('"options"', '"game"'), "“game” is given twice."),
        (TEXT.replace('"block"', '"hit"'), "step 1.rolls: “hit” is given twice."),
        (TEXT.replace('"shield": 20', '"shield": 20, "Shield": 9'), "fighters[1].start: “Shield” is given twice."),
        (TEXT.replace("4", "4" * 5000), "step 1.rolls.hit[0]: expected a whole number"),
        (TEXT.replace("4", "NaN"), "step 1.rolls.hit[0]: expected a whole number"),
        ("[" * 100_000, "nested more than 32 deep"),
        (TEXT + " " * 5 * 2**20, "larger than the limit of 5 MB"),
    ],
    ids=lambda value: value[:30],
)
def test_text_that_is_no_bout_file_is_refused(text, message):
    assert message in fault("referee", text)


def test_spare_rolls_are_not_carried_to_a_later_step():
    steps = [{"by": 0, "move": "repair", "rolls": {"repair": [2, 2]}}, {"by": 1, "move": "repair"}]
    assert "step 2: The rules need a d6" in fault("referee", changed(EXAMPLE, ["steps"], steps))


def test_the_earliest_fault_is_the_one_that_is_named():
    steps = [{"by": 1, "move": "rest"}, {"by": 0, "move": "nap"}]
    assert "step 1: It is Ash's move" in fault("referee", changed(EXAMPLE, ["steps"], steps))


@pytest.mark.parametrize("step", [{"by": 0, "move": "yield"}, {"move": "timeout"}])
@pytest.mark.parametrize(
    ("game", "key", "value"), [("zoids", "weapon", "rail gun"), ("angels", "style", 0), ("warlords", "picks", [])]
)
def test_yield_and_timeout_take_no_other_moves_fields(step, game, key, value):
    bout = changed(played_record(game), ["steps"], [{**step, key: value}])
    assert f"step 1: “{key}” does not belong to {step['move']}." in fault("referee", bout)


@pytest.mark.parametrize("game", GAMES)
def test_no_value_in_any_place_causes_a_traceback(game):
    record = changed(played_record(game), ["steps"], played_record(game)["steps"][:3])
    odd = [None, True, -1, 0, 10**30, 1.5, "", "{x}", "\ud800", [], [[]], {}, {"": None}]
    chance = random.Random(game)
    for path, _ in paths(record):
        for command in ("referee", "verify"):
            ran = run(command, changed(record, path, chance.choice(odd)))
            assert (ran.exit_code, ran.stderr[:7]) in ((0, ""), (1, "Error: "))
