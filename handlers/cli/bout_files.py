"""What the commands that take a bout file share."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from adapters.files import read_text
from engine.bouts.reading import LARGEST_FILE
from engine.refusals import Refusal


@contextmanager
def bout_text(path: str) -> Iterator[str]:
    """The file's text. Any refusal of it goes to standard error, with exit status 1."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        yield read_text(path, LARGEST_FILE, lambda warning: click.echo(f"Warning: {warning}", err=True))
    except Refusal as refusal:
        raise click.ClickException(str(refusal)) from None
