"""`duelbot setup` in a terminal: from the choice of a platform to a running bot."""

import os
import shlex
import shutil
import sys
from pathlib import Path

import click

from adapters.chat import PLATFORMS
from adapters.chat.installing import START_DUELBOT, START_POLLING, ok, warning
from adapters.settings import PUBLIC_URL, SECRETS_PATH, STORE, BadSetting
from handlers.cli import serve
from handlers.cli.certificates import ensure_authorities
from handlers.cli.env_file import EnvFile
from handlers.cli.setup_output import heading, show, show_steps
from handlers.cli.setup_questions import Questions
from handlers.cli.setup_settings import LAPTOP_STORE, Given, check_file, installer_of

_FOR_LATER = {
    "serve": "starts it. If it is running already, restart it.",
    "doctor": "checks it.",
    "setup service": "keeps it running on Linux, with backups.",
}


def guide(port: int) -> None:
    file = EnvFile.current()
    if file.is_named and not file.path.exists() and click.confirm(f"There is no {file.path}. Make it?"):
        file.save({})
    file.load()
    ensure_authorities()
    given = Given.among(os.environ)
    if SECRETS_PATH in given.variables:
        raise BadSetting(f"{SECRETS_PATH} keeps the settings on AWS. Unset it, or run `duelbot setup <platform>`.")
    for finding in given.misspelt():
        show(warning(finding.text, finding.mend))
    try:
        platform = _choose(given)
        questions = Questions(installer_of(platform), given, file, _public_url(given, platform))
        steps = questions.connect()
    except click.Abort:
        raise click.ClickException(
            f"Stopped. What was checked is kept, and `{_duelbot(file)} setup` goes on."
        ) from None
    file.save(questions.changes() | _service_settings(given, questions.public_url, file))
    for finding in check_file(file):
        show(finding)
    show_steps("Once duelbot is running", [step for step in steps if step not in (START_POLLING, START_DUELBOT)])
    _offer_to_start(file, port)


def _choose(given: Given) -> str:
    heading("Where will people duel?")
    for number, name in enumerate(PLATFORMS, start=1):
        note = " (has settings)" if name in given.platforms else ""
        click.echo(f"{number:>3}. {name.title()}{note}")
    choices = {str(number): name for number, name in enumerate(PLATFORMS, start=1)} | {name: name for name in PLATFORMS}
    while (answer := click.prompt("Platform").strip(" .").lower()) not in choices:
        click.echo("Type a number or a name from the list.")
    return choices[answer]


def _public_url(given: Given, platform: str) -> str:
    kind = installer_of(platform)
    if given.public_url or not kind.needs_public_url(given.values(platform)):
        return given.public_url
    click.echo(f"\n{kind.title} must reach duelbot at a public HTTPS address, such as a proxy's or a tunnel's.")
    while True:
        try:
            if url := given.plus({PUBLIC_URL: click.prompt("Public URL")}).public_url:
                return url
        except BadSetting as fault:
            click.echo(fault)


def _service_settings(given: Given, public_url: str, file: EnvFile) -> dict[str, str]:
    """What the file still lacks for `serve`, `export` and the rest to work from any shell."""
    store = given.variables.get(STORE, LAPTOP_STORE)
    if ":" not in store and file.path.parent != Path.cwd():
        store = str(Path(store).expanduser().absolute())
    wanted = {STORE: store, PUBLIC_URL: public_url}
    for name in given.platforms:
        kind, values = installer_of(name), given.values(name)
        if kind.polls(values, given.public_url) and not kind.polls(values, public_url):
            show(ok(f"{PUBLIC_URL} is not saved, since {kind.title} would then need a webhook too."))
            wanted[PUBLIC_URL] = ""
    saved = Given.among(file.read()).variables
    return {name: value for name, value in wanted.items() if value and name not in saved}


def _offer_to_start(file: EnvFile, port: int) -> None:
    heading("For later")
    for words, what in _FOR_LATER.items():
        click.echo(f"  {_duelbot(file)} {words:<13}  {what}")
    click.echo()
    if click.confirm("Start duelbot now? Ctrl-C stops it.", default=True):
        click.get_current_context().invoke(serve.command, port=port)


def _duelbot(file: EnvFile) -> str:
    """As it must be typed: after `make setup` it is not on the PATH."""
    program = Path(sys.argv[0])
    if Path(shutil.which(program.name) or "") == program:
        program = Path(program.name)
    return shlex.join([str(program), *(["--env-file", str(file.path)] if file.is_named else [])])
