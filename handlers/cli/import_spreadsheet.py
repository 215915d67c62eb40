"""`duelbot import --csv`."""

import click

from adapters.files import STANDARD_STREAM, read_bytes
from engine.league.model.context import LeagueContext
from engine.spreadsheets import import_plan
from engine.spreadsheets.dates import DateOrder
from engine.spreadsheets.entries import LARGEST_SHEET, read_sheet
from engine.spreadsheets.headings import Headings
from engine.text.plain import plain_text
from engine.text.words import counted
from handlers import wiring
from handlers.cli import stores
from handlers.cli.file_errors import warn

_MOST_IN_CELLS = 4 * LARGEST_SHEET
"""A workbook is compressed, so its cells can hold more than its size."""


def import_sheet(
    file: str, location: str, named: str, tab: str, game: str | None, order: DateOrder | None, answer: bool | None
) -> None:
    """`answer` is whether to load after the preview, or None to ask."""
    store = stores.existing_store(location)
    world = wiring.world_on(location, store)
    with stores.reporting_faults("Run the same import again to finish it."):
        content = read_bytes(file, LARGEST_SHEET)
        league = stores.league_named(named, stores.leagues_in(store))
        known = Headings(LeagueContext.uncommitted(world, league))
        table, of_the_file = world.read_rows(content, known.likeness, tab, _MOST_IN_CELLS)
        reading = read_sheet(table, known, game, order)
        for warning in (*of_the_file, *(plain_text([one]) for one in reading.warnings)):
            warn(warning)
        planned = import_plan.plan(world, league, reading)
        click.echo(plain_text([import_plan.preview(planned)]))
        count = sum(one.is_news for one in planned)
        if not count:
            click.echo("Nothing is new, so nothing was loaded.")
        elif answer or (answer is None and _agrees(file, f"Load {counted(count, 'row')} into league {league.league}?")):
            import_plan.load(world, league.league, planned)
            click.echo(f"Loaded {counted(count, 'row')}. Each waits for its player's /duel claim <name>, then a mod.")
        else:
            click.echo("This was a preview, and nothing was loaded. --yes loads it.")


def _agrees(file: str, question: str) -> bool:
    try:
        return file != STANDARD_STREAM and click.confirm(question, err=True)
    except click.Abort:
        click.echo(err=True)
        return False
