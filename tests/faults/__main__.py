"""`python -m tests.faults`: run the fault simulation, and say what it did."""

import faulthandler
import gc
import sys
import time
import traceback
from contextlib import nullcontext, suppress
from functools import partial
from multiprocessing import Pool
from types import SimpleNamespace

import click

from tests.faults.simulation import Failure, Tally, simulate
from tests.faults.stalls import STALLS

FATES = ("took effect", "answered", "refused", "never arrived")


@click.command()
@click.option("--seed", type=click.IntRange(0), default=1, show_default=True, help="The first run's seed.")
@click.option("--runs", type=click.IntRange(1), default=1, show_default=True, help="Each takes the next seed.")
@click.option("--commands", type=click.IntRange(1), default=1000, show_default=True, help="In each run.")
@click.option("--jobs", type=click.IntRange(1), default=1, show_default=True, help="How many runs go at once.")
@click.option("--stall", type=click.Choice(list(STALLS)), help="This long trouble strikes, and no other fault.")
@click.option("--trace", is_flag=True, help="Print every command, commit, message and log line.")
def main(seed, runs, commands, jobs, stall, trace):
    """Play duels through the real handlers under injected faults, and check the promises.

    Ctrl-C stops it, with a report of the runs that have finished.
    """
    started, total, failures = time.monotonic(), Tally(), 0
    seeds = range(seed, seed + runs)
    with Pool(jobs) if jobs > 1 else nullcontext(SimpleNamespace(imap=map)) as pool, suppress(KeyboardInterrupt):
        outcomes = pool.imap(partial(_run, commands=commands, stall=stall, trace=trace), seeds)
        for each, outcome in zip(seeds, outcomes, strict=True):
            if isinstance(outcome, Tally):
                total.add(outcome)
                click.echo(f"seed {each}: ok, trace {outcome.trace}")
            else:
                failures += 1
                click.echo(f"seed {each}: FAILED: {outcome}")
    _report(total)
    click.echo(
        f"\n{failures} of {failures + total.totals['runs']} runs failed, in {time.monotonic() - started:,.0f} s."
    )
    sys.exit(1 if failures else 0)


def _run(seed, commands, stall, trace):
    gc.disable()  # a run keeps nearly all that it makes, so collecting is wasted until it ends
    gc.collect()
    faulthandler.dump_traceback_later(60 + commands // 10)  # shows where a run that never ends is stuck
    try:
        return simulate(seed, commands, click.echo if trace else None, stall)
    except Failure as failure:
        is_a_crash = isinstance(failure.__cause__, Exception)
        return "".join([*(traceback.format_exception(failure.__cause__) if is_a_crash else []), str(failure)])


def _report(total):
    for heading, counts in (("In all", total.totals), ("Faults", total.faults), ("Checked", total.checked)):
        click.echo(f"\n{heading}")
        for name in sorted(counts):
            click.echo(f"  {name:<40}{counts[name]:>14,}")
    click.echo(f"\n{'Commands':<28}" + "".join(f"{fate:>14}" for fate in FATES))
    for sort in sorted({sort for sort, _ in total.commands}):
        click.echo(f"  {sort:<26}" + "".join(f"{total.commands[sort, fate]:>14,}" for fate in FATES))


if __name__ == "__main__":
    main()
