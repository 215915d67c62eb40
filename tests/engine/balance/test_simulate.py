import json
import math
from collections import Counter

import pytest
from click.testing import CliRunner

from engine.balance.estimates import change, mean, percentile, rate
from engine.rules.registry import GAMES, game_named
from handlers.cli import main, simulate_pool


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def simulate(*words, jobs=1):
    return CliRunner().invoke(main, ["simulate", "--jobs", str(jobs), *words], catch_exceptions=False)


def report(*words, jobs=1):
    result = simulate(*words, "--json", jobs=jobs)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def fighters(found):
    return {fighter["name"]: fighter for fighter in found["fighters"]}


def refusal(*words):
    result = simulate(*words)
    assert (result.exit_code, result.stdout) == (1, "")
    return result.stderr


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("play", ["bot", "random"])
def test_the_ready_made_fighters_meet_unless_others_are_named(game, play):
    result = simulate(game, "-n2", "--play", play)
    ready_made = game_named(game).ready_made
    assert f": {2 * math.comb(len(ready_made), 2)} duels" in result.stdout
    assert all(fighter.name in result.stdout for fighter in ready_made)
    assert result.stderr == ""


def test_all_the_tribes_meet_and_each_win_is_anothers_loss():
    entrants = fighters(report("dragons", "--all", "-n2", "--play", "random")["results"])
    assert len(entrants) == 10
    for name, entrant in entrants.items():
        assert entrant["total"]["duels"] == 18
        assert all(
            one["wins"] == entrants[other]["against"][name]["losses"] for other, one in entrant["against"].items()
        )


def test_a_seed_gives_one_report_on_any_number_of_cores(monkeypatch):
    monkeypatch.setattr(simulate_pool, "_cores", lambda: 2)
    alone = report("wolves", "-n120", "--seed", "7")
    assert report("wolves", "-n120", "--seed", "7", jobs=2) == alone
    assert report("wolves", "-n120", "--seed", "8")["results"] != alone["results"]


def test_where_the_first_blow_wins_seats_are_shared_and_the_first_mover_always_wins(folder):
    (folder / "pair.json").write_text(
        json.dumps([{"name": name, "hp": 9, "speed": 5, "weapons": [{"name": "claw", "damage": 9}]} for name in "AB"])
    )
    overall = report("zoids", "--fighters", "pair.json", "-n40")["results"]["overall"]
    assert overall["rates"]["first_mover"]["value"] == 1
    assert (overall["rates"]["moves"]["value"], overall["median_moves"]) == (1, 1)
    assert 0 < overall["wins"] < 40


def test_fighters_come_as_in_create_or_from_a_file_or_a_record(folder):
    (folder / "roster.txt").write_bytes("\ufeff# ours\r\nOld Smoke tribe=nightwing\r\n\r\nrime\r\n".encode())
    found = report("dragons", "Ember tribe=seawing", "--fighters", "roster.txt", "-n1")
    tribes = {name: one["sheet"]["tribe"] for name, one in fighters(found["results"]).items()}
    assert tribes == {"Old Smoke": "nightwing", "Rime": "icewing", "Ember": "seawing"}
    (folder / "bout.json").write_text('{"fighters": [{"name": "A", "tribe": "mudwing", "start": {"health": 1}}]}')
    assert list(fighters(report("dragons", "--fighters", "bout.json", "-n1")["results"])) == ["A"]


def test_a_house_rule_is_shown_against_the_defaults(folder):
    (folder / "rules.toml").write_bytes(
        '\ufeff[Dragons]\r\nclock = "12h"\r\n[dragons.moves.Wing-Buffet]\r\ndamage = 900'.encode()
    )
    words = ("dragons", "updraft", "silt", "-n60")
    found = report(*words, "--rules", "rules.toml")
    assert found["house_rules"] == {"clock": 43200, "moves.wing_buffet.damage": 900}
    assert found["under_defaults"] == report(*words)["results"]
    now, before = (fighters(found[part])["Updraft"]["total"] for part in ("results", "under_defaults"))
    assert now["change"]["win"]["value"] == pytest.approx((now["wins"] - before["wins"]) / 60, abs=1e-5)
    assert now["change"]["win"]["low"] > 0
    assert "moves.wing_buffet.damage  30" in simulate(*words, "--rules", "rules.toml").stdout


