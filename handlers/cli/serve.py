"""`duelbot serve`."""

import signal
import sys
from functools import partial
from pathlib import Path

import click

from adapters.settings import STORE
from handlers import wiring
from handlers.cli.daily_backup import KEPT, DailyBackup
from handlers.cli.setup_settings import Given, installer_of
from handlers.cli.stores import reporting_faults
from handlers.http_server import listen
from handlers.local import STOP_WITHIN, LocalService

_tell = partial(click.echo, err=True)

host_option = click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
port_option = click.option(
    "--port",
    default=8000,
    show_default=True,
    type=click.IntRange(0, 65535),
    help="Where to listen. 0 is any free port.",
)


@click.command()
@host_option
@port_option
@click.option("--backups", metavar="FOLDER", help=f"Export the store there once a day, and keep the last {KEPT}.")
def command(host: str, port: int, backups: str | None) -> None:
    """Run the referee on this machine, with the DUELBOT_* settings in .env or the environment.

    It needs no public address for Discord, Slack or Telegram.
    """
    given = Given.read().completed()
    if not given.variables:
        raise click.ClickException(f"{STORE} is not set, and nor is any other setting. Run `duelbot setup` first.")
    settings = given.settings()
    local = LocalService(settings)
    try:
        server = listen(local.service, host, port, STOP_WITHIN)
    except (OSError, ValueError) as fault:
        mend = "If duelbot is already running, stop that one. Otherwise choose another --host or --port."
        raise click.ClickException(f"Cannot listen on {host}:{port}: {fault}. {mend}") from None

    def stop(*_: object) -> None:
        local.stop()
        sys.exit(0)

    for stopping in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stopping, stop)
    with reporting_faults("`duelbot doctor` says how to mend it."), local:
        platforms = ", ".join(settings.platforms) or "no platform (`duelbot setup` connects one)"
        _tell(f"Listening on http://{host}:{getattr(server, 'effective_port', port)} for {platforms}")
        if STORE not in given.variables:
            _tell(f"The leagues are kept in {Path(settings.store).resolve()}. {STORE} chooses another file.")
        for finding in given.misspelt():
            _tell(f"{finding.text} {finding.mend}")
        for name, own in settings.platforms.items():
            if poller := installer_of(name)(own, settings.public_url, wiring.now).start(_tell):
                local.poll(poller)
        if backups:
            DailyBackup(wiring.open_store(settings.store), Path(backups).expanduser(), _tell).start()
        server.run()
