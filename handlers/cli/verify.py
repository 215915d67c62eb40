"""`duelbot verify`."""

import click

from adapters.files import read_text
from engine.bouts.bout_file import LARGEST_FILE
from engine.bouts.verification import verify
from engine.text.plain import plain_text
from handlers.cli.file_errors import reporting_refusals, warn


@click.command()
@click.argument("file")
def command(file: str) -> None:
    """Check a finished duel's dice, moves and result.

    FILE is the record that `log <id>` gives in chat; - reads standard input. If anything differs, the first
    such thing is named, and the exit status is 1.
    """
    with reporting_refusals():
        click.echo(plain_text(verify(read_text(file, LARGEST_FILE, warn)).report()))
