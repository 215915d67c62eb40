"""`duelbot setup service`."""

import re
import shlex
import sys
from pathlib import Path

import click

from adapters.settings import STORE
from handlers.cli.daily_backup import KEPT
from handlers.cli.env_file import EnvFile
from handlers.cli.file_errors import warn
from handlers.cli.serve import host_option, port_option
from handlers.cli.setup_settings import Given

_UNIT = """\
# Install:  {this} | sudo tee /etc/systemd/system/duelbot.service
# Start:    sudo systemctl enable --now duelbot    (first stop any other `duelbot serve`)
# Watch:    sudo journalctl -fu duelbot
# It backs up once a day, and keeps the last {kept} backups.

[Unit]
Description=duelbot, a referee for duels in chat
Wants=network-online.target
After=network-online.target time-sync.target
StartLimitIntervalSec=0

[Service]
User={user}
WorkingDirectory={folder}/
ExecStart={start}
Restart=always
RestartSec=10
UMask=0077
NoNewPrivileges=yes

[Install]
WantedBy=multi-user.target
"""


@click.command()
@host_option
@port_option
@click.option("--backups", default="backups", show_default=True, metavar="FOLDER", help="Where the backups go.")
def service(host: str, port: int, backups: str) -> None:
    """Print a systemd unit that keeps duelbot running, with a daily backup."""
    file = EnvFile.current()
    _check_settings(file)
    program = Path(sys.argv[0]).absolute()
    start = [program, "serve", "--env-file", file.path, "--host", host, "--port", port, "--backups"]
    words = [str(word) for word in (*start, Path(backups).expanduser().absolute())]
    if not all(word.isprintable() for word in (*words, str(Path.cwd()))):
        raise click.ClickException("A unit cannot hold a path with a line break or an unseen character. Rename it.")
    if re.search(r"""['"\\$]""", words[0]):
        words.insert(0, "/usr/bin/env")  # systemd takes these characters in an argument, but not in a program's name
    unit = _UNIT.format(
        this=shlex.join(sys.argv),
        kept=KEPT,
        user=_owner(file.path),
        folder=str(Path.cwd()).replace("%", "%%"),
        start=" ".join(map(_quoted, words)),
    )
    click.echo(unit, nl=False)


def _check_settings(file: EnvFile) -> None:
    """The service has the file's settings, and none of this shell's."""
    saved = Given.among(file.read())
    if not saved.variables:
        raise click.ClickException(f"The service needs its settings in {file.path}. Run `duelbot setup` first.")
    if not saved.store:
        raise click.ClickException(f"The service needs a store. Add the line {STORE}=duelbot.db to {file.path}.")
    if lost := [name for name, it in Given.among(file.shell).variables.items() if saved.variables.get(name) != it]:
        warn(f"The service will not have this shell's {', '.join(lost)}. It reads only {file.path}.")


def _owner(path: Path) -> str:
    """Whoever can read the settings, even if this command is run under sudo."""
    try:
        return path.owner()
    except (KeyError, NotImplementedError):
        return str(path.stat().st_uid)


def _quoted(word: str) -> str:
    escaped = re.sub(r'["\\]', r"\\\g<0>", word).replace("%", "%%").replace("$", "$$")
    return word if re.fullmatch(r"[\w./:-]+", word) else f'"{escaped}"'
