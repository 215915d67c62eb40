"""`duelbot import`."""

from typing import get_args

import click

from adapters.files import file_name, read_lines
from engine.backups.export_file import LONGEST_LINE
from engine.backups.restore import State, load, unpack
from engine.rules.registry import GAMES
from engine.spreadsheets.dates import DateOrder
from engine.text.plain import utc_text
from engine.text.refusals import Unreadable
from engine.text.words import counted, tidy
from handlers import wiring
from handlers.cli import stores
from handlers.cli.import_spreadsheet import import_sheet

_OUTCOMES: dict[State, str] = {
    "new": "imported",
    "unfinished": "imported, finishing an earlier run",
    "imported": "imported again, in place of what the store had",
    "different": "imported in place of what the store had",
}


@click.command()
@click.argument("file")
@click.option("--check", is_flag=True, help="Check the file, and write nothing.")
@click.option("--replace", is_flag=True, help="Discard what the store has of the export's leagues.")
@click.option("--csv", "is_sheet", is_flag=True, help="FILE is a spreadsheet of fighters and records, as CSV or .xlsx.")
@click.option("--league", metavar="ID", help="With --csv: the league, as `duelbot export --list` shows it.")
@click.option("--tab", metavar="NAME", default="", help="With --csv: the tab of a workbook, if not the first.")
@click.option("--game", type=click.Choice(GAMES, case_sensitive=False), help="With --csv: for rows that name no game.")
@click.option("--dates", type=click.Choice(get_args(DateOrder)), help="With --csv: how to read 03/04/2026.")
@click.option("--yes", "-y", is_flag=True, help="With --csv: load after the preview, without asking.")
@stores.store_option
def command(
    file: str,
    check: bool,
    replace: bool,
    is_sheet: bool,
    league: str | None,
    tab: str,
    game: str | None,
    dates: DateOrder | None,
    yes: bool,
    location: str,
) -> None:
    """Restore an export, or load a spreadsheet.

    FILE is what `duelbot export` wrote; - reads standard input. All of it is checked before anything is
    written, and an import that was interrupted can be run again.

    With --csv it shows what the sheet's rows would bring, and asks before it loads them. Each row then waits
    for its player's `claim` and a mod's approval.
    """
    is_sheet = is_sheet or file.lower().endswith(".xlsx")
    if is_sheet and replace:
        raise click.UsageError("--replace is for exports. A row that has changed is replaced until it is claimed.")
    if is_sheet:
        import_sheet(file, location, league or "", tab, game, dates, False if check else yes or None)
    elif league or tab or game or dates or yes:
        raise click.UsageError("--league, --tab, --game, --dates and --yes go with --csv. An export is imported whole.")
    else:
        _restore(file, location, only_checks=check, replaces=replace)


def _restore(file: str, location: str, *, only_checks: bool, replaces: bool) -> None:
    if not only_checks:
        stores.check_named(location)
    with wiring.scratch_store() as scratch:
        with stores.reporting_faults("Nothing was written. Is there room in the temporary folder?"):
            try:
                export = unpack(read_lines(file, LONGEST_LINE + 1), stores.kinds(), scratch)
            except Unreadable as fault:
                raise Unreadable("{name}: {why} Nothing was written.", name=file_name(file), why=fault.line) from None
        size, made = counted(export.sizes.total(), "item"), utc_text(export.at)
        click.echo(f"The file is sound: {size} and {counted(len(export.leagues), 'league')}, exported at {made}.")
        if only_checks:
            return
        with stores.reporting_faults("Run the same import again to finish it."):
            states = load(export, wiring.open_store(location), wiring.now, replaces=replaces)
    for league, state in sorted(states.items()):
        is_left = state == "imported" and not replaces
        outcome = "imported from this file before, and left as it is" if is_left else _OUTCOMES[state]
        click.echo(f"League {league} ({tidy(', '.join(export.leagues[league].communities))}): {outcome}.")
