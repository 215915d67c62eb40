"""`duelbot setup`."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

import click

from adapters.chat import PLATFORMS
from adapters.chat.installing import Finding, Installer, Need, Step, warning
from handlers.cli.setup_aws import aws
from handlers.cli.setup_output import explained, heading, show, show_steps
from handlers.cli.setup_settings import BLANK, BLANK_URL, PUBLIC_URL, Given, forbid_instance_metadata, installer_of

_GET_AN_ADDRESS = Step(
    "Give duelbot a public HTTPS address: run `duelbot setup aws`, or put `duelbot serve` behind a proxy or a tunnel. "
    "Then run this command again.",
    f"export {PUBLIC_URL}='{BLANK_URL}'",
)


@click.group()
def command() -> None:
    """Connect a platform, or deploy on AWS. It says what is missing, and is safe to run again."""
    forbid_instance_metadata()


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
        "Save the settings somewhere private, since every start needs them. Then run this again.",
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


for subcommand in (*map(_subcommand, PLATFORMS), aws):
    command.add_command(subcommand)
