"""`duelbot verify`."""

import click

from engine.bouts.verifying import verify
from engine.plain import plain_text
from handlers.cli.bout_files import bout_text


@click.command()
@click.argument("file")
def command(file: str) -> None:
    """Check a finished duel's dice, moves and result.

    FILE is the record that `log <id>` gives in chat; - reads standard input. If anything differs, the first
    such thing is named, and the exit status is 1.
    """
    with bout_text(file) as text:
        click.echo(plain_text(verify(text).report()))
