"""The promises hold under faults, in runs that can be repeated."""

import os
import subprocess
import sys

import pytest

from adapters.chat import PLATFORMS
from engine.rules.registry import GAMES
from tests.faults.simulation import Tally, simulate
from tests.faults.weather import CHANCES
from tests.support.paths import ROOT


def tally_of(seeds, commands):
    total = Tally()
    for seed in seeds:
        total.add(simulate(seed, commands))
    return total


def share_that_took_effect(tally):
    return sum(count for (_, fate), count in tally.commands.items() if fate == "took effect") / tally.totals["commands"]


def test_the_promises_hold_in_a_few_short_runs():
    tally = tally_of(range(1, 4), commands=150)
    assert share_that_took_effect(tally) > 0.6
    assert all(tally.totals[f"{game} duels"] for game in GAMES)
    assert all(tally.totals[f"{platform} commands"] for platform in PLATFORMS)


@pytest.mark.slow
def test_the_promises_hold_in_longer_runs_in_which_every_fault_strikes():
    tally = tally_of(range(101, 107), commands=800)
    assert share_that_took_effect(tally) > 0.6
    assert [fault for fault in (*CHANCES, "reordered webhook", "race lost") if not tally.faults[fault]] == []
    assert all(tally.totals[what] for what in ("tournaments finished", "communities linked"))
    sorts = ("move", "button", "solo", "mod ruling", "mod gold", "mod reversal", "fate or spoils", "season")
    assert [sort for sort in sorts if not tally.commands[sort, "took effect"]] == []


@pytest.mark.slow
def test_a_seed_gives_the_same_trace_whatever_the_hash_seed():
    def trace(hash_seed):
        command = [sys.executable, "-m", "tests.faults", "--seed", "7", "--commands", "100", "--trace"]
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        ran = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, check=True)
        return ran.stdout.splitlines()[:-1]  # the last line says how long it took

    first = trace("1")
    assert len(first) > 500
    assert first == trace("2")
