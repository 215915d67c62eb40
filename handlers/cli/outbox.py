"""`duelbot outbox`."""

from functools import partial

import click

from engine.ports.store import Key
from engine.storage.outbox_items import STUCK_AFTER, SetAside
from engine.storage.set_aside import resend
from engine.storage.transaction import Transaction, transact
from engine.text.messages import table
from engine.text.plain import plain_text, utc_text
from engine.text.refusals import NotFound
from engine.text.words import duration_text, echo, shortened, squash, tidy
from handlers import wiring
from handlers.cli.stores import existing_store, records_in, reporting_faults, store_option


@click.command()
@store_option
@click.option("--retry", "ids", multiple=True, metavar="ID", help="Send this message again. It can be repeated.")
def command(location: str, ids: tuple[str, ...]) -> None:
    """List the messages that could not be delivered, in every league or in none, or send some again.

    It shows each one's id and error, and never what it says.
    """
    with reporting_faults("Run this again."):
        store = existing_store(location)
        kept = (aside for aside in records_in(store, SetAside) if aside.expires() > wiring.now())
        asides = sorted(kept, key=lambda aside: -aside.at)
        if not ids:
            click.echo(_listing(asides))
            return
        world = wiring.world_on(location, store)
        for aside in [_named(typed, asides) for typed in dict.fromkeys(ids)]:  # a wrong id stops them all
            transact(world, partial(_resend, aside.key))
            click.echo(f"Message {aside.id} is back in the outbox.")
    if not location.startswith(wiring.DYNAMODB):
        click.echo(f"A running `duelbot serve` looks there after {duration_text(STUCK_AFTER)}.")


def _listing(asides: list[SetAside]) -> str:
    if not asides:
        return "No message has been set aside in the past 30 days."
    rows = [
        (aside.id, aside.league or "none", utc_text(aside.at), shortened(tidy(aside.error), 80)) for aside in asides
    ]
    advice = "Once the cause is mended, `duelbot outbox --retry ID` sends one again."
    return f"{plain_text([table(('Id', 'League', 'When', 'Error'), rows)])}\n{advice}"


def _named(typed: str, asides: list[SetAside]) -> SetAside:
    for aside in asides:
        if aside.id == squash(typed):
            return aside
    raise NotFound(
        "No message “{id}” is set aside, so none was sent. Without --retry, this lists them.", id=echo(typed)
    )


def _resend(key: Key, transaction: Transaction) -> None:
    if aside := transaction.records.get(SetAside, key):  # a mod may have just sent it
        resend(transaction, aside, advice="Upgrade duelbot.")
