"""`duelbot demo`."""

import os
import signal
import socket
import sys
import threading
import webbrowser

import click
from waitress.server import create_server

from handlers import wiring
from handlers.cli.game_files import add_games, game_option
from handlers.demo import create_demo
from handlers.demo.room import DemoRoom

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8400


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), help=f"By default {USUAL_PORT}, or a free one if that is taken.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option("--empty", is_flag=True, help="Start with no sample results.")
@game_option
def command(port: int | None, no_browser: bool, empty: bool, files: tuple[str, ...]) -> None:
    """Try the referee in a chat room in your browser.

    It reads no DUELBOT_* setting and no .env, listens on 127.0.0.1 only, and keeps nothing when it stops.
    """
    listener = _listen(port)
    address = f"http://{LOOPBACK}:{listener.getsockname()[1]}"
    room = DemoRoom(wiring.now, address, has_history=not empty)
    add_games(files, room.offer)
    server = create_server(create_demo(room), sockets=[listener], threads=8)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    click.echo(f"The demo is at {address} (Ctrl-C stops it).")
    if _has_screen() and not no_browser:
        threading.Thread(target=webbrowser.open, args=(address + "/?workshop=open" * bool(files),), daemon=True).start()
    server.run()


def _listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, USUAL_PORT if port is None else port))
    except OSError as fault:
        if port is None:
            return _listen(0)
        raise click.ClickException(f"Cannot listen on {LOOPBACK}:{port}: {os.strerror(fault.errno or 0)}.") from None


def _has_screen() -> bool:
    """Without one, `webbrowser` would start a text browser in this terminal."""
    return sys.platform in ("darwin", "win32") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
