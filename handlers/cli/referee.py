"""`duelbot referee`."""

import json

import click

from adapters.files import read_text
from engine.bouts.bout_file import LARGEST_FILE, bout_in, read_file
from engine.bouts.reports import story, summary
from engine.text.plain import plain_text
from handlers.cli.file_errors import reporting_refusals, warn


@click.command()
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Print each step's values and the result as JSON.")
def command(file: str, as_json: bool) -> None:
    """Play a bout file by the rules, and tell the duel.

    FILE is JSON that gives the game, the fighters, each move and each die; - reads standard input.
    A fault is named with its step or field, and the exit status is 1.
    """
    with reporting_refusals():
        filed = read_file(read_text(file, LARGEST_FILE, warn))
        bout = bout_in(filed)
        click.echo(json.dumps(summary(bout, filed.ruling)) if as_json else plain_text(story(bout, filed.ruling), ""))
