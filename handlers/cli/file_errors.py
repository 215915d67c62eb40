"""What the commands that take a file share: printing any name, and saying what is wrong with the file."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from engine.text.refusals import Refusal


@contextmanager
def reporting_refusals() -> Iterator[None]:
    """Each goes to standard error, with exit status 1. Output is UTF-8, since a code page lacks some names."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        yield
    except Refusal as refusal:
        raise click.ClickException(str(refusal)) from None


def warn(warning: str) -> None:
    click.echo(f"Warning: {warning}", err=True)
