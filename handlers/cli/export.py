"""`duelbot export`."""

import sys
import tempfile
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from adapters.files import STANDARD_STREAM, private_output
from engine.backups import export
from engine.backups.export_file import written
from engine.ports.store import Item, LocalStore, Store
from engine.text.plain import plain_text
from engine.text.words import counted
from handlers import wiring
from handlers.cli import stores
from handlers.cli.file_errors import warn

_LINES_AROUND_THE_ITEMS = 2


@click.command()
@click.argument("file", default=STANDARD_STREAM)
@click.option("--league", metavar="ID", help="Only this league, by its id or by a community such as slack:T123.")
@click.option("--list", "lists", is_flag=True, help="List the leagues and their ids, and export nothing.")
@click.option("--replace", is_flag=True, help="Write over FILE if it exists.")
@click.option("--skip-unreadable", is_flag=True, help="Leave out, and name, any item that this release cannot read.")
@stores.store_option
def command(file: str, league: str | None, lists: bool, replace: bool, skip_unreadable: bool, location: str) -> None:
    """Back up a league, or everything, as JSON Lines.

    FILE appears only once it is whole, and only its owner can read it. Without FILE, or with -, the export
    goes to standard output. It holds the dice seeds and hands of running duels: keep it from the players.
    """
    store, now = stores.existing_store(location), wiring.now()
    with stores.reporting_faults("Nothing was exported."):
        if lists:
            click.echo(plain_text([stores.league_table(stores.leagues_in(store))]))
            return
        _check_target(file, location, replace=replace)
        family = None
        if league is not None:
            leagues = stores.leagues_in(store)
            family = export.with_forerunners(stores.league_named(league, leagues), leagues)
        count = write_export(store, file, now, leagues=family, on_unreadable=warn if skip_unreadable else None)
    where = "" if file == STANDARD_STREAM else f" to {file}"
    click.echo(f"Exported {counted(count, 'item')}{where}. It holds live dice seeds, so keep it private.", err=True)


def write_export(
    store: Store,
    file: str,
    now: int,
    *,
    leagues: Collection[str] | None = None,
    on_unreadable: Callable[[str], None] | None = None,
) -> int:
    """Returns the number of items. Without `on_unreadable`, such an item is refused."""
    with _whole(store, leagues, now) as whole, private_output(file) as output:
        items = export.checked(whole, stores.kinds(), on_unreadable)
        return sum(1 for text in written(items, now) if output.write(text)) - _LINES_AROUND_THE_ITEMS


def _check_target(file: str, location: str, *, replace: bool) -> None:
    if file == STANDARD_STREAM:
        if sys.stdout.isatty():
            raise click.ClickException("An export holds secrets, so it is not shown here. Name a file, or use a pipe.")
    elif Path(file).resolve() == Path(location).expanduser().resolve():
        raise click.ClickException(f"{file} is the store itself. Name another file.")
    elif Path(file).is_file() and not replace:
        raise click.ClickException(f"{file} exists. Name another file, or add --replace.")


@contextmanager
def _whole(store: Store, leagues: Collection[str] | None, now: int) -> Iterator[Iterator[Item]]:
    if isinstance(store, LocalStore):
        with store.snapshot() as items:
            yield export.chosen(items, leagues, now)
    else:
        with tempfile.TemporaryFile() as spool:
            yield export.steady(lambda: export.chosen(store.scan(), leagues, now), spool)
