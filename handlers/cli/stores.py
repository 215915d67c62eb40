"""What the operator's commands share: choosing the store and a league in it, and saying what went wrong."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import click
import msgspec

from adapters.settings import STORE, BadSetting
from engine.backups.export_file import Kinds
from engine.league.model.leagues import League
from engine.ports.store import Store, Unavailable
from engine.ports.world import Incident
from engine.storage.record_types import record_types
from engine.storage.records import Record
from engine.text.messages import Table, table
from engine.text.plain import plain_text
from engine.text.refusals import NotFound
from engine.text.words import echo, tidy
from handlers import wiring
from handlers.cli.file_errors import reporting_refusals, warn
from handlers.sandbox import SandboxClock

R = TypeVar("R", bound=Record)

store_option = click.option(
    "--store",
    "location",
    envvar=STORE,
    metavar="STORE",
    default="",
    help=f"A SQLite file or {wiring.DYNAMODB}TABLE. The default is {STORE}.",
)


def kinds() -> Kinds:
    return record_types() | {SandboxClock.stored_as: SandboxClock}


def check_named(location: str) -> None:
    if not location:
        raise BadSetting(f"Name the store with --store or {STORE}: a SQLite file, or {wiring.DYNAMODB}TABLE.")


def existing_store(location: str) -> Store:
    """Opening a file that is not there would create it, and hide a misspelt path."""
    check_named(location)
    if "://" not in location and not Path(location).expanduser().exists():
        raise BadSetting(f"There is no store at {location}.")
    return wiring.open_store(location)


def records_in(store: Store, kind: type[R]) -> Iterator[R]:
    """A damaged one is named, and hides no other."""
    for item in store.scan():
        if item.kind == kind.stored_as:
            try:
                yield kind.from_item(item)
            except msgspec.DecodeError:
                warn(_damaged("/".join(item.key)))


def leagues_in(store: Store) -> list[League]:
    return sorted(records_in(store, League), key=lambda league: league.league)


def league_table(leagues: Sequence[League]) -> Table:
    rows = []
    for one in leagues:
        note = "half imported" if one.is_being_imported else one.joined and f"joined {one.joined}"
        rows.append((one.league, tidy(", ".join(one.communities)), note))
    return table(("League", "Communities", ""), rows)


def league_named(name: str, leagues: Sequence[League]) -> League:
    """By its id, or by one of its communities."""
    for league in leagues:
        if name.strip().lower() == league.league or (name.strip() in league.communities and not league.joined):
            return league
    if not leagues:
        raise NotFound("The store has no league yet. A community gets one with its first command, such as help.")
    asked = "The store has no league “{name}”." if name else "Name the league with --league."
    choices = plain_text([league_table(leagues)])
    raise NotFound(asked + " It has these:\n{choices}", name=echo(name), choices=choices)


@contextmanager
def reporting_faults(after_a_store_fault: str) -> Iterator[None]:
    """Each goes to standard error, with exit status 1."""
    try:
        with reporting_refusals():
            yield
    except Unavailable as fault:
        raise click.ClickException(f"The store failed: {fault}. {after_a_store_fault}") from None
    except msgspec.DecodeError as fault:
        raise click.ClickException(_damaged(Incident.unreadable(fault, "?").subject)) from None


def _damaged(key: str) -> str:
    return f"Item {key} is damaged. `duelbot doctor` says how to mend it."
