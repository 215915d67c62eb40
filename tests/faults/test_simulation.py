"""The promises hold under faults, in runs that can be repeated."""

import os
import subprocess
import sys
from collections import Counter

import pytest

from adapters.chat import PLATFORMS
from engine.rules.registry import GAMES
from tests.faults.games import BUNDLED, WRITTEN
from tests.faults.simulation import Tally, simulate
from tests.faults.stalls import STALLS
from tests.faults.weather import CHANCES
from tests.support.paths import ROOT

QUICKLY_REACHED = (
    *(f"{game} duels" for game in (*GAMES, *WRITTEN)),
    *(f"{platform} commands" for platform in PLATFORMS),
    *("game attached", "game pasted", "game named", "join"),
    *("moves told from a replaced file", "duels voided by their file", "messages read while a pick was secret"),
    *("stakes paid", "losers muted", "kept values recounted", "ratings recounted"),
    *("free-for-alls", "fights in teams", "group fights placed", "losses of time in a group"),
)
SLOWLY_REACHED = (
    *("tournaments finished", "communities linked", "move", "button", "solo", "auto", "season", "fate or spoils"),
    *("mod ruling", "mod gold", "mod reversal", "game removed", "block", "leave"),
    *("gifts added up", "grants to several", "prizes moved"),
    *(f"{game} duels" for game in BUNDLED),
    *("answers in mid-move", "tournament duels from a file", "solo duels from a file"),
    *("fights of eight", "group fights ended by a mod", "group fights reversed"),
    *("results entered by hand", "rows put right by a recount"),
)


def tally_reaching(wanted, seeds, *, fewest, commands):
    """Any change to the product changes every run, so after the `fewest` it takes as many seeds as it needs."""
    total = Tally()
    for seed in seeds:
        total.add(simulate(seed, commands))
        done = Counter({sort: count for (sort, fate), count in total.commands.items() if fate == "took effect"})
        missing = set(wanted) - (total.totals + total.faults + total.checked + done).keys()
        if total.totals["runs"] >= fewest and not missing:
            return total
    raise AssertionError(f"no run reached: {sorted(missing)}")


def share_that_took_effect(tally):
    return sum(count for (_, fate), count in tally.commands.items() if fate == "took effect") / tally.totals["commands"]


def test_the_promises_hold_in_a_few_short_runs():
    tally = tally_reaching(QUICKLY_REACHED, range(1, 13), fewest=3, commands=150)
    assert share_that_took_effect(tally) > 0.6


@pytest.mark.slow
def test_the_promises_hold_in_longer_runs_in_which_every_fault_strikes():
    wanted = (*CHANCES, "reordered webhook", "race lost", *SLOWLY_REACHED)
    tally = tally_reaching(wanted, range(101, 121), fewest=6, commands=800)
    assert share_that_took_effect(tally) > 0.6


@pytest.mark.slow
@pytest.mark.parametrize("stall", STALLS)
def test_the_promises_hold_and_the_others_notices_are_timely_through_a_stall(stall):
    total = Tally()
    for seed in range(1, 9):
        if seed <= 3 or total.checked["timely notices"] <= 100:
            total.add(simulate(seed, 200, stall=stall))
    assert total.faults[stall]
    assert total.checked["timely notices"] > 100
    assert total.checked["losses of time judged"]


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
