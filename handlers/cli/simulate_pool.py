"""Sharing a simulation's duels among the machine's cores, with a progress bar on a terminal."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator, Sequence

import click
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from engine.balance.duels import Batch, Tally
from engine.balance.trials import Results, Trial
from engine.text.refusals import Refusal


def play_all(trials: Sequence[Trial], jobs: int | None) -> list[Results]:
    work = [(index, pair, batch) for index, trial in enumerate(trials) for pair, batch in trial.batches()]
    batches = [batch for _, _, batch in work]
    results: list[Results] = [{} for _ in trials]
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as progress:
        bar = progress.add_task("Duelling", total=sum(len(batch.numbers) for batch in batches))
        for (index, pair, _), tally in zip(work, _tallies(batches, jobs or _cores()), strict=True):
            results[index][pair] = results[index].get(pair, Tally()) + tally
            progress.advance(bar, tally.duels)
    return results


def _tallies(batches: Sequence[Batch], jobs: int) -> Iterator[Tally]:
    """Workers are spawned, since the bar's thread makes a fork unsafe, and they leave Ctrl-C to this process."""
    jobs = min(jobs, len(batches), _cores())
    if jobs <= 1:
        yield from map(_played, batches)
        return
    with multiprocessing.get_context("spawn").Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(_played, batches)


def _played(batch: Batch) -> Tally:
    """A refusal cannot be pickled, so a fault in a game file leaves its worker as text."""
    try:
        return batch.play()
    except Refusal as fault:
        raise click.ClickException(str(fault)) from None


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