def test_a_house_rule_reaches_the_making_of_a_fighter(folder):
    (folder / "rules.toml").write_text("hp.large = 90")
    found = report("wolves", "Big size=large", "wisp", "--rules", "rules.toml", "-n2")
    assert [fighters(found[part])["Big"]["sheet"]["hp"] for part in ("results", "under_defaults")] == [90, 40]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            "[moves.punch]\n# damge\ndamge = 3",
            "rules.toml: line 3, moves.punch.damge: There is no rule “damge”. Did you mean damage?",
        ),
        ("[moves.pnuch]\ndamage = 3", "Did you mean punch?"),
        ("moves.punch.damage = 5000", "rules.toml: moves.punch.damage: 5000 is out of range"),
        ("moves.punch.damage = 2.5", "expected a whole number"),
        ("start = 1979-05-27", "start: expected a whole number"),
        ("moves = 3", "line 1, moves: That is a group of rules"),
        ("start.more = 3", "line 1, start.more"),
        ("start = 5\nStart = 6", "Start: start is given twice"),
        ("start = \n", "I cannot read “start =”"),
        ("start = " + "[\n" * 5000, "nested at most 20 deep"),
        (".".join("a" * 20_000) + " = 1", "at most 500 characters"),
        ("# a remark\n" * 7000, "house rules can be at most 64 KB"),
        ("[wolves]\ndie = 20", "changes no rule of Dragons"),
        ("", "changes no rule"),
    ],
    ids=range(14),
)
def test_a_fault_in_the_rules_is_named_with_its_place(folder, text, cause):
    (folder / "rules.toml").write_text(text)
    assert cause in refusal("dragons", "--rules", "rules.toml")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["dargons"], "Did you mean dragons?"),
        (["dragons", "rime", "Ember tribe=sewing"], "fighter 2: There is no tribe"),
        (["dragons", "rime", "Rime tribe=seawing"], "two fighters are called"),
        (["dragons", "updraught"], "Did you mean Updraft?"),
        (["dragons", "--option", "tiebrake=yes"], "Did you mean tiebreak?"),
        (["dragons", "--rules", "nowhere.toml"], "Cannot read nowhere.toml"),
        (["dragons", "--html", "no/page.html"], "there is no folder"),
        (["dragons", "-n99999999999"], "the limit is 10,000,000"),
        (["wolves", "--all"], "no fixed sorts"),
        (["zoids", "Hawk type=air", "iron bison"], "Air cannot meet ground"),
    ],
)
def test_other_faults_are_named_before_anything_is_played(words, cause):
    assert cause in refusal(*words)


def test_a_pair_that_cannot_meet_is_left_out_and_named():
    assert (
        "Not played: Hawk and Iron Bison"
        in simulate("zoids", "Hawk type=air", "iron bison", "dune jackal", "-n2").stdout
    )


def test_an_option_reaches_every_duel():
    assert report("dragons", "--play", "random", "-n10")["results"]["overall"]["draws"] > 0
    assert report("dragons", "--play", "random", "-n10", "--option", "tiebreak=yes")["results"]["overall"]["draws"] == 0


def test_a_duel_that_cannot_end_is_counted_as_unfinished(folder):
    (folder / "pair.json").write_text(json.dumps([{"name": "A", "hp": 9, "strength": 0, "agility": 99, "defense": 0}]))
    assert "1 duel reached the limit" in simulate("wolves", "--fighters", "pair.json", "-n1").stdout


def test_the_page_has_a_cell_for_each_matchup_and_keeps_names_as_text(folder):
    simulate("dragons", "<script>&x tribe=seawing", "rime", "silt", "-n2", "--html", "page.html")
    page = (folder / "page.html").read_text(encoding="utf-8")
    assert page.count('<td style="background') == 6
    assert "&lt;script&gt;&amp;x" in page
    assert not any(text in page for text in ("<script", "http:", "https:", "src=", "href="))


def test_the_intervals_are_wilsons_and_newcombes():
    def bounds(estimate):
        return round(estimate.low, 4), round(estimate.high, 4)

    assert bounds(rate(81, 263)) == (0.2553, 0.3662)
    assert bounds(rate(0, 20)) == (0, 0.1611)
    assert bounds(change(rate(48, 80), rate(56, 70))) == (0.0524, 0.3339)


def test_length_has_a_mean_and_percentiles():
    lengths = Counter({2: 5, 4: 4, 14: 1})
    assert (mean(lengths).value, round(mean(lengths).high, 2)) == (4, 6.26)
    assert (percentile(lengths, 0.5), percentile(lengths, 0.9)) == (2, 4)
