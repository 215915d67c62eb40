"""Sharing a simulation's duels among the machine's cores, with a progress bar on a terminal."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from typing import Protocol, TypeVar

import click
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from engine.balance.duels import Tally
from engine.balance.simulations import Results, Simulation
from engine.text.refusals import Refusal

T = TypeVar("T", covariant=True)


class Playable(Protocol[T]):
    @property
    def numbers(self) -> range: ...

    def play(self) -> T: ...


def play_all(simulations: Sequence[Simulation], jobs: int | None) -> list[Results]:
    work = [
        (index, pair, batch) for index, simulation in enumerate(simulations) for pair, batch in simulation.batches()
    ]
    results: list[Results] = [{} for _ in simulations]
    for (index, pair, _), tally in zip(work, play_batches([batch for _, _, batch in work], jobs), strict=True):
        results[index][pair] = results[index].get(pair, Tally()) + tally
    return results


def play_batches(batches: Sequence[Playable[T]], jobs: int | None) -> Iterator[T]:
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as progress:
        bar = progress.add_task("Duelling", total=sum(len(batch.numbers) for batch in batches))
        for batch, tally in zip(batches, _tallies(batches, jobs or _cores()), strict=True):
            progress.advance(bar, len(batch.numbers))
            yield tally


def _tallies(batches: Sequence[Playable[T]], jobs: int) -> Iterator[T]:
    """Workers are spawned, since the bar's thread makes a fork unsafe, and they leave Ctrl-C to this process."""
    jobs = min(jobs, len(batches), _cores())
    if jobs <= 1:
        yield from map(_played, batches)
        return
    with multiprocessing.get_context("spawn").Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(_played, batches)


def _played(batch: Playable[T]) -> T:
    """A refusal cannot be pickled, so a fault in a game file leaves its worker as text."""
    try:
        return batch.play()
    except Refusal as fault:
        raise click.ClickException(str(fault)) from None


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
