"""`duelbot serve`."""

import signal
import sys
from functools import partial
from pathlib import Path

import click

from handlers import wiring
from handlers.cli.setup_settings import STORE, Given, installer_of
from handlers.cli.stores import reporting_faults
from handlers.http_server import listen
from handlers.local import STOP_WITHIN, LocalService

_tell = partial(click.echo, err=True)


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535), help="0 picks a free one.")
def command(host: str, port: int) -> None:
    """Run the referee on this machine, with the DUELBOT_* settings in the environment.

    It needs no public address for Discord, Slack or Telegram.
    """
    given = Given.read().completed()
    settings = given.settings()
    local = LocalService(settings)
    try:
        server = listen(local.service, host, port, STOP_WITHIN)
    except (OSError, ValueError) as fault:
        raise click.ClickException(f"Cannot listen on {host}:{port}: {fault}") from None

    def stop(*_: object) -> None:
        local.stop()
        sys.exit(0)

    for stopping in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stopping, stop)
    with reporting_faults("`duelbot doctor` says how to mend it."), local:
        platforms = ", ".join(settings.platforms) or "no platform (none is configured)"
        _tell(f"Listening on http://{host}:{getattr(server, 'effective_port', port)} for {platforms}")
        if STORE not in given.variables:
            _tell(f"The leagues are kept in {Path(settings.store).resolve()}. {STORE} chooses another file.")
        for finding in given.misspelt():
            _tell(f"{finding.text} {finding.mend}")
        for name, own in settings.platforms.items():
            if poller := installer_of(name)(own, settings.public_url, wiring.now).start(_tell):
                local.poll(poller)
        server.run()
