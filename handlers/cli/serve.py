"""`duelbot serve`."""

import signal
import sys

import click
from waitress.server import create_server

from handlers import routes, wiring
from handlers.local import LocalService
from handlers.settings import read_settings
from handlers.web import create_app


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535), help="0 picks a free one.")
def command(host: str, port: int) -> None:
    """Run the referee on this machine, with the DUELBOT_* settings in the environment."""
    settings = read_settings(wiring.environment())
    local = LocalService(settings)
    try:
        server = create_server(
            create_app(local.service),
            host=host,
            port=port,
            threads=16,
            max_request_body_size=16 * routes.LARGEST_BODY,  # below this, the app's own refusal names the limit
        )
    except (OSError, ValueError) as fault:
        raise click.ClickException(f"Cannot listen on {host}:{port}: {fault}") from None
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with local:
        platforms = ", ".join(settings.platforms) or "no platform (none is configured)"
        click.echo(f"Listening on http://{host}:{getattr(server, 'effective_port', port)} for {platforms}", err=True)
        server.run()
