"""Simulating a game file, for two and for a group."""

from pathlib import Path

import pytest

from engine.game_files.bundled import BUNDLED
from handlers.cli import simulate_pool
from tests.engine.balance.test_simulate import fighters, refusal, report, simulate

SHOVING = """
format = 1
title = "Shoving <b>"
max_fighters = 4
stats = { weight = 0 }
bars = { hp = "2 + me.weight" }
moves.shove.do = "foe.hp -= d2"
end.down.lose = "me.hp <= 0"
"""
GUESSING = """
turns = "together"
moves.left.do = "if foe.move = right: foe.hp -= 1"
moves.right.do = "if foe.move = middle: foe.hp -= 1"
moves.middle.do = "if foe.move = left: foe.hp -= 1"
"""
OX, MICE = "Ox weight=40", ["Ada weight=0", "Bea weight=0", "Cy weight=0"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(simulate_pool, "_cores", lambda: 2)
    Path("Shove (1).toml").write_text(SHOVING)
    Path("shove.toml").write_text(SHOVING)


@pytest.mark.parametrize("name", BUNDLED)
def test_a_bundled_game_is_simulated_by_its_name(name):
    found = report(name, "-n2", "--play", "random")
    assert found["game"] == name
    assert found["results"]["overall"]["duels"] >= 2


def test_the_stronger_fighter_of_a_file_wins():
    found = report("Shove (1).toml", OX, MICE[0], "-n10")
    assert (found["game"], fighters(found["results"])["Ox"]["total"]["wins"]) == ("shove", 10)


@pytest.mark.slow
@pytest.mark.parametrize("shape", [[], ["--teams", "2v1"]])
def test_several_processes_give_the_same_report_as_one(shape):
    assert report("shove.toml", "-n10", *shape, jobs=2) == report("shove.toml", "-n10", *shape)


@pytest.mark.parametrize("jobs", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_a_fault_that_only_these_fighters_meet_names_its_line(jobs):
    Path("shove.toml").write_text(SHOVING.replace("-= d2", "-= d2 + 1 / (40 - me.weight)"))
    result = simulate("shove.toml", OX, MICE[0], "-n10", jobs=jobs)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "line 7: " in result.stderr


def test_the_bot_varies_from_duel_to_duel_where_no_die_is_rolled():
    Path("shove.toml").write_text(SHOVING.replace('moves.shove.do = "foe.hp -= d2"', GUESSING))
    overall = report("shove.toml", "-n12")["results"]["overall"]
    assert overall["rates"]["moves"]["low"] < overall["rates"]["moves"]["high"]


def test_a_slow_file_gets_fewer_duels_and_says_how_rough_they_are(monkeypatch):
    monkeypatch.setattr("handlers.cli.simulate.FILE_SECONDS", 0.5)
    Path("choice.toml").write_text(SHOVING + 'moves.nudge.do = "foe.hp -= 1"')
    assert report("choice.toml")["duels_a_pair"] < report("shove.toml")["duels_a_pair"] / 10
    assert "good to within 22 points" in simulate("shove.toml", "-n16").stdout


def test_a_free_for_all_reports_wins_and_mean_placing():
    found = report("shove.toml", OX, *MICE, "--seats", "4", "-n40", "--play", "random")
    entrants = fighters(found)
    assert [one["fights"] for one in entrants.values()] == [40] * 4
    assert (entrants["Ox"]["wins"], entrants["Ox"]["place"]["value"]) == (40, 1)
    assert sum(one["place"]["value"] for one in entrants.values()) == pytest.approx(1 + 2 + 3 + 4)
    assert all(0 < seat["wins"] < 40 for seat in found["sides"])


def test_a_team_wins_together_and_the_larger_side_wins_more():
    found = report("shove.toml", "--teams", "1v3", "-n40", "--play", "random")
    alone, three = found["sides"]
    assert alone["wins"] + three["wins"] == 40
    assert three["wins"] > 30
    assert sum(one["wins"] for one in found["fighters"]) == alone["wins"] + 3 * three["wins"]


@pytest.mark.parametrize(("shape", "heading"), [([], "Matchups"), (["--seats", "3"], "Mean placing")])
def test_the_page_keeps_a_title_as_text(shape, heading):
    assert simulate("shove.toml", "-n4", "--play", "random", "--html", "page.html", *shape).exit_code == 0
    page = Path("page.html").read_text()
    assert "<h1>Shoving &lt;b&gt;" in page
    assert heading in page


@pytest.mark.parametrize(
    ("words", "why"),
    [
        (["shove.toml", "--seats", "5"], "at most 4"),
        (["wolves", "--teams", "2v2"], "at most 2"),
        (["shove.toml", "--teams", "two"], "such as 2v2"),
        (["shove.toml", "--teams", "2v2", "--seats", "3"], "take 4 seats"),
        (["shove.toml", "--rules", "shove.toml"], "Leave out --rules"),
        (["lost.toml"], "Cannot read lost.toml"),
        (["skirmsh"], "Did you mean skirmish?"),
    ],
)
def test_what_cannot_be_simulated_is_refused_with_its_cause(words, why):
    assert why in refusal(*words)
