"""`duelbot import --csv`."""

from pathlib import Path

import click

from adapters.files import STANDARD_STREAM, read_text
from adapters.spreadsheets import read_table
from engine.league.model.context import LeagueContext
from engine.spreadsheets import import_plan
from engine.spreadsheets.dates import DateOrder
from engine.spreadsheets.entries import LARGEST_SHEET, read_sheet
from engine.spreadsheets.headings import Headings
from engine.text.plain import plain_text
from engine.text.refusals import Unreadable
from engine.text.words import counted
from handlers import wiring
from handlers.cli import stores
from handlers.cli.file_errors import warn

_WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")


def import_sheet(
    file: str, location: str, named: str, game: str | None, order: DateOrder | None, answer: bool | None
) -> None:
    """`answer` is whether to load after the preview, or None to ask."""
    store = stores.existing_store(location)
    world = wiring.world_on(location, store)
    with stores.reporting_faults("Run the same import again to finish it."):
        if Path(file).suffix.lower() in _WORKBOOKS:
            raise Unreadable("That is a workbook. Save its sheet as CSV, and import that.")
        text = read_text(file, LARGEST_SHEET, warn)
        league = stores.league_named(named, stores.leagues_in(store))
        known = Headings(LeagueContext.uncommitted(world, league))
        reading = read_sheet(read_table(text, known), known, game, order)
        for warning in reading.warnings:
            warn(plain_text([warning]))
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
