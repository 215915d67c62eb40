"""Findings and steps on the terminal. Prose is wrapped, and what must be copied never is."""

import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

import click

from adapters.chat.installing import Finding, Installer, Step
from engine.ports.chat import TryLater, Undeliverable

T = TypeVar("T")

_LABELS = {"ok": ("ok", "green"), "warning": ("warn", "yellow"), "failed": ("FAIL", "red")}


def explained(installer: Installer[Any], work: Iterable[T]) -> Iterator[T | Finding]:
    """A call that fails ends the work, with a finding that says why."""
    try:
        yield from work
    except (TryLater, Undeliverable) as fault:
        yield installer.explain(fault)


def heading(text: str) -> None:
    click.secho(f"\n{text}", bold=True)


def say(text: str) -> None:
    click.echo(f"\n{_wrapped(text, 0)}")


def show(finding: Finding) -> None:
    label, colour = _LABELS[finding.verdict]
    click.echo(f"  {click.style(f'{label:<4}', fg=colour)}  {_wrapped(finding.text, 8)}")
    if finding.mend:
        click.echo(" " * 8 + _wrapped(finding.mend, 8))


def show_steps(title: str, steps: Iterable[Step]) -> None:
    heading(title)
    for number, step in enumerate(steps, start=1):
        click.echo(f"{number:>3}. {_wrapped(step.text, 5)}")
        if step.to_copy:
            click.echo(f"\n{textwrap.indent(step.to_copy, ' ' * 7)}\n")


def _wrapped(text: str, indent: int) -> str:
    """In a pipe or a log, each stays on one line, to be searched for."""
    if not sys.stdout.isatty():
        return text
    width = max(min(shutil.get_terminal_size().columns, 110) - indent, 30)
    return f"\n{' ' * indent}".join(textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False))
