"""`duelbot doctor`."""

import os
from collections import Counter
from collections.abc import Collection, Iterable, Iterator

import click

from adapters.chat import PLATFORMS
from adapters.chat.installing import Finding, failed, ok, warning
from adapters.settings import PUBLIC_URL, SECRETS_PATH, BadSetting
from engine.text.words import counted
from handlers import wiring
from handlers.cli.doctor_store import StoreChecks
from handlers.cli.env_file import EnvFile
from handlers.cli.setup_output import explained, heading, show
from handlers.cli.setup_settings import Given, check_file, forbid_instance_metadata


@click.command()
def command() -> None:
    """Check the settings, the store and each platform, and say how to mend what fails. Exits with 1 if any does."""
    if "AWS_EC2_METADATA_DISABLED" not in os.environ:
        forbid_instance_metadata()
    given = Given.read()
    verdicts = _section("Settings", _check_settings(given))
    try:
        allowed = given.service_settings().communities
    except BadSetting:
        raise click.ClickException("The other checks need that setting. Mend it, and run this again.") from None
    store = StoreChecks(given.store, wiring.now())
    verdicts += _section("Store", store.run())
    for platform in given.platforms:
        known = (community.partition(":") for community in sorted(allowed or store.communities))
        communities = [own_id for name, _, own_id in known if name == platform]
        verdicts += _section(platform.title(), _check_platform(given, platform, communities))
    click.echo(f"\n{counted(verdicts['failed'], 'failure')}, {counted(verdicts['warning'], 'warning')}.")
    if verdicts["failed"]:
        raise click.exceptions.Exit(1)


def _section(title: str, findings: Iterable[Finding]) -> Counter[str]:
    heading(title)
    verdicts: Counter[str] = Counter()
    for finding in findings:
        show(finding)
        verdicts[finding.verdict] += 1
    return verdicts


def _check_settings(given: Given) -> Iterator[Finding]:
    yield from check_file(EnvFile.current())
    yield from given.misspelt()
    try:
        given.service_settings()
    except BadSetting as fault:
        yield failed(str(fault), "docs/deploying.md gives each setting's form.")
    if given.platforms:
        yield ok(f"There are settings for {', '.join(given.platforms)}.")
    else:
        yield failed("No platform is configured.", f"Run `duelbot setup` with one of {', '.join(PLATFORMS)}.")


def _check_platform(given: Given, platform: str, communities: Collection[str]) -> Iterator[Finding]:
    try:
        learned = given.learned(platform)
        installer = given.plus(learned).installer(platform)
    except BadSetting as fault:
        yield failed(str(fault), f"`duelbot setup {platform}` says where each setting comes from.")
        return
    if learned and SECRETS_PATH in given.variables:
        yield failed(f"The stack needs {', '.join(learned)}, which is not stored.", "Run `duelbot setup aws`.")
    yield from explained(installer, installer.check(communities))
    if not given.public_url and installer.needs_public_url(given.values(platform)):
        yield warning("duelbot's own end of the webhook was not tested.", f"Set {PUBLIC_URL}.")
    yield from installer.check_our_end()
