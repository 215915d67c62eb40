"""`duelbot setup`."""

import sys
from collections.abc import Iterator
from functools import partial
from itertools import chain

import click

from adapters.chat import PLATFORMS
from adapters.chat.installing import Finding, Installer, Need, Step, warning
from adapters.settings import PUBLIC_URL
from handlers.cli.env_file import EnvFile
from handlers.cli.serve import port_option
from handlers.cli.setup_aws import aws
from handlers.cli.setup_guided import guide
from handlers.cli.setup_output import explained, heading, show, show_steps
from handlers.cli.setup_service import service
from handlers.cli.setup_settings import BLANK, BLANK_URL, Given, forbid_instance_metadata, installer_of

_GET_AN_ADDRESS = Step(
    "Give duelbot a public HTTPS address: run `duelbot setup aws`, or put `duelbot serve` behind a proxy or a tunnel. "
    "Then run this command again.",
    f"export {PUBLIC_URL}='{BLANK_URL}'",
)


@click.group(invoke_without_command=True)
@port_option
@click.pass_context
def command(ctx: click.Context, port: int) -> None:
    """Connect a platform, keep duelbot running, or deploy on AWS. It is safe to run again.

    By itself in a terminal, it asks for what it needs, saves that in .env, and offers to start.
    With a platform's name it asks nothing, and says what is missing.
    """
    forbid_instance_metadata()
    if ctx.invoked_subcommand is None:
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            raise click.exceptions.NoArgsIsHelpError(ctx)
        guide(port)
    elif ctx.get_parameter_source("port") is click.core.ParameterSource.COMMANDLINE:
        raise click.UsageError("Here --port is only for `duelbot setup` by itself. For a unit, put it after `service`.")


def _set_up(platform: str, remove_webhook: bool) -> None:
    given = Given.read()
    kind, values = installer_of(platform), given.values(platform)
    for finding in given.misspelt():
        show(warning(finding.text, finding.mend))
    missing = kind.missing(values, polls=kind.polls(values, given.public_url))
    address = [_GET_AN_ADDRESS] if kind.needs_public_url(values) and not given.public_url else []
    if missing:
        show_steps(f"To connect {kind.title}", [*address, *_gathering(given, platform, missing)])
        return

    installer = given.installer(platform)
    heading(f"Connecting {kind.title}")
    steps, has_failed = address, False
    removal = installer.remove_webhook() if remove_webhook else ()
    for outcome in explained(installer, chain(removal, installer.set_up())):
        if isinstance(outcome, Finding):
            show(outcome)
            has_failed |= outcome.verdict == "failed"
        else:
            steps.append(outcome)
    if has_failed:
        raise click.ClickException(f"Mend what failed, and run `duelbot setup {platform}` again.")
    show_steps("What is left for you", [*steps, Step("Check everything.", "duelbot doctor")])


def _gathering(given: Given, platform: str, missing: list[Need]) -> Iterator[Step]:
    kind = installer_of(platform)
    if not all(need.fresh for need in missing):
        yield from kind.first_steps(given.public_url)
    for need in missing:
        yield Step(need.where, f"export {kind.variable(need.field)}='{need.fresh() if need.fresh else BLANK}'")
    yield Step(
        f"Put those lines, filled in, in {EnvFile.current().path}, and keep that file private. Then run this again. "
        "Or run `duelbot setup` by itself in a terminal, and it asks for them and saves them.",
        f"duelbot setup {platform}",
    )


def _subcommand(platform: str) -> click.Command:
    removal = click.Option(["--remove-webhook"], is_flag=True, help="First remove the webhook, so that polling works.")
    installer = installer_of(platform)
    return click.Command(
        platform,
        callback=partial(_set_up, platform, remove_webhook=False),
        params=[removal] if installer.remove_webhook is not Installer.remove_webhook else [],
        help=f"Connect {installer.title}.",
    )


for subcommand in (*map(_subcommand, PLATFORMS), service, aws):
    command.add_command(subcommand)
